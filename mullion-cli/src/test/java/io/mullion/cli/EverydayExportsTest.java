package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The oddities of files that spreadsheets, banks and devices export, each through the whole command. */
class EverydayExportsTest {
    private static final String JULY = "2023-07-01T00:00:00Z,2023-08-01T00:00:00Z,";
    private static final String SEPTEMBER = "2023-09-01T00:00:00Z,2023-10-01T00:00:00Z,";
    private static final String MONTHS = "--time t --window calendar:month --agg sum:v";

    @Test
    void amountsMayHaveACurrencySignAndParenthesesForALoss() {
        String rows = "t,v\n2023-07-01,$20\n2023-07-02,($4.50)\n2023-07-03,-$0.25\n2023-07-04,$1.10\n";

        assertThat(Outcome.piping(rows, MONTHS).rows()).containsExactly(JULY + "16.35");
    }

    @Test
    void aRowThatSpellsOnlyTheUsedColumnsNamesIsNoHeader() {
        String rows = "from,to,note\nfrom,to,x\nto,from,y\n";

        assertThat(Outcome.piping(rows, "--key from --key to --window global --agg count")
                        .rows())
                .containsExactly("from,to,1", "to,from,1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-GB", "en-AU"})
    void aRegionalEnglishLocaleStillReadsMonthsOfThreeLetters(String locale) {
        String rows = "t,v\n04-Jul-23,\"3,000.25\"\n19-Sep-23,\"1,001\"\n";

        assertThat(Outcome.piping(rows, MONTHS + " --time-format dd-MMM-yy --locale " + locale)
                        .rows())
                .containsExactly(JULY + "3000.25", SEPTEMBER + "1001");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"--\"", "#N/A", "\\N"})
    void aMarkForNoValueLosesNoOtherValueOfItsRow(String mark) {
        String rows = "t,v,w\n2023-07-01,1,8\n2023-07-02,2," + mark + "\n2023-07-03,4,2\n";

        assertThat(Outcome.piping(rows, MONTHS + " --agg avg:w").rows()).containsExactly(JULY + "7,5");
    }

    @Test
    void aPatternWithoutADayMeansTheFirstOfTheMonth() {
        assertThat(Outcome.piping(
                                "t,v\n2023-07,5\n2023-09,6\n",
                                "--time t --time-format yyyy-MM --window calendar:day --agg sum:v")
                        .rows())
                .containsExactly(
                        "2023-07-01T00:00:00Z,2023-07-02T00:00:00Z,5", "2023-09-01T00:00:00Z,2023-09-02T00:00:00Z,6");
    }

    @Test
    void underAPatternHour24IsTheNextMidnight() {
        String rows = "t,v\n31/07/2023 23:30,1\n31/08/2023 24:00,2\n";

        assertThat(Outcome.piping(rows, MONTHS + " --time-format", "dd/MM/yyyy HH:mm")
                        .rows())
                .containsExactly(JULY + "1", SEPTEMBER + "2");
    }

    @Test
    void aSpaceInAPatternMatchesANarrowNoBreakSpace() {
        String rows = "t,v\n7/5/2023 8:10\u202fPM,1\n";

        assertThat(Outcome.piping(rows, "--time t --window tumbling:1h --agg sum:v --time-format", "M/d/yyyy h:mm a")
                        .rows())
                .containsExactly("2023-07-05T20:00:00Z,2023-07-05T21:00:00Z,1");
    }

    @Test
    void underAPatternSeptemberMayHaveFourLetters() {
        assertThat(Outcome.piping("t,v\n30 Jul 23,1\n11 Sept 23,2\n", MONTHS + " --time-format", "dd MMM yy")
                        .rows())
                .containsExactly(JULY + "1", SEPTEMBER + "2");
    }

    @Test
    void firstAndLastTellMicrosecondsApart() {
        String rows = """
                t,v
                2023-07-01T10:00:09.500900Z,d
                2023-07-01T10:00:09.500100Z,c
                2023-07-01T10:00:01.004700Z,b
                2023-07-01T10:00:01.004200Z,a
                """;

        assertThat(Outcome.piping(rows, "--time t --window calendar:month --agg first:v --agg last:v")
                        .rows())
                .containsExactly(JULY + "a,d");
    }

    @Test
    void aLoneQuoteBetweenTabsSwallowsNoRows() {
        String rows =
                "t\tpart\tv\n2023-07-01\t\"bolt\t1\n2023-07-02\tnut\t2\n2023-07-03\tpipe 3\"\t4\n2023-07-04\tcap\t8\n";

        Outcome.piping(rows, MONTHS).failsWith(1, "--quote");
        assertThat(Outcome.piping(rows, MONTHS + " --agg count --quote none").rows())
                .containsExactly(JULY + "15,4");
    }

    @Test
    void aFieldBetweenTabsMayStartWithAQuotedWord() {
        String rows = "t\tnote\tv\n2023-07-01\t\"Urgent\" said the caller\t1\n2023-07-02\tplain\t2\n";

        assertThat(Outcome.piping(rows, MONTHS).rows()).containsExactly(JULY + "3");
    }

    @Test
    void aZonesNameMayFollowTheOffset() {
        String rows = """
                t,v
                2023-07-01T21:20:00+09:00[Asia/Tokyo],1
                2023-07-01 12:59:59.9 +0000 UTC,2
                2023-07-01T09:00-04:00[America/Toronto],4
                """;

        assertThat(Outcome.piping(rows, "--time t --window tumbling:1h --agg sum:v")
                        .rows())
                .containsExactly(
                        "2023-07-01T12:00:00Z,2023-07-01T13:00:00Z,3", "2023-07-01T13:00:00Z,2023-07-01T14:00:00Z,4");
    }
}
