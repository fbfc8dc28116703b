package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    /** A result is written as its key, its text and its timer, one character each. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            ax1 by2,         by2 ax1,         true,  true
            ax1 ay1,         ay1 ax1,         true,  false
            ax1 ay2,         ay2 ax1,         false, false
            ax1 ay2,         ax7 ay7,         true,  true
            ax1 bz2 ay1,     ay1 ax1 bz2,     true,  false
            ax1 az2 ay1,     ay1 az2 ax1,     false, false
            ax1 ay2 az2,     ax1 az2 ay2,     true,  false
            ax1 ax1 ay1,     ax1 ay1 ay1,     false, false
            ax1,             ax1 ax1,         false, false
            ax1 ay1,         ax1,             false, false
            ax1,             ax1 bx1,         false, false
            """)
    void orderIsFreeOnlyBetweenKeysAndWithinARun(String expected, String actual, boolean agree, boolean agreeExactly) {
        assertThat(agree(expected, actual, false)).isEqualTo(agree);
        assertThat(agree(expected, actual, true)).isEqualTo(agreeExactly);
    }

    private static boolean agree(String expected, String actual, boolean exactOrder) {
        return Comparison.firstDifference(giving(expected, exactOrder), giving(actual, exactOrder))
                .isEmpty();
    }

    private static Scenario giving(String results, boolean exactOrder) {
        List<FiringResult> out = Arrays.stream(results.split(" "))
                .map(r -> new FiringResult(
                        r.substring(0, 1), null, 0, r.substring(1, 2), Long.valueOf(r.substring(2)), null))
                .toList();
        var function = new FunctionSpec(null, null, FunctionSpec.Kind.APPLY, false, null);
        List<Step> steps = List.of(Step.watermark(9).answered(out, List.of(), null));
        return new Scenario(
                "",
                new AssignerSpec.Global(false),
                null,
                null,
                null,
                0,
                null,
                false,
                function,
                null,
                exactOrder,
                steps);
    }
}
