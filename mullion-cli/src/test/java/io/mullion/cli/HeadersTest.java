package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which lines are headers, and inputs that have none. */
class HeadersTest {
    private static final String PAIRS = "--key word --key next --window global --agg count";
    private static final String NAMED = "--columns k,v --window global --agg count --agg sum:v";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"7", "often", "", "word"})
    void aLineIsAHeaderOnlyIfAllItsCellsAreNames(String third) {
        var outcome =
                Outcome.piping("word,next,n\nword,next,%s\nWord,Next,N\nnext,word,%1$s\n".formatted(third), PAIRS);
        assertThat(outcome.rows()).containsExactly("next,word,1", "word,next,1");
        assertThat(outcome.err()).contains("Skipped 1 repeated header.");
    }

    @Test
    void aRepeatedHeaderMayHaveColumnsWithoutNames() {
        assertThat(Outcome.piping(",id,word,,next,\n0,1,a,,b,\n,id,word,,next,\n", PAIRS)
                        .rows())
                .containsExactly("a,b,1");
    }

    @Test
    void theOneUsedNameMayStandInAnotherColumn() {
        assertThat(Outcome.piping("word,next\nthe,word\n", "--key word --window global --agg count")
                        .rows())
                .containsExactly("the,1");
        assertThat(Outcome.piping("k,v\nv,NA\nv,-\n", "--window global --agg count --agg sum:v")
                        .rows())
                .singleElement()
                .asString()
                .startsWith("2,");
    }

    @Test
    void allTheNamesInAnotherOrderAreARowOnlyIfTheHeadersLineIsGiven() {
        String text = "word,next,n\nn,word,next\n";
        Outcome.piping(text, PAIRS).failsWith(1, "line 2", "If this line is an ordinary row, add --header-line 1");
        assertThat(Outcome.piping(text, PAIRS + " --header-line 1").rows()).containsExactly("n,word,1");
    }

    @Test
    void anotherHeaderThatMovesANumberStopsTheRun() {
        Outcome.piping(
                        "a,b,x\n1,2,3\nb,a,y\n4,5,6\n",
                        "--window global --agg sum:a --agg sum:b",
                        "--bad-rows",
                        folder.resolve("bad"))
                .failsWith(1, "line 3", "columns differ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,1\nb,2\n",
                "\uFEFFa,1\r\nb,2",
                "\r\n\r\na;1\r\nb;2\r\n",
                "a, b, c\t1\nb\t2\n",
                "\"a\" b\t1\nb\t2\n",
                "\"a\nb\",1\nb,2\n",
                "\"a\", \"1\"\n\"b,c\", \"2\"\n",
                "a,1,\nb,2,\n",
                "k,v\na,1\nb,2\n"
            })
    void columnsNamesThoseOfAnInputWithoutAHeader(String text) {
        assertThat(Outcome.piping(text, NAMED).rows()).containsExactly("2,3");
        assertThat(Outcome.piping(text, NAMED, "--bad-rows", folder.resolve("bad"))
                        .rows())
                .containsExactly("2,3");
    }

    @Test
    void theNamesMustFit() {
        Outcome.piping("a,1\nb,2\n", "--window global --agg sum:v").failsWith(2, "--columns");
        Outcome.piping("a,1,2\n", NAMED).failsWith(1, "line 1", "2 fields of --columns");
        Outcome.piping("a;b,1\n", NAMED).failsWith(1, "line 1", "--delimiter");
        assertThat(Outcome.piping("a;b,1\n", NAMED + " --delimiter ,").rows()).containsExactly("1,1");
        Outcome.piping("\r\na,1\r\nb\r\n", NAMED).failsWith(1, "line 3", "--columns names 2");
        Outcome.piping("v,k\n1,2\n", NAMED).failsWith(1, "line 1", "seems to be a header");
        Outcome.piping("a,1\n", NAMED + " --key x").failsWith(2, "--columns has no column \"x\"");
        Outcome.piping("a,1\n", NAMED + " --header-line 1").failsWith(2, "--header-line");
        Outcome.piping("a,1\n", NAMED.replace("k,v", "v,v")).failsWith(2, "twice");
    }

    @Test
    void inputsWithOtherDelimitersCannotShareTheirLateRows() throws IOException {
        var here = new Workspace(folder);
        Files.writeString(here.path("a"), "2024-01-01,1\n");
        Files.writeString(here.path("b"), "2024-01-01;2\n");
        String flags = "@a @b --columns t,v --time t --window tumbling:1d --agg sum:v --out-of-order 0s";
        assertThat(here.run(flags).rows()).singleElement().asString().endsWith(",3");
        here.run(flags + " --late-output @late").failsWith(1, "differs in header or format");
    }

    @Test
    void lateRowsGetNoHeaderEither() throws IOException {
        Path late = folder.resolve("late");
        Outcome.piping(
                        "2024-01-01,1\n2024-01-05,2\n2024-01-02,3\n",
                        "--columns t,v --time t --window tumbling:1d --agg count --out-of-order 0s --late-output",
                        late)
                .lines();
        assertThat(Files.readString(late)).isEqualTo("2024-01-02,3\n");
    }
}
