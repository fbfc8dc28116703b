package io.mullion.table.source;

import io.mullion.connect.ConnectorContext;
import io.mullion.table.input.BadRow;
import io.mullion.table.input.InputNotes;
import io.mullion.table.resume.StopSignal;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Files and pipes, which are one sequence of rows. A resumed run reads them again from the start. */
public final class FileRows implements RowSource {

    /** How long a poll of whole files goes on without a row, as when a filter leaves all out. */
    private static final long LONGEST_POLL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** The JDK allocates a native buffer for each read, and a larger one would be fresh pages each time. */
    private static final int LONGEST_READ = 64 * 1024;

    private final InputSpec spec;
    private final InputStream standardInput;
    private final @Nullable InputFiles prints;
    private final AtomicLong bytesRead = new AtomicLong();
    private final RowFeed feed;
    private final boolean live;

    /** @param stop null unless the run takes checkpoints, for which it reads all files once at the start */
    public FileRows(
            InputSpec spec,
            int threads,
            InputStream standardInput,
            @Nullable StopSignal stop,
            Consumer<BadRow> badRows) {
        this.spec = spec;
        this.standardInput = standardInput;
        this.prints = stop == null ? null : new InputFiles(spec, stop);
        this.live = Double.isNaN(share());
        this.feed = RowFeed.start(spec, this::open, badRows, threads);
    }

    private InputStream open(String file) throws IOException {
        if (file.equals(InputSpec.STANDARD_STREAM)) {
            return standardInput;
        }
        return new FilterInputStream(new FileInputStream(file)) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, Math.min(length, LONGEST_READ));
                bytesRead.addAndGet(Math.max(0, count));
                return count;
            }

            @Override
            public long skip(long length) throws IOException {
                long count = in.skip(length);
                bytesRead.addAndGet(count);
                return count;
            }
        };
    }

    @Override
    public void open(ConnectorContext context) {
        if (!context.position().isEmpty()) {
            Objects.requireNonNull(prints).verify(context);
        }
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) {
        long began = System.nanoTime();
        List<Row> rows;
        do {
            rows = feed.next();
            if (rows == null) {
                return Status.END;
            }
        } while (rows.isEmpty() && !live && System.nanoTime() - began < LONGEST_POLL_NANOS);
        batch.addAll(rows);
        return live && feed.wasSilent() ? Status.CAUGHT_UP : Status.MORE;
    }

    @Override
    public String header() {
        return feed.header();
    }

    @Override
    public InputNotes notes() {
        return feed.notes();
    }

    @Override
    public double share() {
        long total = 0;
        for (String file : spec.files()) {
            if (!Files.isRegularFile(Path.of(file))) {
                return Double.NaN;
            }
            total += Path.of(file).toFile().length();
        }
        return (double) bytesRead.get() / total;
    }

    @Override
    public Map<String, String> position() {
        return Objects.requireNonNull(prints).position();
    }

    @Override
    public @Nullable Map<String, String> positionBeforeBadInput(long rows) {
        return Objects.requireNonNull(prints).positionOfFirstRows(rows);
    }

    @Override
    public void close() {
        feed.close();
    }
}
