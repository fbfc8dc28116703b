package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.input.RowProcessor;
import io.mullion.table.row.Columns;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.io.ByteArrayInputStream;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What has been read and not yet passed on takes memory, which must not grow with the number of cores. */
class ReadAheadTest {
    private static final String ROW = "1," + "x".repeat(97) + "\n";
    private static final int ROWS = 160_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16, 256})
    void staysWithinAFewMegabytes(int threads) {
        byte[] text = ("v,note\n" + ROW.repeat(ROWS)).getBytes(UTF_8);
        var file = new ByteArrayInputStream(text);
        var spec = new InputSpec(
                List.of("-"),
                new Columns(List.of(), List.of(), List.of("v"), List.of(), Map.of()),
                TimeFormat.of(null),
                ZoneOffset.UTC,
                new Dialect(
                        null, UTF_8, null, null, List.of(), null, List.of(), 0, null, false, false, Dialect.Log.NONE),
                List.of(),
                RowProgram.NONE,
                false,
                null,
                RulesVersion.V2,
                null);
        var processor = new RowProcessor(spec, bad -> {}, "line");
        var passed = new AtomicLong();
        var mostAhead = new AtomicLong();

        try (var workers = processor.newWorkers(spec, threads)) {
            new InputReader(
                            spec,
                            name -> file,
                            rows -> {
                                long ahead = text.length - file.available() - passed.get() * ROW.length();
                                mostAhead.accumulateAndGet(ahead, Math::max);
                                passed.addAndGet(rows.size
                                        + (rows.plain == null
                                                ? 0
                                                : processor
                                                        .takePlain(rows, rows.plain)
                                                        .size()));
                            },
                            workers)
                    .readAll();
        }

        assertThat(passed).hasValue(ROWS);
        assertThat(mostAhead).hasValueLessThan(5 << 20);
    }
}
