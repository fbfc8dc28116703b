package io.mullion;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.StoredId;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.internal.aggregate.Top;
import io.mullion.internal.plan.Windowing;
import io.mullion.process.WindowFunction;
import io.mullion.windows.Firing;
import io.mullion.windows.Window;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Ranks the keys of windows, as both functions of a second window. That is keyed by the first one's windows, and holds
 * only their last millisecond. Its accumulator is each key's last firing.
 */
final class Ranking<K, W extends Window, R>
        implements AggregateFunction<Firing<K, W, R>, Map<K, Firing<K, W, R>>, List<Firing<K, W, R>>>,
                WindowFunction<List<Firing<K, W, R>>, Firing<K, W, R>, W, Window>,
                BuiltIn {
    private final Top<Firing<K, W, R>> top;
    private final boolean global;

    /** Whether all of a key's results come together. Those of earlier keys are then final, and the low ones can go. */
    private final boolean firesOnce;

    Ranking(Windowing<?, W> first, int n, Comparator<? super R> byResult, Comparator<? super K> byKey) {
        Objects.requireNonNull(byResult, "byResult");
        Objects.requireNonNull(byKey, "byKey");
        top = new Top<Firing<K, W, R>>(n, (a, b) -> {
            // Always asked, so that keys without an order fail at once and not at the first tie.
            int keys = byKey.compare(b.key(), a.key());
            int results = byResult.compare(a.value(), b.value());
            return results != 0 ? results : keys;
        });
        WindowAssigner<?, W> assigner = first.assigner();
        Class<?> usual = assigner.getDefaultTrigger().getClass();
        global = usual
                == GlobalWindows.createWithEndOfStreamTrigger()
                        .getDefaultTrigger()
                        .getClass();
        if (!global && !(assigner instanceof AlignedWindowAssigner)) {
            throw new UnsupportedOperationException("Keys do not share the windows of " + assigner + " with "
                    + first.trigger() + ", so they cannot be ranked. Use tumbling, sliding, calendar or cumulative"
                    + " windows, or GlobalWindows.createWithEndOfStreamTrigger().");
        }
        // A window on the clock fires again if an element comes in its last millisecond, and the global
        // window if a key comes back after its expiry.
        firesOnce = first.trigger().getClass() == usual
                && (global ? !first.policy().expires() : assigner.isEventTime() && first.allowedLateness() == 0);
    }

    @SuppressWarnings("unchecked") // Keys of one stream compare with each other.
    static int naturally(Object a, Object b) {
        if (!(a instanceof Comparable)) {
            throw new IllegalArgumentException("Ties are broken by key, but a "
                    + a.getClass().getName() + " is not Comparable. Give top a second comparator, for the keys.");
        }
        return ((Comparable<Object>) a).compareTo(b);
    }

    @SuppressWarnings("unchecked") // The second window is never looked at.
    SingleOutputStreamOperator<Firing<K, W, R>> applyTo(DataStream<Firing<K, W, R>> finalFirings) {
        WindowAssigner<Object, ?> second = global
                ? GlobalWindows.createWithEndOfStreamTrigger()
                : TumblingEventTimeWindows.of(Duration.ofMillis(1));
        var ranked = finalFirings
                .keyBy(Firing::window)
                .window((WindowAssigner<Object, Window>) second)
                .aggregate(this, this);
        ranked.stage.setDefaultName("top " + top.n());
        return ranked;
    }

    @Override
    public Map<K, Firing<K, W, R>> createAccumulator() {
        return new HashMap<>();
    }

    @Override
    public Map<K, Firing<K, W, R>> add(Firing<K, W, R> firing, Map<K, Firing<K, W, R>> last) {
        if (firesOnce && top.isFull(last.size()) && !last.containsKey(firing.key())) {
            List<Firing<K, W, R>> kept = getResult(last);
            last.clear();
            for (Firing<K, W, R> each : kept) {
                last.put(each.key(), each);
            }
        }
        last.put(firing.key(), firing);
        return last;
    }

    @Override
    public List<Firing<K, W, R>> getResult(Map<K, Firing<K, W, R>> last) {
        return top.of(last.values());
    }

    @Override
    public Map<K, Firing<K, W, R>> merge(Map<K, Firing<K, W, R>> earlier, Map<K, Firing<K, W, R>> later) {
        earlier.putAll(later);
        return earlier;
    }

    @Override
    public void apply(W window, Window second, Iterable<List<Firing<K, W, R>>> ranked, Collector<Firing<K, W, R>> out) {
        for (Firing<K, W, R> firing : ranked.iterator().next()) {
            out.collect(firing);
        }
    }

    @Override
    public StoredId storedId() {
        return StoredId.of("mullion.ranking");
    }
}
