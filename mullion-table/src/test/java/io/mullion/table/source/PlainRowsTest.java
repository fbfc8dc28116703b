package io.mullion.table.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** The scanners against FastCSV and Jackson. */
class PlainRowsTest {
    @Test
    void rowsMessagesAndCountsAreThoseOfTheGeneralParsers() {
        long plain = 0;
        int inputs = Integer.getInteger("inputs", 300);
        for (int seed = 0; seed < inputs; seed++) {
            var random = new Random(seed);
            var input = new RandomInput(random, seed % 10 == 0 ? 8000 : 1200);
            try {
                plain += Twins.assertAlike(
                        input.spec, input.bytes, 1 + seed % 3, seed % 4 == 0 ? 3000 + seed : Integer.MAX_VALUE);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + e, e);
            }
        }
        assertThat(plain).as("rows that took the fast path").isGreaterThan(400L * inputs);
    }
}
