package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Flink plays each part of a combined trigger alone, and the firings of the whole follow from those. */
class CompositeTest {
    private record Fired(FiringResult result, int part) {}

    @Test
    void aCombinedTriggerFiresAsItsPartsWouldAlone() {
        long results = 0;
        for (long seed : Seeds.upTo(150)) {
            Platform platform = Seeds.isOneIn(10, seed) ? Platform.HEAP : Platform.REREADING;
            results += new DifferentialCheck(CompositeTest::answer, platform::check)
                    .assertAgreement(scenario(seed).withRestores(25, seed))
                    .resultCount();
        }
        assertThat(results).as("results compared").isPositive();
    }

    private static Scenario scenario(long seed) {
        Dice dice = new Dice(seed);
        long scale = dice.between(2, 14);
        boolean all = dice.flip();
        Domain time = RandomParts.time(dice);
        AssignerSpec assigner = !all && dice.flip()
                ? new AssignerSpec.Session(time, scale)
                : RandomParts.sliding(dice, time, scale, dice.between(scale / 2, scale));
        var trigger = new TriggerSpec.Composite(all, part(dice, time, scale), part(dice, time, scale));
        var function = new FunctionSpec(null, null, FunctionSpec.Kind.APPLY, true, null);
        List<Step> steps = new RandomSteps(dice, scale).leaps(false, false).drifting(80);
        long lateness = RandomParts.lateness(dice, scale);
        return new Scenario(
                "seed-" + seed, assigner, trigger, null, null, lateness, null, true, function, null, false, steps);
    }

    private static TriggerSpec part(Dice dice, Domain time, long scale) {
        long interval = dice.between(1, scale);
        return dice.oneOf(
                new TriggerSpec.Default(),
                new TriggerSpec.Count(dice.between(1, 4)),
                new TriggerSpec.Count(dice.between(2, 5)),
                time == Domain.EVENT
                        ? new TriggerSpec.ContinuousEventTime(interval)
                        : new TriggerSpec.ContinuousProcessingTime(interval));
    }

    private static List<Step> alone(Scenario s, TriggerSpec part) {
        return FlinkPlayer.play(new Scenario(
                        s.id(),
                        s.assigner(),
                        part,
                        null,
                        null,
                        s.allowedLateness(),
                        null,
                        true,
                        s.function(),
                        null,
                        false,
                        s.steps()))
                .steps();
    }

    private static Scenario answer(Scenario scenario) {
        var trigger = (TriggerSpec.Composite) scenario.trigger();
        List<List<Step>> parts = List.of(alone(scenario, trigger.first()), alone(scenario, trigger.second()));
        Map<List<Object>, Set<Integer>> ready = new HashMap<>();
        List<Step> answers = new ArrayList<>();
        for (int i = 0; i < scenario.steps().size(); i++) {
            List<Fired> firings = new ArrayList<>();
            for (int part = 0; part < 2; part++) {
                for (FiringResult result : parts.get(part).get(i).out()) {
                    firings.add(new Fired(result, part));
                }
            }
            firings.sort(Comparator.comparing(f -> f.result.timer(), Comparator.nullsFirst(Comparator.naturalOrder())));
            Map<FiringResult, Set<Integer>> together = new LinkedHashMap<>();
            firings.forEach(f ->
                    together.computeIfAbsent(f.result, r -> new HashSet<>()).add(f.part));
            List<FiringResult> out = new ArrayList<>();
            together.forEach((result, who) -> {
                Set<Integer> soFar =
                        ready.computeIfAbsent(List.of(result.key(), result.window()), w -> new HashSet<>());
                soFar.addAll(who);
                if (!trigger.all() || soFar.size() == 2) {
                    out.add(result);
                    soFar.clear();
                }
            });
            Step step = parts.get(0).get(i);
            if (step.op() == Step.Op.CLOCK && scenario.assigner().time() == Domain.PROCESSING) {
                // A window that opens anew at its last millisecond starts afresh.
                ready.keySet().removeIf(id -> (Long) ((List<?>) id.get(1)).get(1) - 1 <= step.target());
            }
            answers.add(step.answered(out, step.late(), null));
        }
        return scenario.withSteps(answers);
    }
}
