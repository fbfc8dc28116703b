package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.row.Columns;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A row is passed on before the reader asks a pipe for anything beyond it. */
class PipedRowsTest {

    /** Each piece between bars is one write, which completes one row. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "v\n1\n|2\n|3\n",
                "k,v\r\na,1\r\n|b,\"2\"\r\n|\"c\nd\",3\r\n",
                "k,v\ra,1\r|b,2\r",
                "k, v\na, 1\n|b, \"2\"\n|c, \"\"\n|d,\n",
                "k, v\r\na, 1\r\n|b, \"2\"\r\n",
                "Title\n\nk;v\na;1\n|b;2\n",
                "# \"open\nsep=;\nk;v\na;1\n|b;2\n",
                "k,v\na\n|b,2\n",
                "k\tv\r\na\t1\r\n|\"b\"\t2\r\n|c\t3\r\n",
                "k\tv\na\t1\n|\"b\" c\t2\n|\"d\t3\n",
                "{\"v\":1}\n|{\"v\":2}|\n{\"v\":3}\r\n",
                "[{\"v\":1}|,{\"v\":2}|,\n{\"v\":3}]"
            })
    void noRowWaitsForTheNext(String writes) {
        for (String badRows : new String[] {null, "bad"}) {
            List<String> pieces = List.of(writes.split("\\|"));
            var passed = new AtomicInteger();
            var passedAtEachWait = new ArrayList<Integer>();
            var pipe = new InputStream() {
                private InputStream piece = InputStream.nullInputStream();

                @Override
                public int read() {
                    throw new UnsupportedOperationException();
                }

                @Override
                public int read(byte[] buffer, int offset, int length) throws IOException {
                    int next = passedAtEachWait.size();
                    if (piece.available() == 0 && next <= pieces.size()) {
                        passedAtEachWait.add(passed.get());
                        piece = new ByteArrayInputStream(
                                (next < pieces.size() ? pieces.get(next) : "").getBytes(UTF_8));
                    }
                    return piece.read(buffer, offset, length);
                }
            };
            var spec = new InputSpec(
                    List.of("-"),
                    new Columns(List.of(), List.of(), List.of("v"), List.of(), Map.of()),
                    TimeFormat.of(null),
                    ZoneOffset.UTC,
                    new Dialect(
                            null,
                            UTF_8,
                            null,
                            null,
                            List.of(),
                            null,
                            List.of(),
                            0,
                            null,
                            false,
                            false,
                            Dialect.Log.NONE),
                    List.of(),
                    RowProgram.NONE,
                    false,
                    badRows,
                    RulesVersion.V2,
                    null);

            new InputReader(spec, file -> pipe, rows -> passed.addAndGet(rows.size)).readAll();

            assertThat(passedAtEachWait)
                    .isEqualTo(IntStream.rangeClosed(0, pieces.size()).boxed().toList());
        }
    }
}
