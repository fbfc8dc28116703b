package io.mullion.flink;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;

/** Flink's functions, which the tests give to Flink's windows and to Mullion's. */
public final class Functions {
    private Functions() {}

    /** An accumulator that is changed in place. The savepoint among the fixtures holds it. */
    public static final class Total {
        public long sum;
    }

    static class Sum implements AggregateFunction<Event, Total, Long> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public Total add(Event event, Total total) {
            total.sum += event.value();
            return total;
        }

        @Override
        public Long getResult(Total total) {
            return total.sum;
        }

        @Override
        public Total merge(Total a, Total b) {
            a.sum += b.sum;
            return a;
        }
    }

    static Event add(Event a, Event b) {
        return new Event(a.key(), Math.max(a.time(), b.time()), a.value() + b.value());
    }

    /** Emits lines such as {@code a 0..10 [1, 2]}. */
    static class Show<X, W extends Window> extends ProcessWindowFunction<X, String, String, W> {
        @Override
        public void process(String key, Context context, Iterable<X> elements, Collector<String> out) throws Exception {
            List<String> values = new ArrayList<>();
            elements.forEach(x -> values.add(String.valueOf(x instanceof Event event ? event.value() : x)));
            String window =
                    context.window() instanceof TimeWindow time ? time.getStart() + ".." + time.getEnd() : "all";
            out.collect(key + " " + window + " " + arrange(values));
        }

        List<String> arrange(List<String> values) {
            return values;
        }
    }

    /** For sessions, whose elements Flink merges in no stated order. */
    static final class ShowSorted extends Show<Event, TimeWindow> {
        @Override
        List<String> arrange(List<String> values) {
            return values.stream().sorted().toList();
        }
    }
}
