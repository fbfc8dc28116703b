package io.mullion.table.row;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.value.Decimal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowSpillCodecTest {
    /** There are more keys than get numbers. */
    @Test
    void rowsComeBackAsTheyWere() throws IOException {
        var random = new Random(1);
        Decimal[] numbers = {null, Decimal.of(-125, 2), Decimal.parse("1e30")};
        String[] texts = {null, "", "é"};
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            rows.add(new CopiedRow(
                    random.nextLong(),
                    random.nextLong(),
                    random.nextInt(2) * random.nextInt(1_000_000_000),
                    new Key("k".repeat(1000), "" + random.nextInt(4000)),
                    new Decimal[] {numbers[random.nextInt(3)]},
                    new String[] {texts[random.nextInt(3)]},
                    ""));
        }
        var codec =
                new RowSpillCodec(new Columns(List.of("t"), List.of("a", "b"), List.of("n"), List.of("s"), Map.of()));
        var bytes = new ByteArrayOutputStream();
        for (Row row : rows) {
            codec.write(row, new DataOutputStream(bytes));
        }
        var in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        List<Row> read = new ArrayList<>();
        while (in.available() > 0) {
            read.add(codec.read(in));
        }
        assertThat(read.stream().map(RowSpillCodecTest::describe).toList())
                .isEqualTo(rows.stream().map(RowSpillCodecTest::describe).toList());
    }

    private static List<Object> describe(Row row) {
        return Arrays.asList(
                row.position(),
                row.time(),
                row.picos(),
                row.key(),
                row.number(0) == null ? null : row.number(0).toBigDecimal(),
                row.text(0));
    }
}
