package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.io.ByteArrayOutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The scanners against FastCSV and Jackson, on bytes that a fuzzer chooses. The first byte picks the format, the bits of the
 * second pick the flags, and the rest stands between good rows. The slow profile runs it in a JVM of its own.
 */
class ScannerFuzz {
    private static final String DELIMITERS = "{,;\t| ";

    /** The general parser keeps the first 8 KB and 100 objects, and a plain run has at least 16 lines. */
    private static final int GENERAL_BYTES = 8300;

    private static final int GENERAL_OBJECTS = 102;
    private static final int RUN = 20;

    @FuzzTest(maxDuration = "1m")
    void rowsMessagesAndCountsAreThoseOfTheGeneralParsers(byte[] data) {
        if (data == null || data.length < 2) {
            return;
        }
        char delimiter = DELIMITERS.charAt(Math.max(0, DELIMITERS.indexOf(data[0])));
        boolean json = delimiter == '{';
        int flags = data[1];
        String header = json ? "" : (has(flags, 0) ? "t,k,note,v,\"w\" \n" : "t,k,note,v,w\n").replace(',', delimiter);
        String row = json
                ? "{\"t\":\"2024-10-27T02:30:00Z\",\"k\":\"a\",\"note\":\"n\",\"v\":15,\"a\":{\"w\":2}}\n"
                : "2024-10-27T02:30:00Z,a,n,15,2\n".replace(',', delimiter);
        String first = json ? row.repeat(GENERAL_OBJECTS) : "";
        String filler = row.replaceFirst("n(?!o)", "n".repeat(GENERAL_BYTES));
        var bytes = new ByteArrayOutputStream();
        bytes.writeBytes((header + first + filler + row.repeat(3 * RUN)).getBytes(UTF_8));
        bytes.write(data, 2, data.length - 2);
        bytes.writeBytes(("\n" + row.repeat(RUN)).getBytes(UTF_8));

        long plain = Twins.assertAlike(spec(delimiter, flags), Map.of("-", bytes.toByteArray()), 1, Integer.MAX_VALUE);
        assertThat(plain).as("rows that took the fast path").isPositive();
    }

    private static boolean has(int flags, int bit) {
        return (flags >> bit & 1) != 0;
    }

    private static InputSpec spec(char delimiter, int flags) {
        boolean json = delimiter == '{';
        String w = json ? "a.w" : "w";
        var columns = new Columns(
                has(flags, 1) ? List.of() : List.of("t"),
                has(flags, 2) ? List.of(w, "k") : List.of("k"),
                List.of("v"),
                has(flags, 2) ? List.of("note") : List.of(),
                Map.of());
        var dialect = new Dialect(
                null,
                UTF_8,
                json ? null : delimiter,
                null,
                List.of(),
                null,
                List.of(),
                0,
                has(flags, 3) ? Locale.GERMAN : null,
                false,
                true);
        return new InputSpec(
                List.of("-"),
                columns,
                TimeFormat.AUTO,
                ZoneId.of(has(flags, 4) ? "Europe/Paris" : "UTC"),
                dialect,
                has(flags, 5) ? List.of(new Condition("v", ">", "0")) : List.of(),
                has(flags, 6),
                has(flags, 7) ? null : "bad",
                RulesVersion.V2,
                null);
    }
}
