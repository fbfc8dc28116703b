package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a column of numbers may hold besides: marks for a missing value, and amounts. */
class NumberColumnsTest {
    private static final String SUM = "--window global --agg count --agg sum:v";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"#N/A", "#n/a", "\\N", "-", " -- "})
    void signsAreMissingOnlyAmongNumbers(String mark) {
        String text = "v,w\n-1,a\n%s,%1$s\n3,b\n".formatted(mark);
        var outcome = Outcome.piping(text, SUM + " --agg distinct:w");
        assertThat(outcome.rows()).containsExactly("3,2,3");
        assertThat(outcome.err()).contains("Missing: 1 value of \"v\".");
        assertThat(Outcome.piping(text, SUM + " --where v<5").rows()).containsExactly("2,2");
        assertThat(Outcome.piping(text, SUM + " --where v!=3").rows()).containsExactly("2,-1");
        Outcome.piping(text, SUM + " --missing NA").failsWith(1, "line 3", "is not a number");
    }

    @Test
    void statedMarksReplaceTheUsualOnesAndLeaveKeysAlone() {
        String text = "k,land,v\n-999,NA,1\n-999,?,-999\n-999,,--\n-999,DE,2\n";
        String flags = SUM + " --key k --agg first:land --agg distinct:land --missing -999 --missing ? --missing --";
        Outcome.piping(text, "--missing " + flags).failsWith(2, "--missing needs a text");
        var outcome = Outcome.piping(text, flags + " --where k=-999");
        assertThat(outcome.rows()).containsExactly("-999,4,3,NA,2");
        assertThat(outcome.err()).contains("Missing: 2 values of \"v\", 2 values of \"land\".");
        assertThat(Outcome.piping(text, flags + " --where v<2").rows()).containsExactly("-999,1,1,NA,1");
        assertThat(Outcome.piping(text, "--window global --agg distinct:land --missing", "")
                        .rows())
                .containsExactly("3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $3.20          |       | 3.2
            -$1.05         |       | -1.05
            $-1.05         |       | -1.05
            +£.5           |       | 0.5
            ($2.00)        |       | -2
            $ (2.00)       |       | -2
            (2)            |       | -2
            \u22127 €      |       | -7
            US$7           |       | 7
            7 USD          |       | 7
            ($1,234.50)    | en    | -1234.5
            1.234,5\u00A0€ | de    | 1234.5
            (1 234,5 €)    | fr    | -1234.5
            R$ 1.234       | pt-BR | 1234
            CHF 1'234.50   | de-CH | 1234.5
            """)
    void anAmountIsItsNumber(String amount, String locale, String number) {
        String flags = SUM + (locale == null ? "" : " --locale " + locale);
        for (String form : new String[] {"k,v\na,\"%s\"\nb,0\n", "{\"v\":\"%s\"}{\"v\":0}"}) {
            String text = form.formatted(amount);
            assertThat(Outcome.piping(text, flags).rows()).containsExactly("2," + number);
            assertThat(Outcome.piping(text, flags + " --where v=" + number).rows())
                    .containsExactly("1," + number);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$", "(-2)", "-(2)", "--$2", "($2", "$2€", "$2k", "$2M", "2 KGS x", "2 LBS", "2%", "$1$2", "()", "$#2"
            })
    void nothingElseIsOne(String text) {
        Outcome.piping("k,v\na," + text + "\n", SUM).failsWith(1, "line 2", "is not a number");
    }

    @Test
    void separatorsInAnAmountStillNeedTheLocale() {
        Outcome.piping("k;v\na;$1,234\n", SUM).failsWith(1, "--locale");
        Outcome.piping("k;v\na;$1,234\n", SUM + " --where v=1234").failsWith(1, "--locale");
        Outcome.piping("k,v\na,1.234 €\nb,950 €\n", SUM).failsWith(1, "line 2", "--locale de");
        Outcome.piping("v\n$10\n", SUM + " --where v>$5").failsWith(2, "without a currency");
    }

    @Test
    void twoCurrenciesInOneColumnStopTheRun() {
        String text = "k,v,w\na,$1,€1\na,2,€1\nb,€4,€1\n";
        for (String more : new String[] {"", " --locale en", " --bad-rows " + folder.resolve("bad")}) {
            Outcome.piping(text, SUM + more).failsWith(1, "line 4, column \"v\"", "\"€\"", "\"$\"");
        }
        Outcome.piping(text, "--window global --agg count --where v>0").failsWith(1, "line 4");
        Outcome.piping("{\"v\":\"$1\"}\n{\"v\":\"CA$1\"}", SUM).failsWith(1, "line 2", "\"CA$\"");
        assertThat(Outcome.piping(text, SUM + " --agg sum:w --where v>0 --where k=a")
                        .rows())
                .containsExactly("2,3,2");
    }

    @Test
    void aResumedRunRemembersTheCurrencyAndTheFlags() throws IOException {
        var here = new Workspace(folder);
        Files.writeString(here.path("in"), "a,$1\n".repeat(100) + "a,€1\n");
        String flags = "@in --columns k,v --quote none --missing= --window count:9 --agg sum:v --output @out"
                + Workspace.CHECKPOINTS;
        here.run(flags, Workspace.after(50)).failsWith(130, "with a checkpoint");
        assertThat(here.command("inspect @ck").lines()).anyMatch(line -> line.contains("--missing ''"));
        here.run(flags.replace("--missing=", "")).failsWith(2, "that run had --missing ''");
        here.run(flags).failsWithAfterResume(1, "line 101", "\"€\"");
    }
}
