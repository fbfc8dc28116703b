package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AggregatesTest {
    private static final String ALL =
            "--agg count --agg sum:v --agg min:v --agg max:v --agg avg:v --agg stddev:v --agg first:v --agg last:v";

    private static String over(String aggregates, String... values) {
        return Outcome.piping("k,v\na," + String.join("\na,", values), "--window global " + aggregates)
                .rows()
                .get(0);
    }

    @Test
    void missingValuesAreSkippedButTheirRowsAreCounted() {
        assertThat(over(ALL, "NA", "3", "", "1", "n/a", "5", "NaN", "null")).isEqualTo("8,9,1,5,3,2,3,5");
        assertThat(over(ALL, "NA", "N/A", "NULL")).isEqualTo("3,,,,,,,");
    }

    @Test
    void oneValueHasNoSampleDeviation() {
        assertThat(over(ALL, "2.50")).isEqualTo("1,2.5,2.5,2.5,2.5,,2.50,2.50");
    }

    @Test
    void sumsAreExact() {
        assertThat(over("--agg sum:v", "0.1", "0.2")).isEqualTo("0.3");
        assertThat(over("--agg sum:v", "9223372036854775807", "1")).isEqualTo("9223372036854775808");
        assertThat(over("--agg sum:v", "1e30", "1e-3", "-1E+30")).isEqualTo("0.001");
    }

    @Test
    void meanAndDeviationHaveSixteenDigitsAndSurviveALargeOffset() {
        assertThat(over("--agg avg:v --agg stddev:v", "0", "0", "2")).isEqualTo("0.6666666666666667,1.154700538379252");
        assertThat(over("--agg avg:v --agg stddev:v", "100000000000000001", "100000000000000002", "100000000000000003"))
                .isEqualTo("100000000000000002,1");
    }

    @Test
    void firstAndLastGoByTimeThenByPosition() {
        String rows = "t,v\n2024-01-02,c\n2024-01-01,a\n2024-01-02,d\n2024-01-01,b\n";
        assertThat(Outcome.piping(rows, "--time t --window global --agg first:v --agg last:v")
                        .rows())
                .containsExactly("a,d");
    }

    @Test
    void keysAreNeverMissingAndNeverRunTogether() {
        assertThat(Outcome.piping(
                                "a,b,v\nNA,,1\n,NA,1\nN,A,1\n,,1\nNA,,1\n",
                                "--key a --key b --window global --agg count")
                        .rows())
                .containsExactly(",,1", ",NA,1", "N,A,1", "NA,,2");
    }
}
