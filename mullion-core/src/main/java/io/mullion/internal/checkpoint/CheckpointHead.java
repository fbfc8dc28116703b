package io.mullion.internal.checkpoint;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What the start of a checkpoint tells a reader who has neither its pipeline nor its classes.
 *
 * @param definitions the settings of each window definition
 * @param position the caller's own
 * @param elements the elements pushed
 */
public record CheckpointHead(List<Map<String, String>> definitions, Map<String, String> position, long elements) {
    /** Reads the signature, and the mark that follows it. */
    public static CheckpointHead read(DataInput in) throws IOException {
        List<Map<String, String>> definitions = new ArrayList<>();
        for (String step : BinaryIo.readText(in)
                .replaceAll("(?s)input \".*?\"(?=, |$)", "input")
                .split(", ", -1)) {
            if (step.equals("window")) {
                definitions.add(Collections.unmodifiableMap(BinaryIo.readTexts(in)));
                BinaryIo.readText(in);
            }
        }
        return new CheckpointHead(
                List.copyOf(definitions), Collections.unmodifiableMap(BinaryIo.readTexts(in)), in.readLong());
    }
}
