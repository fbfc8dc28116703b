package io.mullion.cli.resume;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.mullion.cli.error.Text;
import io.mullion.cli.spec.RunSpec;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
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
    private @Nullable FileChannel channel;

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
                || path.equals(Path.of("/dev/stdout"))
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
    public OutputStream open() throws IOException {
        Path path = Path.of(file);
        channel = FileChannel.open(path, CREATE, WRITE);
        channel.truncate(written.length()).position(written.length());
        // A new file survives a power cut only if its folder is synced too.
        FolderSync.sync(Objects.requireNonNull(path.toRealPath().getParent()));
        return new FilterOutputStream(Channels.newOutputStream(channel)) {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int count) throws IOException {
                out.write(bytes, offset, count);
                written.write(bytes, offset, count);
            }
        };
    }

    /** Puts the bytes so far on the disk, and counts them. */
    public void save(RunPosition position) throws IOException {
        if (channel != null) {
            channel.force(true);
        }
        position.put(role, written.text());
    }
}
