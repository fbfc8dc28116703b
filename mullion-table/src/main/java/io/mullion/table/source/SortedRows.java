package io.mullion.table.source;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Columns;
import io.mullion.table.row.Row;
import io.mullion.table.row.RowSpillCodec;
import io.mullion.table.sort.SpillSpace;
import io.mullion.table.sort.SpillingSorter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads all rows of a source, and then gives them in order of time. Its position stays that of the source's start. */
public final class SortedRows implements Source<Row> {
    private static final String COUNT = "sorted-rows";
    private static final int BATCH_ROWS = 1024;
    private static final long BATCH_BYTES = 1 << 20;
    private static final long UNKNOWN = -1;

    /** Hears how far the giving has got. */
    public interface Progress {
        void show(long given, long all);
    }

    private final Source<Row> source;
    private final RowSpillCodec codec;
    private final SpillingSorter<Row> sorter;
    private final Consumer<Row> whenRead;
    private final Progress progress;
    private final boolean copies;
    private final CollectingBatch<Row> polled = new CollectingBatch<>();
    private Map<String, String> start = Map.of();
    private Optional<Path> folder = Optional.empty();
    private @Nullable Supplier<@Nullable Row> sorted;
    private long read;
    private long given;
    private long count = UNKNOWN;

    /** @param copies whether windows may keep a few rows for long, which must then not keep their batches */
    public SortedRows(
            Source<Row> source,
            Columns columns,
            boolean copies,
            SpillSpace space,
            Consumer<Row> whenRead,
            Progress progress) {
        this.copies = copies;
        this.source = source;
        this.codec = new RowSpillCodec(columns);
        this.sorter = new SpillingSorter<>(Row.BY_TIME, codec, space);
        this.whenRead = whenRead;
        this.progress = progress;
    }

    @Override
    public void open(ConnectorContext context) throws Exception {
        source.open(context);
        folder = context.checkpointFolder();
        start = folder.isPresent() ? source.position() : Map.of();
        count = new RunPosition(context.position()).number(COUNT, UNKNOWN);
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) throws Exception {
        if (sorted == null) {
            read(wait);
            return Status.MORE;
        }
        long bytes = 0;
        for (int i = 0; i < BATCH_ROWS && bytes < BATCH_BYTES; i++, given++) {
            Row row = sorted.get();
            if (row == null) {
                return Status.END;
            }
            batch.add(copies ? row.copy() : row);
            bytes += codec.heapBytes(row);
        }
        progress.show(given, read);
        return Status.MORE;
    }

    private void read(Duration wait) throws Exception {
        Status status = source.poll(polled, wait);
        for (Row row : polled.items) {
            whenRead.accept(row);
            sorter.add(row);
        }
        read += polled.items.size();
        polled.items.clear();
        if (status == Status.END) {
            if (count != UNKNOWN && count != read) {
                throw new DataException(
                        "The input gave " + Text.count(count, "row")
                                + " before the checkpoint, but gives "
                                + read + " now. That can happen when a topic is compacted. Delete "
                                + folder.orElseThrow()
                                + " to start again. That replaces the output files, so first move away any that you want to keep.");
            }
            count = read;
            sorted = sorter.drain();
        }
    }

    @Override
    public Map<String, String> position() {
        var position = new RunPosition(start);
        if (count != UNKNOWN) {
            position.put(COUNT, count);
        }
        return position.toMap();
    }

    @Override
    public void close() throws Exception {
        try (sorter) {
            source.close();
        }
    }
}
