package io.mullion.conformance;

import io.mullion.assigners.CalendarWindows.Unit;
import io.mullion.conformance.FunctionSpec.Aggregate;
import io.mullion.conformance.FunctionSpec.Kind;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** The windows that Flink lacks: their random scenarios, and what answers those. */
enum Extension {
    CUMULATIVE,
    EARLY,
    FILL,
    CAPPED_SESSION,
    BATCH,
    EXPIRY,
    /** Its bounds have their own brute-force test, so here the general algorithm answers. */
    CALENDAR;

    /** The clocks of Sao Paulo skipped this midnight. */
    private static final long SKIPPED_MIDNIGHT =
            Instant.parse("2017-10-15T03:00:00Z").toEpochMilli();

    private static final long HOUR = 3_600_000;

    Scenario answer(Scenario scenario) {
        return switch (this) {
            case BATCH -> new BatchModel(scenario).answer();
            case EXPIRY -> new GlobalModel(scenario).answer();
            case CALENDAR -> Platform.REREADING.play(scenario, Variant.GENERAL, job -> {});
            default -> new TimeWindowModel(scenario).answer();
        };
    }

    Scenario scenario(long seed) {
        Dice dice = new Dice(seed * values().length + List.of(values()).indexOf(this));
        long scale = dice.between(1, 14);
        List<Step> steps = new RandomSteps(dice, scale).leaps(false, false).drifting(20 + dice.below(100));
        if (this == CAPPED_SESSION && dice.flip()) {
            // Sessions then lie so close that an element touches several.
            for (int i = 0; i < 25; i++) {
                steps.add(0, Step.element("a", i, dice.between(0, 6 * scale)));
            }
        }
        if (dice.flip()) {
            // Without the last move of the clock, windows are still open at the end.
            steps.remove(steps.size() - 1);
        }
        steps.add(Step.finish());
        AssignerSpec assigner = assigner(dice, scale);
        TriggerSpec trigger = trigger(dice, scale);
        EvictorSpec evictor = null;
        Scenario.CountWindow count = null;
        if (assigner.equals(new AssignerSpec.Global(false))) {
            count = new Scenario.CountWindow(dice.between(1, 8), dice.flip() ? null : dice.between(1, 6));
            trigger = count.slide() == null
                    ? new TriggerSpec.Purging(new TriggerSpec.Count(count.size()))
                    : new TriggerSpec.Count(count.slide());
            evictor = count.slide() == null ? null : new EvictorSpec.Count(count.size(), false);
        }
        boolean fill = this == FILL || (this == CALENDAR && dice.flip());
        long expiry = dice.percent(this == EXPIRY ? 80 : 30) ? dice.between(1, 4 * scale) : 0;
        var quiet = new QuietKeys(
                fill,
                dice.flip(),
                expiry * (this == CALENDAR ? HOUR : 1),
                fill ? assigner.time() == Domain.PROCESSING : dice.percent(30));
        Aggregate aggregate = dice.oneOf(Arrays.asList(null, Aggregate.COLLECT, Aggregate.BUILT_IN_SUM));
        var function = new FunctionSpec(null, aggregate, Kind.APPLY, assigner.merges() || dice.flip(), null);
        return new Scenario(
                this + "-seed-" + seed,
                assigner,
                trigger,
                evictor,
                count,
                RandomParts.lateness(dice, scale) * (this == CALENDAR ? HOUR : 1),
                quiet,
                true,
                function,
                null,
                false,
                this == CALENDAR ? steps.stream().map(Extension::inHours).toList() : steps);
    }

    private static Step inHours(Step step) {
        return switch (step.op()) {
            case ELEMENT -> Step.element(step.key(), step.value(), SKIPPED_MIDNIGHT + (step.ts() - 20) * HOUR);
            case WATERMARK -> Step.watermark(SKIPPED_MIDNIGHT + (step.target() - 19) * HOUR - 1);
            default -> step;
        };
    }

    private AssignerSpec assigner(Dice dice, long scale) {
        Domain time = RandomParts.time(dice);
        var cumulative =
                new AssignerSpec.Cumulative(time, 2 * scale, dice.between(1, scale), dice.between(-scale, scale));
        var sliding = RandomParts.sliding(dice, time, scale, dice.flip() ? scale : dice.between(1, scale + 3));
        var sessions = new AssignerSpec.CappedSession(time, scale, dice.between(1, 4 * scale));
        return switch (this) {
            case CUMULATIVE -> cumulative;
            case EARLY -> dice.oneOf(cumulative, sliding, sessions, new AssignerSpec.CappedSession(time, scale, 9999));
            case FILL -> dice.oneOf(cumulative, sliding, sliding);
            case CAPPED_SESSION -> sessions;
            case BATCH -> new AssignerSpec.Batch(time, dice.between(1, 6), 2 * scale);
            case EXPIRY -> new AssignerSpec.Global(dice.percent(20));
            case CALENDAR ->
                dice.flip()
                        ? new AssignerSpec.Calendar(
                                Domain.EVENT, Unit.HOUR, dice.oneOf(1, 2, 6), "America/Sao_Paulo", 0)
                        : new AssignerSpec.Calendar(
                                Domain.EVENT, Unit.DAY, 1, "America/Sao_Paulo", dice.oneOf(0, 1, 6) * HOUR);
        };
    }

    private TriggerSpec trigger(Dice dice, long scale) {
        return this == EARLY || (this == FILL && dice.percent(20))
                ? new TriggerSpec.WindowEnd(dice.below(4), dice.between(0, scale), dice.flip(), dice.below(4))
                : null;
    }
}
