package io.mullion;

import io.mullion.aggregates.Aggregates;
import io.mullion.functions.AggregateFunction;
import io.mullion.process.WindowFunction;
import io.mullion.windows.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Short names for what many tests need. */
final class Fixtures {
    private Fixtures() {}

    static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }

    /** Lists the values of a window's elements. */
    static <W extends Window> WindowFunction<Event, List<Long>, String, W> values() {
        return (key, window, elements, out) -> {
            List<Long> values = new ArrayList<>();
            elements.forEach(event -> values.add(event.value()));
            out.collect(values);
        };
    }

    static AggregateFunction<Event, ?, Long> sum() {
        return Aggregates.sumLong(Event::value);
    }
}
