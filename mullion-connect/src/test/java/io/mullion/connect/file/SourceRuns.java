package io.mullion.connect.file;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one source after another on the same input, as a job would that is stopped or crashes. */
final class SourceRuns implements ConnectorContext, Source.Batch<String>, AutoCloseable {
    final List<String> lines = new ArrayList<>();
    final List<String> bad = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    private final Supplier<Source<String>> sources;
    private @Nullable Source<String> source;
    private Map<String, String> position = Map.of();
    private int stored;
    private boolean once;
    private boolean requested;

    SourceRuns(Supplier<Source<String>> sources) {
        this.sources = sources;
    }

    SourceRuns(FileSource files) {
        this(() -> files.lines(line -> line));
    }

    void start(boolean readsOnce) throws Exception {
        once = readsOnce;
        source = sources.get();
        source.open(this);
    }

    boolean isRunning() {
        return source != null;
    }

    Source.Status poll() throws Exception {
        Source.Status status = Objects.requireNonNull(source).poll(this, Duration.ofMillis(1));
        if (requested) {
            checkpoint();
        }
        return status;
    }

    void pollUntil(int count) throws Exception {
        while (lines.size() < count) {
            poll();
        }
    }

    void catchUp() throws Exception {
        for (int looks = 0; looks < 2; ) {
            Source.Status status = poll();
            looks += status == Source.Status.MORE ? 0 : 1;
            looks += status == Source.Status.END ? 1 : 0;
        }
    }

    void checkpoint() throws Exception {
        position = Map.copyOf(Objects.requireNonNull(source).position());
        stored = lines.size();
        requested = false;
    }

    /** Returns the lines that the run has added. */
    List<String> run(boolean readsOnce) throws Exception {
        int before = lines.size();
        try {
            start(readsOnce);
            catchUp();
            checkpoint();
        } finally {
            close();
        }
        return List.copyOf(lines.subList(before, lines.size()));
    }

    List<String> once() throws Exception {
        return run(true);
    }

    void crash() {
        close();
        lines.subList(stored, lines.size()).clear();
    }

    @Override
    public void close() {
        try {
            if (source != null) {
                source.close();
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        source = null;
    }

    @Override
    public void add(String element, long timestamp) {
        lines.add(element);
    }

    @Override
    public void addBad(Object undecoded, Exception cause) {
        bad.add(undecoded + ": " + cause.getMessage());
    }

    @Override
    public void partition(String name) {
        throw new AssertionError("Files are one sequence");
    }

    @Override
    public void endPartition(String name) {
        partition(name);
    }

    @Override
    public String name() {
        return "in";
    }

    @Override
    public Map<String, String> position() {
        return position;
    }

    @Override
    public Optional<Path> checkpointFolder() {
        return Optional.empty();
    }

    @Override
    public boolean isOnce() {
        return once;
    }

    @Override
    public boolean isStopping() {
        return false;
    }

    @Override
    public void requestCheckpoint() {
        requested = true;
    }

    @Override
    public void log(Level level, String message) {
        (level == Level.WARNING ? warnings : notes).add(message);
    }

    @Override
    public RuntimeException cannotResume(String cause, String cure) {
        return new IllegalStateException(cause + ". " + cure);
    }
}
