package io.mullion.cli.explain;

import io.mullion.table.row.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds the rows of one sequence whose time jumps ahead: far beyond all before them, and far beyond most that follow. A
 * gap, after which the rows go on from the new time, is no jump. Far is a minute, or many times the spread of the rows
 * around, if that is more.
 */
final class JumpDetector {
    /**
     * @param ahead how far it is ahead of the newest believable row before it, or of the usual row after it
     * @param far a distance that it passes and the rows around it do not
     * @param inARow how many rows have jumped one after the other, up to this one
     */
    record Jump(Row row, long ahead, long far, long inARow) {}

    private static final int AROUND = 32;
    private static final long LEAST_MILLIS = 60_000;
    private static final int SPREADS = 20;

    private final Consumer<Jump> found;
    private final Deque<Row> before = new ArrayDeque<>();
    private final Deque<Row> after = new ArrayDeque<>();
    private long newest = Long.MIN_VALUE;
    private long inARow;

    JumpDetector(Consumer<Jump> found) {
        this.found = found;
    }

    void add(Row row) {
        after.add(row);
        if (after.size() > AROUND) {
            judge(after.remove());
        }
    }

    void end() {
        while (!after.isEmpty()) {
            judge(after.remove());
        }
    }

    private void judge(Row row) {
        if (row.time() - LEAST_MILLIS > newest && before.size() + after.size() > 1) {
            long[] next = times(after.stream());
            long ahead = row.time() - Math.max(newest, next.length == 0 ? newest : next[(next.length - 1) / 2]);
            if (ahead > LEAST_MILLIS) {
                long[] around = times(Stream.concat(before.stream(), after.stream()));
                int quarter = around.length / 4;
                long far = Math.max(LEAST_MILLIS, SPREADS * (around[around.length - 1 - quarter] - around[quarter]));
                if (ahead > far) {
                    found.accept(new Jump(row, ahead, far, ++inARow));
                    return;
                }
            }
        }
        inARow = 0;
        newest = Math.max(newest, row.time());
        before.add(row);
        if (before.size() > AROUND) {
            before.remove();
        }
    }

    private static long[] times(Stream<Row> rows) {
        return rows.mapToLong(Row::time).sorted().toArray();
    }
}
