package io.mullion.cli.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One result as the page has it: the text of each value, and the firing that says why it was written. */
final class KeptResult {
    final ReportedFiring firing;

    /** Its place among the results of its key, from 1. */
    final long number;

    private final @Nullable String[] texts;
    private final double[] values;

    /** @param values the texts as numbers. A value is not finite if it is missing, is text or is beyond a double */
    KeptResult(ReportedFiring firing, long number, @Nullable String[] texts, double[] values) {
        this.firing = firing;
        this.number = number;
        this.texts = texts;
        this.values = values;
    }

    int columns() {
        return values.length;
    }

    double value(int column) {
        return values[column];
    }

    /** Returns an estimate, which counts the firing as if no other result shared it. */
    int heapBytes() {
        int bytes = 70 + firing.heapBytes();
        for (String text : texts) {
            bytes += 12 + (text == null ? 0 : 44 + 2 * text.length());
        }
        return bytes;
    }

    /** Returns an upper bound for the bytes that {@link #cells} take in the page. */
    int pageBytes() {
        int bytes = 4 + Json.length(firing.resultsBefore) + Json.length(number);
        for (String text : texts) {
            bytes += 1 + Json.length(text);
        }
        return bytes;
    }

    List<?> cells() {
        List<@Nullable Object> cells = new ArrayList<>(List.of(firing.resultsBefore, number));
        Collections.addAll(cells, texts);
        return cells;
    }
}
