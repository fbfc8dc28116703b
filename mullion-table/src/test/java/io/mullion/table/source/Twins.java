package io.mullion.table.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.error.DataException;
import io.mullion.table.error.UsageException;
import io.mullion.table.input.WorkerPool;
import io.mullion.table.row.Columns;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Reads some bytes with the fast path and without, and expects the very same. */
final class Twins {
    private Twins() {}

    /** Everything that a reading gives, and how many of its rows came by the fast path. */
    record Reading(List<String> events, long plainRows) {}

    /** Returns how many rows the fast path took. */
    static long assertAlike(InputSpec spec, Map<String, byte[]> files, int threads, int piece) {
        Reading expected = read(spec, files, WorkerPool.NONE, piece);
        Reading actual = read(spec, files, threads, piece);
        int at = Arrays.mismatch(expected.events.toArray(), actual.events.toArray());
        if (at >= 0) {
            assertThat(actual.events.subList(at, Math.min(at + 2, actual.events.size())))
                    .as("event %d of %s", at, spec)
                    .isEqualTo(expected.events.subList(at, Math.min(at + 2, expected.events.size())));
        }
        assertThat(expected.plainRows).isZero();
        return actual.plainRows;
    }

    /** @param piece the most that is there at once, as in a pipe */
    static Reading read(InputSpec spec, Map<String, byte[]> files, int threads, int piece) {
        List<String> rows = new ArrayList<>();
        List<String> others = new ArrayList<>();
        long plain = 0;
        InputOpener opener = file -> new ByteArrayInputStream(files.get(file)) {
            @Override
            public synchronized int available() {
                return pos % piece == 0 ? 0 : super.available();
            }

            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, piece - pos % piece));
            }
        };
        try (RowFeed feed = RowFeed.start(spec, opener, bad -> others.add(bad.toString()), threads)) {
            for (List<Row> batch = feed.next(); batch != null; batch = feed.next()) {
                plain += batch instanceof ArrayList ? 0 : batch.size();
                batch.forEach(row -> rows.add(describe(row, spec.columns())));
            }
            others.add(feed.notes().toString());
        } catch (DataException | UsageException e) {
            others.add(e.getMessage());
        }
        rows.addAll(others);
        return new Reading(rows, plain);
    }

    private static String describe(Row row, Columns columns) {
        List<Object> parts = new ArrayList<>(List.of(row.position(), row.time(), row.picos(), row.original()));
        for (int i = 0; i < row.key().size(); i++) {
            parts.add("<" + row.key().part(i) + ">");
        }
        for (int i = 0; i < columns.numbers().size(); i++) {
            parts.add(row.number(i) == null ? null : row.number(i).toBigDecimal());
        }
        for (int i = 0; i < columns.texts().size(); i++) {
            parts.add(row.text(i) == null ? null : "<" + row.text(i) + ">");
        }
        return parts.toString();
    }
}
