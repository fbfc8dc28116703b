package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.error.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows are bad, and that setting one aside costs none of its neighbours. */
class BadRowsTest {
    private static final String FLAGS = "--time t --window global --agg count --agg sum:v --where k!=out";
    private static final List<String> CSV_FAULTS = List.of(
            "2024-01-31,%s,oops",
            "never,%s,1", "2024-01-31,%s", "2024-01-31,%s,1,2", "2024-01-31,\"%s\"x,1", "2024-01-31,\"%s\n\",1e999");
    private static final List<String> JSON_FAULTS = List.of(
            "{\"t\":\"2024-01-31\",\"k\":\"%s\",\"v\":[1]}",
            "{\"k\":\"%s\"}", "{\"k\":\"%s\",", "{\"k\":\"%s", "{\"k\":%s}", "[\"%s\"]", "%s", "{\"%s\":");

    @TempDir
    Path folder;

    private Outcome settingAside(String text, String flags) {
        return Outcome.piping(text, flags, "--bad-rows", folder.resolve("bad"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv\n", "csv\r\n", "csv\r", "padded\n", "padded\r\n", "json\n", "json\r\n", "json\r"})
    void everyRowIsUsedLeftOutOrSetAside(String form) throws IOException {
        boolean json = form.startsWith("json");
        String end = form.substring(form.strip().length());
        String good = json ? "{\"t\":\"2024-01-31\",\"k\":\"%s\",\"v\":%d}" : "2024-01-31,\"%s\",%d";
        List<String> faults = json ? JSON_FAULTS : CSV_FAULTS;
        var random = new Random(form.hashCode());
        var text = new StringBuilder(
                json
                        ? good.formatted("out", 0) + end
                        : (form.startsWith("csv") ? "t,k,v" : "t, k, v") + end + good.formatted("out", 0) + end);
        var marks = new ArrayList<String>();
        long used = 0;
        long sum = 0;
        long leftOut = 1;
        for (int row = 1; row < 5000; row++) {
            int fate = random.nextInt(10);
            if (fate < 2) {
                marks.add("mark" + row + "_");
                text.append(faults.get(random.nextInt(faults.size())).formatted("mark" + row + "_"));
            } else if (fate == 2) {
                leftOut++;
                text.append(good.formatted("out", row));
            } else {
                used++;
                sum += row;
                text.append(good.formatted("in", row));
            }
            text.append(end.repeat(random.nextInt(20) == 0 ? 2 : 1));
        }

        Outcome outcome = settingAside(text.toString(), FLAGS);

        assertThat(outcome.rows()).containsExactly(used + "," + sum);
        assertThat(outcome.err())
                .contains(
                        "5,000 rows read",
                        "left out " + Text.count(leftOut, "row"),
                        "Set aside " + Text.count(marks.size(), "bad row"));
        String bad = Files.readString(folder.resolve("bad"));
        assertThat(marks).allMatch(bad::contains);
        assertThat(bad).doesNotContain("\"in\"", "\"in\\\"");
    }

    @Test
    void aRowIsSetAsideWithItsPlaceAndReason() throws IOException {
        Outcome outcome = settingAside("k,v\n\"a\nb\",1\n\nc,oops\nd,2\n", "--window global --agg sum:v");
        assertThat(outcome.rows()).containsExactly("3");
        assertThat(Files.readString(folder.resolve("bad")))
                .contains("standard input", "line 5", "is not a number", "c,oops");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,v\na,1\n\"b,2\nc,3\n",
                "k, v\na,1\n\"b,2\nc,3\n",
                "k,v\na,1\n\"b,2\n\"c\",3\n",
                "[{\"v\":1},\n{\"v\":2},\n{\"v\":3}",
                "{\n\"v\":1}\n{\"v\":x,\n\"w\":{\"v\":1}}"
            })
    void whereNothingTellsTheStartOfTheNextRowTheRunStops(String text) {
        settingAside(text, "--window global --agg sum:v").failsWith(1, "line ");
    }

    @Test
    void anEmptyFieldOverMayShowAnUnquotedDelimiter() {
        Outcome.piping("k,v,note\na,1,\nb,2,5,\n", "--window global --agg sum:v")
                .failsWith(1, "line 3", "4 fields");
    }

    @ParameterizedTest
    @ValueSource(strings = {"median:v", "p50:v"})
    void aNumberBeyondADoubleIsBadOnlyForAPercentile(String aggregate) {
        String text = "v,w\n1,1e400\n-2e308,1\n3,1\n";
        String flags = "--window global --agg count --agg distinct:w --agg min:w --agg " + aggregate;
        Outcome.piping(text, flags)
                .failsWith(1, "standard input, line 3, column \"v\": \"-2e308\" is too large for --agg " + aggregate);
        assertThat(settingAside(text, flags).rows()).containsExactly("2,2,1,2");
        assertThat(Outcome.piping("v\n1.7e308\n", "--window global --agg " + aggregate)
                        .rows())
                .containsExactly("17" + "0".repeat(307));
    }
}
