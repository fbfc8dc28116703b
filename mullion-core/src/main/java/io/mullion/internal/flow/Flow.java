package io.mullion.internal.flow;

import io.mullion.internal.plan.Plan;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.Progress;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/** The wired operators of one job. Not thread-safe. */
public final class Flow {
    /** The refusal of a null element. */
    public static final String NULL_ELEMENT = "The element is null. Leave it out.";

    private final List<Operator> operators;
    private final List<WindowOperator<?, ?, ?, ?>> windows;
    private final Watermarker<?>[] inputs;
    private int opened;

    /** Wires the stages, which are in the order in which they were defined. */
    public Flow(List<Stage> stages, HostFactory hosts, boolean generalOnly) {
        Wiring wiring = new Wiring(hosts, generalOnly);
        for (int i = stages.size() - 1; i >= 0; i--) {
            stages.get(i).wire(wiring);
        }
        operators = wiring.operators;
        windows = wiring.windows;
        inputs = wiring.inputs.toArray(new Watermarker<?>[0]);
    }

    /** Opens the rich functions, downstream first. */
    public void open() throws Exception {
        for (; opened < operators.size(); opened++) {
            operators.get(opened).open();
        }
    }

    /** Counts the inputs. */
    public int inputs() {
        return inputs.length;
    }

    /** Gives an element of its own type to the input with this index. */
    @SuppressWarnings("unchecked") // The caller knows the input's type.
    public <T> void push(int input, T element, long timestamp) throws Exception {
        ((Watermarker<T>) inputs[input]).element(element, timestamp);
    }

    /** The same for a list of elements without timestamps, which has fast access by index. */
    @SuppressWarnings("unchecked") // The caller knows the input's type.
    public <T> void pushAll(int input, List<? extends T> elements) throws Exception {
        ((Watermarker<T>) inputs[input]).elements(elements);
    }

    /** Raises the watermark of an input. */
    public void advanceWatermark(int input, long watermark) {
        inputs[input].raise(watermark);
    }

    /** Moves the clock, downstream first: a window has then caught up before results from upstream reach it. */
    public void advanceClock(long now) throws Exception {
        for (Operator operator : operators) {
            operator.tick(now);
        }
    }

    /** Ends all inputs, and counts what that leaves unfinished. */
    public void finish() {
        for (Watermarker<?> input : inputs) {
            input.raise(Long.MAX_VALUE);
        }
        for (WindowOperator<?, ?, ?, ?> window : windows) {
            window.progress.unfinished += window.host.unreported();
        }
    }

    /** Closes the functions that were opened, upstream first, and the hosts. Throws the first exception at the end. */
    public void close() throws Exception {
        Exception first = null;
        while (opened > 0) {
            try {
                operators.get(--opened).close();
            } catch (Exception e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        windows.forEach(window -> window.host.close());
        if (first != null) {
            throw first;
        }
    }

    /** Sums one of the counts over the windows. */
    public long sum(ToLongFunction<Progress> count) {
        return windows.stream()
                .mapToLong(window -> count.applyAsLong(window.progress))
                .sum();
    }

    /** Sums the keys with state over the windows. */
    public long liveKeys() {
        return windows.stream().mapToLong(window -> window.host.liveKeys()).sum();
    }

    /** Describes each window by its name and plan, in the order in which they were defined. */
    public <P> List<P> plans(BiFunction<String, Plan, P> describe) {
        return windows.stream()
                .map(window -> describe.apply(window.name, window.plan))
                .toList();
    }
}
