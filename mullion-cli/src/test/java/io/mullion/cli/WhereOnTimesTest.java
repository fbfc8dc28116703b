package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conditions whose value is a time of day or a period. Each row's value is a power of two, so a sum names the rows. */
class WhereOnTimesTest {
    private static final String SUM = "--window global --agg sum:v --where";

    @ParameterizedTest
    @CsvSource({"T<12:00, 3", "T>=9:30, 15", "T<=16:00, 7", "T=09:30, 1", "T>10:40:00.5, 12", "D=2024-01, 7"})
    void aTimeOfDayIsComparedAsOne(String condition, String sum) {
        String rows = "D,T,v\n1/1/2024,9:30 AM,1\n2/1/2024,10:40 AM,2\n31/1/2024,4:00 PM,4\n1/2/2024,11:30 PM,8\n";

        assertThat(Outcome.piping(
                                rows,
                                "--time D --time T --zone Asia/Tokyo " + SUM,
                                condition,
                                "--time-format",
                                "d/M/yyyy h:mm a")
                        .rows())
                .containsExactly(sum);
    }

    @ParameterizedTest
    @CsvSource({
        "t=2024-01, 3",
        "t<=2024-01, 3",
        "t>2024-01, 12",
        "t!=2024-01, 12",
        "t=Feb 2024, 4",
        "t=2024-W03, 2",
        "t<=2024-01-15, 1"
    })
    void aPeriodStandsForAllItsTimes(String condition, String sum) {
        String rows = "t,v\n2024-01-01,1\n2024-01-15 08:00,2\n2024-02-29 23:59,4\n2024-04-01,8\n";

        assertThat(Outcome.piping(rows, "--time t " + SUM, condition).rows()).containsExactly(sum);
    }
}
