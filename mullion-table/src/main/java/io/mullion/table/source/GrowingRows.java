package io.mullion.table.source;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import io.mullion.connect.Source;
import io.mullion.connect.file.FileBlock;
import io.mullion.connect.file.FileSource;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.input.BadRow;
import io.mullion.table.input.InputNotes;
import io.mullion.table.resume.PartContext;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Files that are followed, or read on by one run after another. A resumed run goes on where the last one was. */
public final class GrowingRows implements RowSource {
    private static final String FILES = "files";
    private static final String LOSSES = "losses";
    private static final String LAST_LOSS = "last-loss";

    /** The pipes, and the files among them, that are read to their end; and then all that grows. */
    private final Deque<Source<FileBlock>> sources = new ArrayDeque<>();

    private final CollectingBatch<FileBlock> blocks = new CollectingBatch<>();
    private final BlockRows rows;
    private long losses;
    private String lastLoss = "";

    /** Bad input, kept until the rows before it have been taken. */
    private @Nullable RuntimeException failure;

    /** @param excluded the files that a folder or a glob does not stand for */
    public GrowingRows(
            InputSpec spec,
            int threads,
            InputStream standardInput,
            Predicate<Path> excluded,
            Consumer<BadRow> badRows) {
        this.rows = new BlockRows(spec, threads, badRows);
        List<String> inputs = spec.files();
        int growing = inputs.size();
        while (growing > 0 && !isPipe(inputs.get(growing - 1))) {
            growing--;
        }
        List<FileSource> parts = new ArrayList<>();
        for (String input : inputs.subList(0, growing)) {
            parts.add(
                    input.equals(InputSpec.STANDARD_STREAM)
                            ? FileSource.of(standardInput, "standard input")
                            : FileSource.of(List.of(input)));
        }
        parts.add(FileSource.of(inputs.subList(growing, inputs.size())).follow());
        parts.forEach(part -> sources.add(
                part.withCharset(spec.dialect().encoding()).excluding(excluded).blocks()));
    }

    /** Tells whether an input can be read only once. */
    public static boolean isPipe(String input) {
        var file = new File(input);
        return input.equals(InputSpec.STANDARD_STREAM) || (file.exists() && !file.isFile() && !file.isDirectory());
    }

    @Override
    public void open(ConnectorContext context) {
        var position = new RunPosition(context.position());
        if (!context.position().isEmpty()) {
            rows.resume(position);
            losses = position.number(LOSSES);
            lastLoss = position.text(LAST_LOSS);
        }
        var part = new PartContext(context, FILES, "", this::count);
        for (Source<FileBlock> source : sources) {
            call(() -> {
                source.open(part);
                return source;
            });
        }
    }

    /** The library's source warns only of losses. */
    private void count(String warning) {
        losses++;
        lastLoss = warning;
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) {
        requireNoFailure();
        Status status = call(() -> sources.getFirst().poll(blocks, wait));
        try {
            blocks.items.forEach(block -> rows.parse(block, batch));
        } catch (DataException | UsageException e) {
            failure = e;
            return Status.MORE;
        } finally {
            blocks.items.clear();
        }
        if (status == Status.END && sources.size() > 1) {
            closeFirst();
            rows.forgetFiles();
            return Status.MORE;
        }
        return status;
    }

    private void requireNoFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    /** After bad input there is none, since the rest of its block would be passed over. */
    @Override
    public Map<String, String> position() {
        requireNoFailure();
        var position = new RunPosition();
        position.putPart(FILES, call(sources.getFirst()::position));
        rows.save(position);
        position.put(LOSSES, losses);
        position.put(LAST_LOSS, lastLoss);
        return position.toMap();
    }

    @Override
    public String header() {
        return rows.header();
    }

    @Override
    public InputNotes notes() {
        String earlier = losses > 1
                ? " This comes after " + Text.count(losses - 1, "earlier warning") + " about lost input."
                : "";
        return rows.notes(losses == 0 ? List.of() : List.of(lastLoss + earlier));
    }

    @Override
    public double share() {
        return Double.NaN;
    }

    private void closeFirst() {
        Source<FileBlock> source = sources.removeFirst();
        call(() -> {
            source.close();
            return source;
        });
    }

    @Override
    public void close() {
        rows.close();
        while (!sources.isEmpty()) {
            closeFirst();
        }
    }

    private static <V> V call(Callable<V> step) {
        try {
            return step.call();
        } catch (ConnectorException e) {
            throw new DataException(String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            String file =
                    e instanceof FileSystemException named && named.getFile() != null ? named.getFile() : "the input";
            throw new DataException("Cannot read " + file + ": " + Text.reason(e) + ".", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for input");
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
