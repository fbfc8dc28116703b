package io.mullion.table.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RawRowsTest {
    /** A pipe can run dry in the middle of a JSON object, and the rows before it are then handed over. */
    @Test
    void theNextBatchTakesOverTheRowThatHasBeenBegun() {
        var rows = new RawRows(3);
        rows.firstPosition = 10;
        rows.begin();
        rows.set(1, "whole".toCharArray(), 0, 5);
        rows.end("pipe", 1, "");
        rows.begin();
        rows.set(0, "begun".toCharArray(), 0, 5);
        rows.set(2, new char[0], 0, 0);
        rows.flaws[1] = new RowFlaw(RowFlaw.Kind.VALUE, "a field came twice");

        var next = new RawRows(3);
        rows.continueIn(next);
        next.end("pipe", 2, "");

        assertThat(next.firstPosition).isEqualTo(11);
        assertThat(new String(next.text, next.start(0, 0), next.end(0, 0) - next.start(0, 0)))
                .isEqualTo("begun");
        assertThat(next.start(0, 1)).as("an absent field").isZero();
        assertThat(next.start(0, 2)).as("an empty field").isPositive().isEqualTo(next.end(0, 2));
        assertThat(next.flaws[0]).hasMessage("a field came twice");
    }
}
