package io.mullion.internal.flow;

import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.plan.WindowSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps of a pipeline that have state, as its checkpoints describe them. Others, such as maps, may come and go. */
public final class PipelineSignature {
    /** The nearest step with state before a stream, and the functions between the two. */
    private record Origin(StepSignature.Source source, List<Object> functions) {}

    private final Codecs codecs;
    private final List<StepSignature> steps = new ArrayList<>();
    private final Map<Port<?>, Origin> origins = new HashMap<>();

    /** Both by the place of their step. */
    private final Map<Integer, Stage> windows = new HashMap<>();

    private final Map<Integer, WindowSettings> settings = new HashMap<>();

    /** Describes the stages, and declares their types to the codecs. */
    public PipelineSignature(List<Stage> stages, Codecs codecs) {
        this.codecs = codecs;
        stages.forEach(stage -> stage.describe(this));
    }

    void addStateless(Port<?> in, Object function, Port<?> out) {
        origins.put(out, new Origin(originOf(in).source, List.of(originOf(in).functions, function)));
    }

    void addStep(StepSignature.Kind kind, @Nullable String name, List<? extends Port<?>> ins, Port<?> out) {
        addOutput(
                out,
                null,
                ins.stream().map(in -> (Object) originOf(in).functions).toList());
        steps.add(StepSignature.of(
                kind, name, ins.stream().map(in -> originOf(in).source).toList()));
    }

    void addWindow(WindowStage<?, ?, ?, ?> window) {
        WindowSettings its = window.settings(codecs);
        codecs.register(window.definition.windowing().assigner().getWindowType().type(), null);
        windows.put(steps.size(), window);
        settings.put(steps.size(), its);
        for (Port<?> out : List.<Port<?>>of(window.results, window.firings, window.finalFirings)) {
            addOutput(out, null, List.of());
        }
        window.sides.forEach((tag, out) -> addOutput(out, tag.getId(), List.of()));
        Origin origin = originOf(window.in);
        steps.add(new StepSignature(
                StepSignature.Kind.WINDOW,
                window.uid,
                window.givenName,
                List.of(origin.source),
                its.toStored(),
                "",
                codecs.fingerprint(List.of(origin.functions, window.keys, window.definition.functions()))));
    }

    private void addOutput(Port<?> out, @Nullable String sideOutput, List<Object> functions) {
        origins.put(out, new Origin(new StepSignature.Source(steps.size(), sideOutput), functions));
    }

    private Origin originOf(Port<?> port) {
        return Objects.requireNonNull(origins.get(port));
    }

    /** Returns the steps, in the order in which they were defined. Their windows have no strategy yet. */
    public List<StepSignature> steps() {
        return steps;
    }

    /** Returns the steps, given the strategy that each window runs on. */
    public List<StepSignature> stepsWith(List<Strategy> strategies) {
        Iterator<Strategy> next = strategies.iterator();
        return steps.stream()
                .map(step -> step.isWindow() ? step.withStrategy(next.next().name()) : step)
                .toList();
    }

    /** Returns the stage of a step that is a window. */
    public Stage stageOf(int window) {
        return Objects.requireNonNull(windows.get(window));
    }

    /** Returns each way in which the settings of a step that is a window differ from those of a stored one. */
    public List<String> differences(StepSignature stored, int window) {
        return Objects.requireNonNull(settings.get(window))
                .differences(stored.settings(), Strategy.valueOf(stored.strategy()), codecs::withPresentNames);
    }
}
