package io.mullion.internal.checkpoint;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The start of a checkpoint, which can be read without the pipeline and its classes.
 *
 * @param steps the steps with state, in the order in which they were defined
 * @param position the caller's own
 * @param elements the elements pushed
 * @param clock the job's clock
 * @param badElements the elements set aside
 */
public record CheckpointHead(
        List<StepSignature> steps, Map<String, String> position, long elements, long clock, long badElements) {
    /** That of a job without a checkpoint. */
    public static final CheckpointHead NONE = new CheckpointHead(List.of(), Map.of(), 0, 0, 0);

    /** Writes it. */
    public void write(DataOutput out) throws IOException {
        out.writeInt(steps.size());
        for (StepSignature step : steps) {
            step.write(out);
        }
        BinaryIo.writeTexts(position, out);
        out.writeLong(elements);
        out.writeLong(clock);
        out.writeLong(badElements);
    }

    static CheckpointHead read(DataInput in) throws IOException {
        List<StepSignature> steps = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            steps.add(StepSignature.read(in));
        }
        return new CheckpointHead(
                steps,
                Collections.unmodifiableMap(BinaryIo.readTexts(in)),
                in.readLong(),
                in.readLong(),
                in.readLong());
    }
}
