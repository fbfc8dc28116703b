package io.mullion.table.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import io.mullion.table.row.ColumnBatch;
import io.mullion.table.row.Columns;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.sort.SpillSpace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortedRowsTest {
    private static final Columns COLUMNS = new Columns(List.of("t"), List.of("k"), List.of(), List.of("s"), Map.of());

    @Test
    void aPollGivesFewLongRows(@TempDir Path folder) throws Exception {
        var rows = new ColumnBatch(COLUMNS, 50);
        String text = "x".repeat(200_000);
        Source<Row> backwards = new Source<>() {
            @Override
            public void open(ConnectorContext context) {}

            @Override
            public Map<String, String> position() {
                return Map.of();
            }

            @Override
            public Source.Status poll(Source.Batch<Row> batch, Duration wait) {
                for (int row = 0; row < 50; row++) {
                    rows.setTime(row, 49 - row, 0);
                    rows.keys.set(row, new Key("k"));
                    rows.texts[0].set(row, text);
                    rows.endRows(1);
                    batch.add(rows.row(row));
                }
                return Source.Status.END;
            }
        };
        var sorted = new SortedRows(
                backwards, COLUMNS, false, new SpillSpace(4 << 20, folder), row -> {}, (given, all) -> {});

        List<Long> times = new ArrayList<>();
        for (boolean more = true; more; ) {
            var polled = new CollectingBatch<Row>();
            more = sorted.poll(polled, Duration.ZERO) != Source.Status.END;
            assertThat(polled.items.size()).isLessThanOrEqualTo(5);
            polled.items.forEach(row -> times.add(row.time()));
        }
        sorted.close();

        assertThat(times).isEqualTo(LongStream.range(0, 50).boxed().toList());
    }
}
