package io.mullion.table.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.file.FileSink;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.resume.PartContext;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file or standard output. A file is opened at the first write, so a run that fails before it has anything to say
 * leaves an earlier file alone.
 */
public final class Destination implements Outlet {
    private static final int BUFFER_CHARS = 32 * 1024;

    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;

    private final String file;
    private final OutputStream standardOutput;
    private final boolean standard;

    /** The flag of a file whose bytes checkpoints count, without its hyphens. */
    private final @Nullable String role;

    private final @Nullable Draft draft;
    private final Compression compression;

    /** Null for a stream. */
    private final @Nullable FileSink<byte[]> onDisk;

    // From the top down, once open. A stream has only the first, unless it is compressed.
    private @Nullable Writer writer;
    private @Nullable CompressedMembers members;

    private @Nullable OutputStream bytes;
    private boolean whole;

    private Destination(
            String file,
            OutputStream standardOutput,
            @Nullable String role,
            @Nullable Draft draft,
            Compression compression) {
        this.file = file;
        this.standardOutput = standardOutput;
        this.standard = file.equals(InputSpec.STANDARD_STREAM);
        this.role = isStream(file) ? null : role;
        this.onDisk =
                isStream(file) ? null : FileSink.bytes(draft == null ? Path.of(file) : draft.path(), bytes -> bytes);
        this.draft = draft;
        this.compression = compression;
    }

    /**
     * A stream, or a file that has its own name whatever happens.
     *
     * @param role the name under which checkpoints count a file's bytes, or null if they do not
     */
    public static Destination direct(
            String file, OutputStream standardOutput, @Nullable String role, Compression compression) {
        return new Destination(file, standardOutput, role, null, compression);
    }

    /** A file that is left with its own name only if it is whole; see {@link Draft}. */
    public static Destination drafted(String file, boolean growsInPlace, Compression compression) {
        return new Destination(file, OutputStream.nullOutputStream(), null, new Draft(file, growsInPlace), compression);
    }

    /** Tells standard output, a pipe or a device, from which nothing can be taken back. */
    public static boolean isStream(String file) {
        Path path = Path.of(file);
        return file.equals(InputSpec.STANDARD_STREAM)
                || path.startsWith("/dev/fd")
                || path.startsWith("/proc/self/fd")
                || path.equals(Path.of("/dev/stdout"))
                || path.equals(Path.of("/dev/stderr"))
                || (Files.exists(path) && !Files.isRegularFile(path));
    }

    /** Writes a text that is complete. A file gets it whole or not at all. */
    public static void writeWhole(String file, Compression compression, String text) {
        try (var destination = isStream(file)
                ? direct(file, OutputStream.nullOutputStream(), null, compression)
                : drafted(file, false, compression)) {
            try {
                destination.writer().write(text);
            } catch (IOException e) {
                throw destination.failure(e);
            }
            destination.complete();
        }
    }

    Writer writer() throws IOException {
        if (writer == null) {
            OutputStream out = openStream();
            members = compression == Compression.NONE ? null : new CompressedMembers(out, compression);
            bytes = members == null ? out : members;
            writer = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), BUFFER_CHARS);
        }
        return writer;
    }

    /** What lies under the {@link #writer}, for a format that is no text. */
    OutputStream bytes() throws IOException {
        writer();
        return Objects.requireNonNull(bytes);
    }

    private OutputStream openStream() throws IOException {
        if (onDisk == null) {
            return standard ? standardOutput : Files.newOutputStream(Path.of(file));
        }
        if (draft != null) {
            draft.begin();
        }
        return new SinkStream(onDisk);
    }

    boolean isCounted() {
        return role != null;
    }

    boolean isStandardOutput() {
        return standard;
    }

    @Override
    public RuntimeException failure(IOException e) {
        if (standard && isClosedPipe(e)) {
            return new ClosedPipeException(e);
        }
        return new DataException(
                "Cannot write " + (standard ? "standard output" : file) + ": " + Text.reason(e) + ".", e);
    }

    /** Java gives only the system's message, which may be translated; but a write to a pipe fails in no other way. */
    private static boolean isClosedPipe(IOException e) {
        if ("Broken pipe".equals(e.getMessage())) {
            return true;
        }
        try {
            int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE_BITS;
            return type == PIPE || type == SOCKET;
        } catch (IOException | UnsupportedOperationException unknown) {
            return false;
        }
    }

    @Override
    public void complete() {
        try {
            endText();
            if (onDisk != null) {
                onDisk.finish();
            }
        } catch (IOException e) {
            throw failure(e);
        }
        whole = true;
    }

    /** Passes on all so far, in a form that a reader can take to its end. */
    private void endText() throws IOException {
        flush();
        if (members != null) {
            members.endMember();
        }
    }

    @Override
    public void flush() {
        try {
            if (writer != null) {
                writer.flush();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void open(ConnectorContext context) {
        try {
            if (role != null && onDisk != null) {
                onDisk.open(new PartContext(context, role, "--" + role + " "));
            }
        } catch (IOException e) {
            throw new DataException("Cannot read " + file + ": " + Text.reason(e) + ".", e);
        }
    }

    @Override
    public void save(RunPosition position) {
        try {
            endText();
            Map<String, String> bytes = onDisk == null ? Map.of() : onDisk.prepare();
            if (role != null) {
                position.putPart(role, bytes);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void commit(RunPosition position) {
        try {
            if (role != null && onDisk != null) {
                onDisk.commit(position.part(role));
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        boolean closed = false;
        Closeable own = standard ? null : writer != null ? writer : onDisk == null ? null : onDisk::close;
        try {
            try (own) {
                flush();
            }
            closed = true;
        } catch (IOException e) {
            throw failure(e);
        } finally {
            if (draft != null) {
                draft.end(whole && closed);
            }
        }
    }
}
