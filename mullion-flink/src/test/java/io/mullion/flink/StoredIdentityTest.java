package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.codec.StoredId;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Harness.Windows;
import io.mullion.functions.AggregateFunction;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.TimeWindow;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A savepoint knows aggregates and parts by their stored ids. */
class StoredIdentityTest {
    private static final TumblingEventTimeWindows TUMBLING = TumblingEventTimeWindows.of(ofMillis(10));
    private static final AggregateFunction<Event, ?, Long> COUNT = Aggregates.count();
    private static final AggregateFunction<Event, ?, Long> SUM = Aggregates.sumLong(Event::value);

    /** Fires at each element that reaches a limit. */
    private abstract static class Alarm extends Trigger<Event, TimeWindow> {
        private final long limit;

        Alarm(long limit) {
            this.limit = limit;
        }

        @Override
        public StoredId getStoredId() {
            return StoredId.of("alarm").with("limit", limit);
        }

        @Override
        public TriggerResult onElement(Event event, long timestamp, TimeWindow window, TriggerContext ctx) {
            return event.value() >= limit ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(TimeWindow window, TriggerContext ctx) {}
    }

    private static final class OldAlarm extends Alarm {
        OldAlarm(long limit) {
            super(limit);
        }
    }

    private static final class NewAlarm extends Alarm {
        NewAlarm(long limit) {
            super(limit);
        }

        @Override
        public String toString() {
            return "an alarm";
        }
    }

    private static Windows aggregating(AggregateFunction<Event, ?, ?> aggregate) {
        return keyed -> Mullion.on(keyed).window(TUMBLING).aggregate(aggregate, new Show<>());
    }

    private static Windows firing(Trigger<Event, TimeWindow> trigger) {
        return keyed -> Mullion.on(keyed).window(TUMBLING).trigger(trigger).aggregate(SUM, new Show<>());
    }

    /** Gives 1 to the first definition and, after a restore, 100 to the second. */
    private static List<Object> resume(String backend, Windows first, Windows second) throws Exception {
        try (Harness before = new Harness(backend, first).open();
                Harness after = new Harness(backend, second)) {
            after.restore(before.element("a", 1, 1).snapshot());
            return after.element("a", 2, 100).watermark(9).results();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void aCountIsNoSum(String backend) {
        assertThatThrownBy(() -> resume(backend, aggregating(COUNT), aggregating(SUM)))
                .hasMessageContaining("its accumulator is count(), but this definition's is sumLong()");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void theOrderOfAllMatters(String backend) {
        assertThatThrownBy(() -> resume(
                        backend, aggregating(Aggregates.all(COUNT, SUM)), aggregating(Aggregates.all(SUM, COUNT))))
                .hasMessageContaining("is all(count(), sumLong()), but this definition's is all(sumLong(), count())");
    }

    @Test
    void aPartWithAnIdMayChangeItsClassAndText() throws Exception {
        assertThat(resume("hashmap", firing(new OldAlarm(50)), firing(new NewAlarm(50))))
                .containsExactly("a 0..10 [101]");
        assertThat(resume(
                        "hashmap",
                        firing(PurgingTrigger.of(new OldAlarm(50))),
                        firing(PurgingTrigger.of(new NewAlarm(50)))))
                .containsExactly("a 0..10 [101]");
    }

    @Test
    void aPartWithAnotherIdIsRefusedThoughItsTextIsUnchanged() {
        assertThatThrownBy(() -> resume("hashmap", firing(new NewAlarm(50)), firing(new NewAlarm(60))))
                .hasMessageContainingAll("its trigger is an alarm", "alarm(limit=60)");
    }
}
