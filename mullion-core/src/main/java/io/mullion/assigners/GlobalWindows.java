package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.codec.StoredType;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.GlobalWindow;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;

/** Puts all the elements of a key into one window, which never ends and for which no element is late. */
public final class GlobalWindows extends WindowAssigner<Object, GlobalWindow> {
    private static final List<GlobalWindow> WINDOWS = List.of(GlobalWindow.get());

    private final boolean endOfStream;

    private GlobalWindows(boolean endOfStream) {
        this.endOfStream = endOfStream;
    }

    /** Returns an assigner whose default trigger never fires. Set another. */
    public static GlobalWindows create() {
        return new GlobalWindows(false);
    }

    /** Returns an assigner whose default trigger fires once, at the end of the input. */
    public static GlobalWindows createWithEndOfStreamTrigger() {
        return new GlobalWindows(true);
    }

    @Override
    public Collection<GlobalWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        return WINDOWS;
    }

    @Override
    public Trigger<Object, GlobalWindow> getDefaultTrigger() {
        return endOfStream ? new EndOfStreamTrigger() : new NeverTrigger();
    }

    @Override
    public boolean isEventTime() {
        return false;
    }

    @Override
    public StoredType<GlobalWindow> getWindowType() {
        return StoredType.of(WindowCodecs.GLOBAL);
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.global");
    }

    @Override
    public String toString() {
        return "GlobalWindows()";
    }

    @Override
    public String describe() {
        return "one window for each key, which never ends";
    }

    private static class NeverTrigger extends Trigger<Object, GlobalWindow> {
        @Override
        public TriggerResult onElement(Object element, long timestamp, GlobalWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, GlobalWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, GlobalWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(GlobalWindow window, TriggerContext ctx) {}

        @Override
        public StoredId getStoredId() {
            return StoredId.of("mullion.never");
        }

        @Override
        public String toString() {
            return getClass().getSimpleName() + "()";
        }

        @Override
        public String describe() {
            return "never fires";
        }

        @Override
        public String describeWait(GlobalWindow window, TriggerContext ctx, ZoneId zone) {
            return describe();
        }
    }

    private static final class EndOfStreamTrigger extends NeverTrigger {
        @Override
        public StoredId getStoredId() {
            return StoredId.of("mullion.endOfStream");
        }

        @Override
        public String describe() {
            return "fires at the end of the input";
        }

        @Override
        public TriggerResult onElement(Object element, long timestamp, GlobalWindow window, TriggerContext ctx) {
            ctx.registerEventTimeTimer(window.maxTimestamp());
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, GlobalWindow window, TriggerContext ctx) {
            return time == window.maxTimestamp() ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }
    }
}
