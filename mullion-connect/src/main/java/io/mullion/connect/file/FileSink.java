package io.mullion.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Sink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes results to a file, exactly once. Readers see them as they come. A run that resumes cuts the file back to its
 * checkpoint, so that in the end it is the same as from an unbroken run. A first run replaces the file.
 *
 * <p>A file that another program removes, moves or shortens fails the run, and one that has been altered between two
 * runs is refused.
 *
 * @param <T> the type of the results
 */
public final class FileSink<T> implements Sink<T> {
    private static final String BYTES = "bytes";
    private static final String CHECKED_FROM = "checked-from";
    private static final String FINISHED = "finished";
    private static final int BUFFER_BYTES = 32 * 1024;

    /** After a run that reads once, the next run checks what that run wrote, and this many bytes before it. */
    private static final int TAIL_BYTES = 64 * 1024;

    private final Path path;
    private final Function<? super T, byte[]> encoder;
    private FileChecksum written = new FileChecksum(0);
    private @Nullable CheckedFile file;
    private @Nullable OutputStream buffer;
    private boolean unflushed;
    private boolean unsynced;
    private boolean finished;

    private FileSink(Path path, Function<? super T, byte[]> encoder) {
        this.path = Objects.requireNonNull(path, "path");
        this.encoder = Objects.requireNonNull(encoder, "encoder");
    }

    /** Returns a sink that writes the text of each result in UTF-8, and a line feed after it. */
    public static <T> FileSink<T> lines(Path file, Function<? super T, String> line) {
        Objects.requireNonNull(line, "line");
        return new FileSink<>(
                file, result -> (Objects.requireNonNull(line.apply(result), "A line is null.") + "\n").getBytes(UTF_8));
    }

    /** Returns a sink that writes the bytes of each result, with nothing between them. */
    public static <T> FileSink<T> bytes(Path file, Function<? super T, byte[]> encoder) {
        return new FileSink<>(file, encoder);
    }

    /** Checks the file, and changes nothing. */
    @Override
    public void open(ConnectorContext context) throws IOException {
        Map<String, String> position = context.position();
        String counted = position.getOrDefault(BYTES, written.text());
        long length = FileChecksum.lengthIn(counted);
        finished = Boolean.parseBoolean(position.get(FINISHED));
        if (length == 0 && !finished) {
            return;
        }
        if (!Files.exists(path)) {
            throw refusal(context, "is missing");
        }
        if (Files.size(path) < length) {
            throw refusal(
                    context,
                    "is shorter than the " + String.format(Locale.ROOT, "%,d", length)
                            + (length == 1 ? " byte" : " bytes") + " that the run had written");
        }
        long from = Long.parseLong(position.getOrDefault(CHECKED_FROM, "0"));
        written = FileChecksum.of(path, from, length, context::isStopping);
        if (!written.text().equals(counted) || (finished && Files.size(path) > length)) {
            throw refusal(context, "has been altered since the run wrote it");
        }
        if (context.isOnce() && length - from > TAIL_BYTES) {
            written = FileChecksum.of(path, length - TAIL_BYTES, length, context::isStopping);
        }
    }

    private RuntimeException refusal(ConnectorContext context, String complaint) {
        return context.cannotResume(path + " " + complaint, "Put the file back as it was");
    }

    /** Opens the file after the bytes that count as written, and drops the rest. */
    private OutputStream out() throws IOException {
        if (buffer == null) {
            file = new CheckedFile(path, written);
            buffer = new BufferedOutputStream(file, BUFFER_BYTES);
            unsynced = true;
        }
        return buffer;
    }

    @Override
    public void write(T result, long timestamp) throws IOException {
        out().write(encoder.apply(result));
        unflushed = true;
        unsynced = true;
    }

    @Override
    public void flush() throws IOException {
        if (unflushed) {
            unflushed = false;
            out().flush();
        }
    }

    @Override
    public Map<String, String> prepare() throws IOException {
        sync();
        Map<String, String> position = new HashMap<>(Map.of(BYTES, written.text()));
        if (written.from > 0) {
            position.put(CHECKED_FROM, Long.toString(written.from));
        }
        if (finished) {
            position.put(FINISHED, "true");
        }
        return position;
    }

    private void sync() throws IOException {
        if (file != null) {
            unflushed = false;
            out().flush();
            if (unsynced) {
                file.sync();
                unsynced = false;
            }
        }
    }

    /** If nothing has been written yet, this drops what an earlier run left after the position. */
    @Override
    public void commit(Map<String, String> position) throws IOException {
        if (!finished && Files.exists(path)) {
            out();
        }
    }

    @Override
    public void finish() throws IOException {
        out();
        sync();
        finished = true;
    }

    @Override
    public void close() throws IOException {
        CheckedFile open = file;
        try (open) {
            flush();
        }
    }
}
