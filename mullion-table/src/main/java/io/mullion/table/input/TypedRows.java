package io.mullion.table.input;

import io.mullion.table.error.Text;
import io.mullion.table.spec.InputSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.DoubleConsumer;

/**
 * Gives the rows of a {@link TypedFile} to a builder, in order, while workers decode the row groups ahead. Where slices
 * end depends on the file alone, so the number of threads changes nothing.
 */
public final class TypedRows {
    /** More would only fill the heap, since one thread takes all their rows. */
    private static final int MOST_GROUPS_AHEAD = 8;

    private static final long MOST_BYTES_AHEAD =
            Math.min(160 << 20, Runtime.getRuntime().maxMemory() / 4);

    private final InputSpec spec;
    private final WorkerPool workers;
    private final RowBuilder builder;
    private final Runnable handOver;

    private String source = "";
    private long rowsGiven;

    /** @param handOver takes the rows that the builder has */
    public TypedRows(InputSpec spec, WorkerPool workers, RowBuilder builder, Runnable handOver) {
        this.spec = spec;
        this.workers = workers;
        this.builder = builder;
        this.handOver = handOver;
    }

    /** Reads the whole file, and tells now and then what share of it is done. */
    public void read(String name, TypedFile file, DoubleConsumer progress) {
        source = name;
        rowsGiven = 0;
        List<Integer> columns = bind(file.names());
        Queue<RowGroupTask> tasks = new ArrayDeque<>();
        long groupsAtOnce = groupsAtOnce(file, columns);
        // Even without rows, a column that cannot be read is refused.
        do {
            tasks.add(new RowGroupTask(file.sliceReader(columns), spec, workers));
        } while (tasks.size() < groupsAtOnce);
        builder.startTypedInput(tasks.element().slice.times != null);
        int started = 0;
        for (RowGroupTask task : tasks) {
            if (started < file.rowGroups()) {
                task.start(started++);
            }
        }
        for (int ended = 0; ended < file.rowGroups(); ) {
            RowGroupTask task = tasks.element();
            RowGroupTask.Stretch stretch = task.take();
            if (stretch.endsGroup()) {
                ended++;
                tasks.add(tasks.remove());
                if (started < file.rowGroups()) {
                    task.start(started++);
                }
            }
            give(stretch, task.slice);
            progress.accept((double) rowsGiven / Math.max(1, file.rows()));
        }
    }

    /** The first row group stands for all, since writers make them alike. */
    private long groupsAtOnce(TypedFile file, List<Integer> columns) {
        if (file.rowGroups() < 2 || workers.threads < 2) {
            return 1;
        }
        long fitting = MOST_BYTES_AHEAD / (file.readerBytes(0, columns) + RowGroupTask.stretchBytes(workers));
        return Math.min(Math.min(fitting, file.rowGroups()), Math.min(workers.threads, MOST_GROUPS_AHEAD));
    }

    private List<Integer> bind(List<String> names) {
        var columns = new ColumnNames(names);
        List<Integer> places = new ArrayList<>();
        for (Field field : builder.fields()) {
            List<Integer> found = columns.indexesOf(field);
            if (found.isEmpty()) {
                throw field.unknown(
                        source + " has no column " + Text.quote(field.name) + ". Its columns are " + Text.list(names)
                                + ".",
                        names,
                        "");
            }
            places.add(found.get(0));
        }
        columns.bind(builder.fields(), source, source);
        return places;
    }

    private void give(RowGroupTask.Stretch stretch, TypedSlice slice) {
        for (RowGroupTask.Piece piece : stretch.pieces()) {
            for (TypedSlice.TextRow row : piece.rows()) {
                give(row, slice);
            }
            PlainRun plain = piece.plain();
            if (plain != null) {
                rowsGiven += plain.lines;
                builder.addPlain(source, plain);
                handOver.run();
            }
        }
        if (stretch.failure() != null) {
            throw stretch.failure();
        }
    }

    private void give(TypedSlice.TextRow row, TypedSlice slice) {
        builder.begin();
        for (Field field : builder.fields()) {
            String cell = row.cells().get(field.index);
            if (cell != null) {
                builder.setJson(field, cell.toCharArray(), 0, cell.length(), slice.columns[field.index].holdsNumbers());
            }
        }
        if (row.flaw() != null) {
            builder.refuse(row.flaw());
        }
        builder.build(source, ++rowsGiven, row.original());
        if (builder.isFull()) {
            handOver.run();
        }
    }
}
