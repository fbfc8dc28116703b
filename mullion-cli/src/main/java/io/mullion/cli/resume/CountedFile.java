package io.mullion.cli.resume;

import io.mullion.cli.error.Text;
import io.mullion.cli.spec.RunSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An output file whose bytes checkpoints count.
 *
 * <p>Invariant: the bytes that a checkpoint counts were on the disk before it, and never change. Whatever follows them
 * is dropped on resuming, and written again.
 */
public final class CountedFile {
    private final String role;
    private final String file;
    private final StopSignal stop;
    private Fingerprint written = new Fingerprint();

    private CountedFile(String role, String file, StopSignal stop) {
        this.role = role;
        this.file = file;
        this.stop = stop;
    }

    /**
     * Returns null for standard output, a pipe or a device, from which nothing can be taken back.
     *
     * @param role its name in a {@link RunPosition}
     */
    public static @Nullable CountedFile of(String role, String file, StopSignal stop) {
        return isStream(file) ? null : new CountedFile(role, file, stop);
    }

    public static boolean isStream(String file) {
        Path path = Path.of(file);
        return file.equals(RunSpec.STANDARD_STREAM)
                || path.startsWith("/dev/fd")
                || path.startsWith("/proc/self/fd")
                || path.equals(Path.of("/dev/stdout"))
                || path.equals(Path.of("/dev/stderr"))
                || (Files.exists(path) && !Files.isRegularFile(path));
    }

    /** Refuses a file that does not hold the counted bytes, and otherwise takes them as written. Changes nothing. */
    public void verify(RunPosition position) {
        // The file for bad rows may be new.
        String counted = position.has(role) ? position.text(role) : written.text();
        long length = Fingerprint.lengthOf(counted);
        if (length == 0 && !position.isFinished()) {
            return;
        }
        if (!Files.exists(Path.of(file))) {
            throw refusal(position, "is missing");
        }
        Fingerprint found = Fingerprint.of(file, position.isFinished() ? Long.MAX_VALUE : length, stop);
        if (found.length() < length) {
            throw refusal(position, "is shorter than the " + Text.count(length, "byte") + " that the run had written");
        }
        if (!found.text().equals(counted)) {
            throw refusal(position, "has been altered since the run wrote it");
        }
        written = found;
    }

    private RuntimeException refusal(RunPosition position, String complaint) {
        return position.refusal("--" + role + " " + file + " " + complaint, "Put the file back as it was");
    }

    public boolean isEmpty() {
        return written.length() == 0;
    }

    /** Opens the file after the bytes that count as written, and drops the rest. The caller closes the stream. */
    public CheckedFile open() throws IOException {
        return new CheckedFile(Path.of(file), written);
    }

    /** Counts the bytes so far, which the caller has synced. */
    public void save(RunPosition position) {
        position.put(role, written.text());
    }
}
