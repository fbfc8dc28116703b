package io.mullion.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.resume.CountedFile;
import io.mullion.cli.resume.RunPosition;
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
    private @Nullable Draft draft;

    private @Nullable Writer writer;
    private boolean whole;

    /** @param counted the file as checkpoints know it; null without checkpoints, and for a stream or a device */
    public Destination(String file, OutputStream standardOutput, @Nullable CountedFile counted) {
        this.counted = counted;
        this.file = file;
        this.standardOutput = standardOutput;
        this.standard = file.equals(RunSpec.STANDARD_STREAM);
    }

    public Destination(String file, Draft draft) {
        this(file, OutputStream.nullOutputStream(), null);
        this.draft = draft;
    }

    /** Writes a text that is complete. A file gets it whole or not at all. */
    public static void writeWhole(String file, String text) {
        try (var destination = CountedFile.isStream(file)
                ? new Destination(file, OutputStream.nullOutputStream(), null)
                : new Destination(file, new Draft(file, false))) {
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
            writer = new BufferedWriter(new OutputStreamWriter(open(), UTF_8), BUFFER_CHARS);
        }
        return writer;
    }

    private OutputStream open() throws IOException {
        if (standard) {
            return standardOutput;
        }
        return counted != null ? counted.open() : draft != null ? draft.open() : Files.newOutputStream(Path.of(file));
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
        whole = true;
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
        flush();
        try {
            if (counted != null) {
                counted.save(position);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        boolean closed = false;
        try {
            flush();
            if (writer != null && !standard) {
                writer.close();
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
