package io.mullion.cli.source;

import io.mullion.cli.input.BadRow;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.input.RowFeed;
import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.resume.StopSignal;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.RunSpec;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Files and pipes, which are one sequence of rows. A resumed run reads them again from the start. */
public final class FileSource implements RowSource {

    private final RunSpec spec;
    private final InputStream standardInput;
    private final @Nullable InputFiles prints;
    private final AtomicLong bytesRead = new AtomicLong();
    private final RowFeed feed;

    public FileSource(RunSpec spec, InputStream standardInput, StopSignal stop, Consumer<BadRow> badRows) {
        this.spec = spec;
        this.standardInput = standardInput;
        this.prints = spec.durability().checkpointDir() == null ? null : new InputFiles(spec.input(), stop);
        this.feed = RowFeed.start(spec.input(), this::open, badRows);
    }

    private InputStream open(String file) throws IOException {
        if (file.equals(RunSpec.STANDARD_STREAM)) {
            return standardInput;
        }
        List<String> files = spec.input().files();
        if (spec.source().follow() && file.equals(files.get(files.size() - 1)) && Files.isRegularFile(Path.of(file))) {
            return new Tail(Path.of(file), spec.input().dialect().encoding());
        }
        return new FilterInputStream(new FileInputStream(file)) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, length);
                bytesRead.addAndGet(Math.max(0, count));
                return count;
            }
        };
    }

    @Override
    public @Nullable List<Row> next() {
        return feed.next();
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
        for (String file : spec.input().files()) {
            if (spec.source().follow() || !Files.isRegularFile(Path.of(file))) {
                return Double.NaN;
            }
            total += Path.of(file).toFile().length();
        }
        return (double) bytesRead.get() / total;
    }

    @Override
    public EventTime eventTime(Supplier<Watermarks> rules) {
        return new OneSequence(rules.get(), Double.isNaN(share()) ? feed::takeSilence : () -> 0);
    }

    @Override
    public void save(RunPosition position) {
        Objects.requireNonNull(prints).save(position);
    }

    @Override
    public long version() {
        return 0;
    }

    @Override
    public boolean saveBeforeBadInput(long rows, RunPosition position) {
        return Objects.requireNonNull(prints).saveFirstRows(rows, position);
    }

    @Override
    public long resume(long rows, RunPosition position) {
        Objects.requireNonNull(prints).verify(rows, position);
        return rows;
    }

    @Override
    public void close() {
        feed.close();
    }
}
