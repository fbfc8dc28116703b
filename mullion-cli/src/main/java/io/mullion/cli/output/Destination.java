package io.mullion.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.resume.CheckedFile;
import io.mullion.cli.resume.CountedFile;
import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.spec.OutputName;
import io.mullion.cli.spec.RulesVersion;
import io.mullion.cli.spec.RunSpec;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private final @Nullable CountedFile counted;
    private final @Nullable Draft draft;
    private final boolean compressed;

    // From the top down, once open. A stream has only the first, unless it is compressed.
    private @Nullable Writer writer;
    private @Nullable GzipMembers gzip;
    private @Nullable CheckedFile onDisk;

    private boolean whole;

    private Destination(
            String file,
            OutputStream standardOutput,
            @Nullable CountedFile counted,
            @Nullable Draft draft,
            boolean compressed) {
        this.file = file;
        this.standardOutput = standardOutput;
        this.standard = file.equals(RunSpec.STANDARD_STREAM);
        this.counted = counted;
        this.draft = draft;
        this.compressed = compressed;
    }

    /**
     * A stream, or a file that has its own name whatever happens.
     *
     * @param counted the file as checkpoints know it, or null if they do not count its bytes
     */
    public static Destination direct(
            String file, OutputStream standardOutput, @Nullable CountedFile counted, boolean compressed) {
        return new Destination(file, standardOutput, counted, null, compressed);
    }

    /** A file that is left with its own name only if it is whole; see {@link Draft}. */
    public static Destination drafted(String file, boolean growsInPlace, boolean compressed) {
        return new Destination(file, OutputStream.nullOutputStream(), null, new Draft(file, growsInPlace), compressed);
    }

    /** Writes a text that is complete. A file gets it whole or not at all. */
    public static void writeWhole(String file, RulesVersion rules, String text) {
        boolean compressed = OutputName.heeded(file, rules).gzip();
        try (var destination = CountedFile.isStream(file)
                ? direct(file, OutputStream.nullOutputStream(), null, compressed)
                : drafted(file, false, compressed)) {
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
            OutputStream out = open();
            gzip = compressed ? new GzipMembers(out) : null;
            writer = new BufferedWriter(new OutputStreamWriter(gzip == null ? out : gzip, UTF_8), BUFFER_CHARS);
        }
        return writer;
    }

    private OutputStream open() throws IOException {
        if (counted != null) {
            onDisk = counted.open();
        } else if (draft != null) {
            onDisk = draft.open();
        } else if (CountedFile.isStream(file)) {
            return standard ? standardOutput : Files.newOutputStream(Path.of(file));
        } else {
            onDisk = new CheckedFile(Path.of(file));
        }
        return onDisk;
    }

    boolean isCounted() {
        return counted != null;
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
        sync();
        whole = true;
    }

    /** Puts all so far on the disk, in a form that a reader can take to its end. */
    private void sync() {
        flush();
        try {
            if (gzip != null) {
                gzip.endMember();
            }
            if (onDisk != null) {
                onDisk.sync();
            }
        } catch (IOException e) {
            throw failure(e);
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
    public void verify(RunPosition position) {
        if (counted != null) {
            counted.verify(position);
        }
    }

    @Override
    public void resume() {
        try {
            if (counted != null && !counted.isEmpty()) {
                writer();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void save(RunPosition position) {
        sync();
        if (counted != null) {
            counted.save(position);
        }
    }

    @Override
    public void close() {
        boolean closed = false;
        Writer own = standard ? null : writer;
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
