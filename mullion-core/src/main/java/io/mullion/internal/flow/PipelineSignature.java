package io.mullion.internal.flow;

import io.mullion.internal.codec.Codecs;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.plan.WindowSettings;
import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The steps of a pipeline that have state, with their settings. A checkpoint fits a pipeline if their signatures agree.
 * Other steps, such as maps and callbacks, may come and go.
 */
public final class PipelineSignature {

    private final List<String> steps = new ArrayList<>();
    private final List<WindowStage<?, ?, ?, ?>> windows = new ArrayList<>();
    private final List<Map<String, String>> settings = new ArrayList<>();
    private final Codecs codecs;

    /** Describes the stages, and declares their types to the codecs. */
    public PipelineSignature(List<Stage> stages, Codecs codecs) {
        this.codecs = codecs;
        stages.forEach(stage -> stage.describe(this));
    }

    void add(String step) {
        steps.add(step);
    }

    void add(WindowStage<?, ?, ?, ?> window) {
        Map<String, String> all = new LinkedHashMap<>(Map.of("uid", window.uid()));
        all.putAll(window.settings(codecs));
        codecs.register(window.definition.windowing().assigner().getWindowType().type(), null);
        steps.add("window");
        windows.add(window);
        settings.add(all);
    }

    /** Writes the signature, with the strategy that each window runs on. */
    public void write(List<Strategy> strategies, DataOutput out) throws IOException {
        BinaryIo.writeText(String.join(", ", steps), out);
        for (int i = 0; i < windows.size(); i++) {
            BinaryIo.writeTexts(settings.get(i), out);
            BinaryIo.writeText(strategies.get(i).name(), out);
        }
    }

    /** Reads what {@link #write} wrote, adds its strategies to a list, and returns each way in which this differs. */
    public List<String> compare(DataInput in, List<Strategy> strategies) throws IOException {
        String storedSteps = BinaryIo.readText(in);
        if (!storedSteps.equals(String.join(", ", steps))) {
            return List.of("its steps with state are " + storedSteps + ", but this pipeline's are "
                    + String.join(", ", steps));
        }
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < windows.size(); i++) {
            String where = windows.size() == 1 ? "" : "in window " + (i + 1) + ", ";
            Map<String, String> stored = BinaryIo.readTexts(in);
            strategies.add(Strategy.valueOf(BinaryIo.readText(in)));
            WindowSettings.differences(stored, strategies.get(i), settings.get(i), windows.get(i).definition)
                    .forEach(difference -> differences.add(where + difference));
        }
        return differences;
    }
}
