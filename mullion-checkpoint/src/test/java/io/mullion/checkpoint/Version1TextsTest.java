package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.ms;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.assigners.WindowStagger;
import io.mullion.codec.StoredType;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.DeltaEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.functions.AggregateFunction;
import io.mullion.internal.checkpoint.StoredSetting;
import io.mullion.internal.codec.Declarations;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Reduction;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.plan.WindowSettings;
import io.mullion.internal.plan.Windowing;
import io.mullion.internal.util.TimeDomain;
import io.mullion.triggers.CompositeTrigger;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each built-in part has an id of its own, and still opens what release 0.1.0 stored for it. */
class Version1TextsTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private record Case(String setting, String stored, WindowSettings settings) {}

    private final List<Case> cases = new ArrayList<>();

    private void add(String setting, String stored, Windowing<Long, ?> windowing, Reduction<Long, ?> reduction) {
        Declarations types = (function, kind, argument) -> "java.lang.Long";
        cases.add(new Case(
                setting,
                stored,
                new WindowSettings(new Definition<>(windowing, reduction, null), each -> each, types)));
    }

    private void window(String setting, String stored, Windowing<Long, ?> windowing) {
        add(setting, stored, windowing, new Reduction.Aggregate<>(Aggregates.<Long>count(), StoredType.unknown()));
    }

    private static Windowing<Long, TimeWindow> tens() {
        return Windowing.of(TumblingEventTimeWindows.of(ms(10)), StoredType.unknown());
    }

    private void assigner(String stored, WindowAssigner<? super Long, ?> assigner) {
        window("assigner", stored, Windowing.of(assigner, StoredType.unknown()));
    }

    private void trigger(String stored, Trigger<? super Long, ? super TimeWindow> trigger) {
        window("trigger", stored, tens().withTrigger(trigger));
    }

    private void evictor(String stored, Evictor<? super Long, ? super TimeWindow> evictor) {
        window("evictor", stored, tens().withEvictor(evictor));
    }

    private void aggregate(String stored, AggregateFunction<Long, ?, ?> function) {
        add("accumulator", stored, tens(), new Reduction.Aggregate<>(function, StoredType.unknown()));
    }

    @Test
    void eachTextOpensItsOwnPartsAndNoOthers() {
        assigner("TumblingEventTimeWindows(90s)", TumblingEventTimeWindows.of(ms(90_000)));
        assigner("TumblingEventTimeWindows(1d, offset 23h)", TumblingEventTimeWindows.of(ofHours(24), ofHours(-1)));
        assigner("TumblingProcessingTimeWindows(90s)", TumblingProcessingTimeWindows.of(ms(90_000)));
        assigner(
                "TumblingProcessingTimeWindows(90s, NATURAL)",
                TumblingProcessingTimeWindows.of(ms(90_000), ms(0), WindowStagger.NATURAL));
        assigner("SlidingEventTimeWindows(1h, 5m)", SlidingEventTimeWindows.of(ofHours(1), ofMinutes(5)));
        assigner(
                "SlidingProcessingTimeWindows(1h, 5m, offset 1ms)",
                SlidingProcessingTimeWindows.of(ofHours(1), ofMinutes(5), ms(1)));
        assigner("EventTimeSessionWindows(5m)", EventTimeSessionWindows.withGap(ofMinutes(5)));
        assigner(
                "EventTimeSessionWindows(5m, at most 1h)",
                EventTimeSessionWindows.withGap(ofMinutes(5)).withMaxLength(ofHours(1)));
        assigner("ProcessingTimeSessionWindows(5m)", ProcessingTimeSessionWindows.withGap(ofMinutes(5)));
        assigner("DynamicEventTimeSessionWindows()", EventTimeSessionWindows.<Long>withDynamicGap(gap -> gap));
        assigner(
                "DynamicProcessingTimeSessionWindows()", ProcessingTimeSessionWindows.<Long>withDynamicGap(gap -> gap));
        assigner("BatchWindows(3, 7ms)", BatchWindows.of(3, ms(7)));
        assigner(
                "BatchWindows(3, 7ms, processing time)",
                BatchWindows.of(3, ms(7)).inProcessingTime());
        assigner("CalendarWindows(2 DAY, Europe/Berlin)", CalendarWindows.of(CalendarWindows.Unit.DAY, 2, BERLIN));
        assigner(
                "CalendarWindows(1 WEEK from SUNDAY, Z, processing time)",
                CalendarWindows.of(CalendarWindows.Unit.WEEK, ZoneOffset.UTC)
                        .withWeekStart(DayOfWeek.SUNDAY)
                        .inProcessingTime());
        assigner(
                "CumulativeWindows(1d, offset 1h, step 1h)", CumulativeWindows.of(ofHours(24), ofHours(1), ofHours(1)));
        assigner(
                "CumulativeWindows(1 DAY, Europe/Berlin, step 1h, processing time)",
                CumulativeWindows.of(CalendarWindows.of(CalendarWindows.Unit.DAY, BERLIN), ofHours(1))
                        .inProcessingTime());
        assigner("GlobalWindows()", GlobalWindows.create());

        window("trigger", "NeverTrigger()", Windowing.of(GlobalWindows.create(), StoredType.unknown()));
        window(
                "trigger",
                "EndOfStreamTrigger()",
                Windowing.of(GlobalWindows.createWithEndOfStreamTrigger(), StoredType.unknown()));
        window(
                "trigger",
                "WindowEndTrigger(processing time)",
                Windowing.<Long, TimeWindow>of(TumblingProcessingTimeWindows.of(ms(10)), StoredType.unknown())
                        .withTrigger(WindowEndTrigger.inProcessingTime()));
        trigger("EventTimeTrigger()", EventTimeTrigger.create());
        trigger("ProcessingTimeTrigger()", ProcessingTimeTrigger.create());
        trigger("ContinuousEventTimeTrigger(1s)", ContinuousEventTimeTrigger.of(ms(1000)));
        trigger("ContinuousProcessingTimeTrigger(1s)", ContinuousProcessingTimeTrigger.of(ms(1000)));
        trigger("CountTrigger(2)", CountTrigger.of(2));
        trigger("DeltaTrigger(0.5)", DeltaTrigger.<Long, TimeWindow>of(0.5, (a, b) -> 0));
        trigger("PurgingTrigger(CountTrigger(2))", PurgingTrigger.of(CountTrigger.of(2)));
        trigger(
                "allOf[CountTrigger(2), EventTimeTrigger()]",
                CompositeTrigger.allOf(CountTrigger.of(2), EventTimeTrigger.create()));
        trigger(
                "anyOf[CountTrigger(2), EventTimeTrigger()]",
                CompositeTrigger.anyOf(CountTrigger.of(2), EventTimeTrigger.create()));
        trigger(
                "ProcessingTimeoutTrigger(CountTrigger(2), 1m, reset=true, clear=false)",
                ProcessingTimeoutTrigger.of(CountTrigger.of(2), ofMinutes(1), true, false));
        trigger("WindowEndTrigger(event time)", WindowEndTrigger.inEventTime());
        trigger(
                "WindowEndTrigger(event time, early 5, late 3)",
                WindowEndTrigger.inEventTime().withEarlyFirings(5).withLateFirings(3));
        trigger(
                "WindowEndTrigger(event time, early 1m of event time)",
                WindowEndTrigger.inEventTime().withEarlyFirings(ofMinutes(1)));
        trigger(
                "WindowEndTrigger(event time, early 1m of processing time)",
                WindowEndTrigger.inEventTime().withEarlyFiringsByClock(ofMinutes(1)));

        window("evictor", "none", tens());
        evictor("CountEvictor(3)", CountEvictor.of(3));
        evictor("CountEvictor(3, after)", CountEvictor.of(3, true));
        evictor("TimeEvictor(0ms)", TimeEvictor.of(ms(0)));
        evictor("DeltaEvictor(2.0, after)", DeltaEvictor.<Long, TimeWindow>of(2, (a, b) -> 0, true));

        window("allowed lateness", "0 ms", tens());
        window("allowed lateness", "60000 ms", tens().withLateness(ofMinutes(1)));
        window("rule for quiet keys", "none", tens());
        window("rule for quiet keys", "fill, flush", tens().withFill().withFlush());
        window("rule for quiet keys", "fill", tens().withFill().withExpiry(ms(5), TimeDomain.EVENT));
        window("rule for quiet keys", "expire", tens().withExpiry(ms(5), TimeDomain.EVENT));
        window(
                "rule for quiet keys",
                "expire by the clock, flush",
                tens().withFlush().withExpiry(ms(5), TimeDomain.PROCESSING));

        aggregate("sum()", Aggregates.count());
        aggregate("sum()", Aggregates.sumLong(n -> n));
        aggregate("min()", Aggregates.minLong(n -> n));
        aggregate("max()", Aggregates.maxLong(n -> n));
        aggregate("double_sum()", Aggregates.sumDouble(n -> n));
        aggregate("double_min()", Aggregates.minDouble(n -> n));
        aggregate("double_max()", Aggregates.maxDouble(n -> n));
        aggregate("mean()", Aggregates.average(n -> n));
        aggregate("variance()", Aggregates.standardDeviation(n -> n));
        aggregate("top 3()", Aggregates.top(3, Comparator.naturalOrder()));
        aggregate("first(java.lang.Long)", Aggregates.first(n -> n));
        aggregate("last(java.lang.Long)", Aggregates.last(n -> n));
        aggregate("all(sum(), sum())", Aggregates.all(Aggregates.count(), Aggregates.<Long>sumLong(n -> n)));
        aggregate("all(sum(), sum())", Aggregates.all(Aggregates.<Long>sumLong(n -> n), Aggregates.count()));

        for (Case then : cases) {
            for (Case now : cases.stream()
                    .filter(each -> each.setting.equals(then.setting))
                    .toList()) {
                assertThat(fits(then.setting, new StoredSetting(null, then.stored), now))
                        .as("%s as %s", then.stored, now.stored)
                        .isEqualTo(then.stored.equals(now.stored));
                assertThat(fits(then.setting, then.settings.toStored().get(then.setting), now))
                        .as("%s as %s", then.stored, now.stored)
                        .isEqualTo(then.equals(now));
            }
        }
    }

    private static boolean fits(String setting, StoredSetting stored, Case now) {
        return now.settings
                .differences(Map.of(setting, stored), Strategy.GENERAL, text -> text)
                .isEmpty();
    }
}
