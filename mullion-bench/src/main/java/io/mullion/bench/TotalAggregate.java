package io.mullion.bench;

import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;

/** An aggregate as a careful user writes it: with a mutable accumulator, so that adding allocates nothing. */
public abstract class TotalAggregate
        implements AggregateFunction<Event, TotalAggregate.Total, Long>,
                org.apache.flink.api.common.functions.AggregateFunction<Event, TotalAggregate.Total, Long> {
    /** The accumulator. */
    public static final class Total {
        public long value;

        public Total() {}
    }

    private TotalAggregate() {}

    @Override
    public Total createAccumulator() {
        return new Total();
    }

    @Override
    public Long getResult(Total total) {
        return total.value;
    }

    @Override
    public abstract Total add(Event event, Total total);

    @Override
    public Total merge(Total a, Total b) {
        a.value += b.value;
        return a;
    }

    /** Depends on the order of arrival. It stands for any user's code. */
    static long hash(long soFar, Event event) {
        return soFar * 31 + event.value;
    }

    static long hash(Iterable<Event> events) {
        long hash = 0;
        for (Event event : events) {
            hash = hash(hash, event);
        }
        return hash;
    }

    static final class Sum extends TotalAggregate implements Combinable {
        @Override
        public Total add(Event event, Total total) {
            total.value += event.value;
            return total;
        }
    }

    static final class Count extends TotalAggregate {
        @Override
        public Total add(Event event, Total total) {
            total.value++;
            return total;
        }
    }

    /** The values are positive. */
    static final class Max extends TotalAggregate {
        @Override
        public Total add(Event event, Total total) {
            total.value = Math.max(total.value, event.value);
            return total;
        }

        @Override
        public Total merge(Total a, Total b) {
            a.value = Math.max(a.value, b.value);
            return a;
        }
    }

    static final class Hash extends TotalAggregate {
        @Override
        public Total add(Event event, Total total) {
            total.value = hash(total.value, event);
            return total;
        }

        @Override
        public Total merge(Total a, Total b) {
            throw new UnsupportedOperationException("merge");
        }
    }
}
