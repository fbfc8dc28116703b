package io.mullion.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.resume.CountedFile;
import io.mullion.cli.resume.Position;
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
public final class Destination implements AutoCloseable {
    private static final int BUFFER_CHARS = 32 * 1024;

    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;

    private final String file;
    private final OutputStream standardOutput;
    private final boolean standard;
    private final @Nullable CountedFile counted;
    private @Nullable Writer writer;

    /** @param counted the file as checkpoints know it; null without checkpoints, and for a stream or a device */
    public Destination(String file, OutputStream standardOutput, @Nullable CountedFile counted) {
        this.counted = counted;
        this.file = file;
        this.standardOutput = standardOutput;
        this.standard = file.equals(RunSpec.STANDARD_STREAM);
    }

    Writer writer() throws IOException {
        if (writer == null) {
            OutputStream bytes =
                    standard ? standardOutput : counted != null ? counted.open() : Files.newOutputStream(Path.of(file));
            writer = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), BUFFER_CHARS);
        }
        return writer;
    }

    boolean isStandardOutput() {
        return standard;
    }

    RuntimeException failure(IOException e) {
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

    void flush() {
        try {
            if (writer != null) {
                writer.flush();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Refuses a file that is not as the position has it. Changes nothing. */
    public void verify(Position position) {
        if (counted != null) {
            counted.verify(position);
        }
    }

    /** Drops what was written to a verified file after the position. */
    public void resume() {
        try {
            if (counted != null && !counted.isEmpty()) {
                writer();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns once all that was written has left the process and, in a file, is on the disk. */
    public void save(Position position) {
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
        flush();
        try {
            if (writer != null && !standard) {
                writer.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
