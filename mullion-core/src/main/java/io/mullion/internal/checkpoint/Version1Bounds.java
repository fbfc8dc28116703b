package io.mullion.internal.checkpoint;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Finds where the state of a step ends in a checkpoint of version 1, which does not say. A window's state cannot be read
 * without its definition, so its end is found from what follows: the next window has the name of its format at a fixed
 * place, and the steps in between have a fixed layout. If users' bytes imitate either, that is noticed and refused.
 */
final class Version1Bounds {
    private static final int BEFORE_FORMAT = 7 * Long.BYTES;
    private static final List<String> FORMATS = List.of("keys", "rocksdb");

    /** A time and whether a stream is idle. */
    private static final int STREAM_BYTES = Long.BYTES + 1;

    /** What an input has before the length of its generator's state: its watermark, its clock and whether it is idle. */
    private static final int INPUT_BYTES = 2 * Long.BYTES + 1;

    private static final int LONGEST_GAP = 1 << 24;

    private Version1Bounds() {}

    /** Passes over a step that is no window. */
    static void skip(StepSignature step, DataInputStream data) throws IOException {
        if (step.kind() == StepSignature.Kind.UNION) {
            data.skipNBytes(unionBytes(step));
        } else {
            data.skipNBytes(INPUT_BYTES);
            data.skipNBytes(data.readInt());
        }
    }

    private static int unionBytes(StepSignature union) {
        return STREAM_BYTES * (1 + union.sources().size());
    }

    static long endOfWindow(StoredJob job, CheckpointHead head, int step) throws IOException {
        List<StepSignature> steps = head.steps();
        List<Long> starts = startsOfWindows(job);
        if (starts.size() != steps.stream().filter(StepSignature::isWindow).count()) {
            throw unclear();
        }
        starts.add(job.size());
        int window = (int)
                steps.subList(0, step).stream().filter(StepSignature::isWindow).count();
        List<StepSignature> between = steps.stream()
                .skip(step + 1L)
                .takeWhile(next -> !next.isWindow())
                .toList();
        long next = starts.get(window + 1);
        long from = Math.max(starts.get(window) + BEFORE_FORMAT, next - LONGEST_GAP);
        ByteBuffer bytes;
        try (DataInputStream in = job.open(from)) {
            bytes = ByteBuffer.wrap(in.readNBytes((int) (next - from)));
        }
        List<Integer> ends = List.of(bytes.limit());
        for (int i = between.size() - 1; i >= 0; i--) {
            StepSignature before = between.get(i);
            ends = ends.stream()
                    .flatMap(end -> startsOf(before, bytes, end, head.clock()).stream())
                    .toList();
        }
        // Both formats end with a zero.
        ends = ends.stream()
                .filter(end -> end > 0 && bytes.get(end - 1) == 0)
                .distinct()
                .toList();
        if (ends.size() != 1) {
            throw unclear();
        }
        return from + ends.get(0);
    }

    /** Returns each place where a step that is no window could begin, if it ends here. An input has the job's clock. */
    private static List<Integer> startsOf(StepSignature step, ByteBuffer bytes, int end, long clock) {
        if (step.kind() == StepSignature.Kind.UNION) {
            return List.of(end - unionBytes(step));
        }
        List<Integer> starts = new ArrayList<>();
        for (int length = 0, start = end - Integer.BYTES - INPUT_BYTES; start > 0; length++, start--) {
            if (bytes.getInt(start + INPUT_BYTES) == length
                    && bytes.getLong(start + Long.BYTES) == clock
                    && (bytes.get(start + 2 * Long.BYTES) & ~1) == 0) {
                starts.add(start);
            }
        }
        return starts;
    }

    private static List<Long> startsOfWindows(StoredJob job) throws IOException {
        List<Long> starts = new ArrayList<>();
        long from = headBytes(job);
        // Latin-1 turns each byte into one character. Chunks overlap, so that no name is cut in two.
        int chunk = 1 << 20;
        for (long at = from; at < job.size(); at += chunk) {
            String bytes;
            try (DataInputStream in = job.open(at)) {
                bytes = new String(
                        in.readNBytes((int) Math.min(chunk + 16, job.size() - at)), StandardCharsets.ISO_8859_1);
            }
            for (String format : FORMATS) {
                String stored = "\0\0\0" + (char) format.length() + format;
                for (int i = bytes.indexOf(stored); i >= 0 && i < chunk; i = bytes.indexOf(stored, i + 1)) {
                    starts.add(at + i - BEFORE_FORMAT);
                }
            }
        }
        Collections.sort(starts);
        return starts;
    }

    private static long headBytes(StoredJob job) throws IOException {
        long[] count = {0};
        try (DataInputStream in = job.open(0)) {
            InputStream counting = new InputStream() {
                @Override
                public int read() throws IOException {
                    count[0]++;
                    return in.read();
                }

                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    in.readFully(bytes, offset, length);
                    count[0] += length;
                    return length;
                }
            };
            Version1Head.read(new DataInputStream(counting), List.of());
        }
        return count[0];
    }

    private static IOException unclear() {
        return new IOException(
                "It has format version 1, and it is unclear where the state of the discarded window ends."
                        + " Start the pipeline that took it once more, take a checkpoint, and then make the change");
    }
}
