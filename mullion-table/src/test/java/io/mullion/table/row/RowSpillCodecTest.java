package io.mullion.table.row;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.value.Decimal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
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

    @Test
    void aRowDoesNotKeepTheLongTextsOfEarlierOnes() throws IOException {
        var codec = new RowSpillCodec(new Columns(List.of("t"), List.of("k"), List.of(), List.of("s"), Map.of()));
        var bytes = new ByteArrayOutputStream();
        for (int i = 0; i < 20; i++) {
            String[] texts = {"x".repeat(100_000)};
            codec.write(new CopiedRow(i, i, 0, new Key("k"), new Decimal[0], texts, ""), new DataOutputStream(bytes));
        }
        var in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        var first = new WeakReference<>(codec.read(in).text(0));
        Row last = codec.read(in);
        while (in.available() > 0) {
            last = codec.read(in);
        }

        System.gc();
        assertThat(first.refersTo(null)).isTrue();
        assertThat(last.text(0)).hasSize(100_000);
    }
}
