package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.io.ByteArrayOutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Puts some bytes where a scanner meets them, between good rows, and holds the two paths against each other. */
final class AmongGoodRows {
    /** Stands for JSON in place of a delimiter. */
    static final char JSON = '{';

    // The bits of the flags.
    static final int PADDED_HEADER = 1;
    static final int NO_TIME = 2;
    static final int MORE_COLUMNS = 4;
    static final int GERMAN = 8;
    static final int PARIS = 16;
    static final int FILTER = 32;
    static final int ORIGINALS = 64;
    static final int STOPS = 128;

    /** The general parser keeps the first 8 KB and 100 objects, and a plain run has at least 16 lines. */
    private static final int GENERAL_BYTES = 8300;

    private static final int GENERAL_OBJECTS = 102;
    private static final int RUN = 20;

    private AmongGoodRows() {}

    /** Returns a line of the cells t, k, note, v and w, as they are. */
    static String row(char delimiter, String... cells) {
        return delimiter == JSON
                ? "{\"t\":%s,\"k\":%s,\"note\":%s,\"v\":%s,\"a\":{\"w\":%s}}".formatted((Object[]) cells)
                : String.join(String.valueOf(delimiter), cells);
    }

    static String[] goodCells(char delimiter) {
        String quote = delimiter == JSON ? "\"" : "";
        return new String[] {quote + "2024-03-31T10:30:00Z" + quote, quote + "a" + quote, quote + "n" + quote, "15", "2"
        };
    }

    static void assertAlike(char delimiter, int flags, byte[] lines) {
        boolean json = delimiter == JSON;
        String header = json
                ? ""
                : (has(flags, PADDED_HEADER) ? "t,k,note,v,\"w\" \n" : "t,k,note,v,w\n").replace(',', delimiter);
        String row = row(delimiter, goodCells(delimiter)) + "\n";
        String first = json ? row.repeat(GENERAL_OBJECTS) : "";
        String filler = row.replaceFirst("n(?!o)", "n".repeat(GENERAL_BYTES));
        var bytes = new ByteArrayOutputStream();
        bytes.writeBytes((header + first + filler + row.repeat(3 * RUN)).getBytes(UTF_8));
        bytes.writeBytes(lines);
        bytes.writeBytes(("\n" + row.repeat(RUN)).getBytes(UTF_8));

        long plain = Twins.assertAlike(spec(delimiter, flags), Map.of("-", bytes.toByteArray()), 1, Integer.MAX_VALUE);
        assertThat(plain).as("rows that took the fast path").isPositive();
    }

    private static boolean has(int flags, int bit) {
        return (flags & bit) != 0;
    }

    static InputSpec spec(char delimiter, int flags) {
        boolean json = delimiter == JSON;
        String w = json ? "a.w" : "w";
        var columns = new Columns(
                has(flags, NO_TIME) ? List.of() : List.of("t"),
                has(flags, MORE_COLUMNS) ? List.of(has(flags, NO_TIME) ? "t" : w, "k") : List.of("k"),
                List.of("v"),
                has(flags, MORE_COLUMNS) ? List.of("note") : List.of(),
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
                has(flags, GERMAN) ? Locale.GERMAN : null,
                false,
                true,
                Dialect.Log.NONE);
        return new InputSpec(
                List.of("-"),
                columns,
                TimeFormat.of(null),
                ZoneId.of(has(flags, PARIS) ? "Europe/Paris" : "UTC"),
                dialect,
                has(flags, FILTER) ? List.of(new Condition("v", ">", "0")) : List.of(),
                RowProgram.NONE,
                has(flags, ORIGINALS),
                has(flags, STOPS) ? null : "bad",
                RulesVersion.V2,
                null);
    }
}
