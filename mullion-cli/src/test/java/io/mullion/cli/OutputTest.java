package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.sort.SpillSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    private static final String ROWS = "k,v\n\"a,\"\"b\",007\n東京,12.5\n\033[31m,NA\n";
    private static final String FLAGS = "--key k --window global --agg sum:v --agg last:v";
    private static final String LATE = "--time t --window tumbling:1d --agg count --out-of-order 0s --late-output";

    @TempDir
    Path folder;

    private static Outcome onTerminal(String flags, Object... more) {
        return Outcome.of(ROWS.getBytes(UTF_8), true, SpillSpace.standard(), "run - " + flags, more);
    }

    @Test
    void csvIsTheDefaultInAPipe() {
        assertThat(Outcome.piping(ROWS, FLAGS).out())
                .isEqualTo("k,sum_v,last_v\n\033[31m,,\n\"a,\"\"b\",7,007\n東京,12.5,12.5\n");
    }

    @Test
    void aLoneEmptyCellIsNotABlankLine() {
        assertThat(Outcome.piping("v\nNA\n", "--window global --agg sum:v").rows())
                .containsExactly("\"\"");
    }

    @Test
    void jsonLinesHasNumbersNullsAndStrings() {
        assertThat(Outcome.piping(ROWS, FLAGS + " --format jsonl").lines())
                .containsExactly(
                        "{\"k\":\"\\u001B[31m\",\"sum_v\":null,\"last_v\":null}",
                        "{\"k\":\"a,\\\"b\",\"sum_v\":7,\"last_v\":\"007\"}",
                        "{\"k\":\"東京\",\"sum_v\":12.5,\"last_v\":12.5}");
    }

    @Test
    void aTerminalGetsAnAlignedTableAndNoControlCharacters() {
        assertThat(onTerminal(FLAGS).lines())
                .containsExactly(
                        "k           sum_v  last_v",
                        "\\u001b[31m",
                        "a,\"b            7     007",
                        "東京         12.5    12.5");
        assertThat(onTerminal(FLAGS + " --format csv").out())
                .contains("\\u001b")
                .doesNotContain("\033");
    }

    @Test
    void aFileGetsCsvEvenFromATerminal() {
        Path file = folder.resolve("out");
        assertThat(onTerminal(FLAGS + " --output", file).lines()).isEmpty();
        assertThat(file).content(UTF_8).startsWith("k,sum_v,last_v\n\033[31m,,\n");
    }

    @Test
    void aRunThatFailsBeforeItsFirstResultLeavesAnEarlierOutputAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "earlier");
        Outcome.piping("k,v\na,x\n", FLAGS + " --output", file).failsWith(1, "line 2");
        assertThat(file).hasContent("earlier");
    }

    @Test
    void noOutputMayOverwriteAnInputOrTheOtherOutput() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), "t\n2024-01-01\n");
        Path link = Files.createSymbolicLink(folder.resolve("link"), input);
        Outcome.running("--window global --agg count --output", link, input).failsWith(2, "is also an input");
        Outcome.running(LATE, folder.resolve("./in.csv"), input).failsWith(2, "is also an input");
        Outcome.running(LATE, folder.resolve("x"), "--output", folder.resolve("./x"), input)
                .failsWith(2, "its own file");
        assertThat(input).hasContent("t\n2024-01-01\n");
    }

    @Test
    void lateCsvRowsAreWrittenAsTheyCame() {
        Path late = folder.resolve("late");
        String filler = "2024-01-05,\"x\r\n\"\r\n".repeat(3000);
        Outcome.piping(
                        "\r\n\"t\", note\r\n" + filler + "\r\n2024-01-01, 1.50 \r\n" + filler
                                + "\"2024-01-02\",\"a\"\"\r\nb\"",
                        LATE,
                        late)
                .lines();
        assertThat(late).content(UTF_8).isEqualTo("\"t\", note\n2024-01-01, 1.50 \n\"2024-01-02\",\"a\"\"\r\nb\"\n");
    }

    @Test
    void lateJsonRowsAreWrittenAsTheyCame() {
        Path late = folder.resolve("late");
        String row = "{ \"t\": \"2024-01-01\", \"x\": [1.50, {\"é\": null}] }\n";
        Outcome.piping(("{\"t\":\"2024-01-05\"}\n\n" + row).repeat(3000), LATE, late)
                .lines();
        assertThat(late).content(UTF_8).isEqualTo(row.repeat(3000));
    }

    @Test
    void theLateFileOfAnEarlierRunDoesNotSurvive() throws IOException {
        Path late = Files.writeString(folder.resolve("late"), "earlier");
        Outcome.piping("t\n2024-01-01\n", LATE, late).lines();
        assertThat(late).content(UTF_8).isEqualTo("t\n");
    }

    @Test
    void inputsWithOtherColumnsCannotShareALateFile() throws IOException {
        Path other = Files.writeString(folder.resolve("other.csv"), "x,t\n1,2024-01-01\n");
        Outcome.piping("t,x\n2024-01-05,1\n", LATE, folder.resolve("late"), other)
                .failsWith(1, "other.csv differs");
    }
}
