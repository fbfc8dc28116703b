package io.mullion.table.source;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.Arrays;

/**
 * The scanners against FastCSV and Jackson, on bytes that a fuzzer chooses. The first byte picks the format, the bits of the
 * second pick the flags, and the rest stands between good rows. The slow profile runs it in a JVM of its own.
 */
class ScannerFuzz {
    private static final String DELIMITERS = "{,;\t| ";

    @FuzzTest(maxDuration = "1m")
    void rowsMessagesAndCountsAreThoseOfTheGeneralParsers(byte[] data) {
        if (data == null || data.length < 2) {
            return;
        }
        char delimiter = DELIMITERS.charAt(Math.max(0, DELIMITERS.indexOf(data[0])));
        AmongGoodRows.assertAlike(delimiter, data[1], Arrays.copyOfRange(data, 2, data.length));
    }
}
