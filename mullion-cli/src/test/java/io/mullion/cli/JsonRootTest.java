package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows inside a wrapper. In the inputs here, an apostrophe is a quote. */
class JsonRootTest {
    private static final String SUM = "--window global --agg count --agg sum:v";

    @TempDir
    Path folder;

    private static Outcome run(String text, String flags, Object... more) {
        return Outcome.piping(text.replace('\'', '"'), flags, more);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            data   | {'data':[{'v':1},{'v':2}]}
            data   | {'tags':['a'],'meta':{'data':[9]},'data':[{'v':1,'data':[{'v':9}]},{'v':2}],'next':{'v':9}}
            data   | {'data':[{'v':1}]} {'data':[]} \uFEFF{'Data':[{'v':2}]}
            a.rows | {'a':{'n':2,'rows':[{'v':1},{'v':2}]}}
            data   | [{'data':[{'v':1}]},{'data':[{'v':2}]}]
            """)
    void theRefusalNamesTheFlagThatReadsThem(String root, String text) {
        run(text, SUM).failsWith(2, "add --json-root " + root + ".");
        run(text, SUM + " --time t").failsWith(2, "add --json-root " + root + ".");
        assertThat(run(text, SUM + " --json-root " + root).rows()).containsExactly("2,3");
    }

    @Test
    void theWrapperMayBeLongerThanARow() {
        String rows = ("{'v':1,'x':'" + "x".repeat(1000) + "'},").repeat(4999) + "{'v':1}";
        run("{'data':[" + rows + "]}", SUM).failsWith(1, "--json-root data");
        assertThat(run("{'other':[" + rows + "],'data':[" + rows + "]}", SUM + " --json-root data")
                        .rows())
                .containsExactly("5000,5000");
    }

    @Test
    void eachWrapperMustHaveTheArrayAndBeWhole() {
        String flags = SUM + " --json-root data --bad-rows " + folder.resolve("bad");
        run("{'rows':[{'v':1}]}", flags).failsWith(1, "no array \"data\"", "\"rows\"");
        run("{'data':[{'v':1}]}\n{'data':null}", flags).failsWith(1, "line 2", "no array \"data\"");
        run("{'data':[{'v':1}]", flags).failsWith(1, "cut short");
        run("{'data':[{'v':1},\n{'v':x},\n{'v':1}]}", flags).failsWith(1, "line 2", "not valid JSON");
    }

    @Test
    void lateAndBadRowsAreWrittenWithoutIt() throws IOException {
        String text = "{'n':4,'data':[\n{'t':'2024-01-05'},\n{'t':\n'2024-01-01'},\n{'t':'never'}, 7]}";
        String flags = "--json-root data --time t --window tumbling:1d --agg count --out-of-order 0s";
        assertThat(run(text, flags, "--late-output", folder.resolve("late"), "--bad-rows", folder.resolve("bad"))
                        .rows())
                .hasSize(1);
        assertThat(Files.readString(folder.resolve("late"))).isEqualTo("{\"t\": \"2024-01-01\"}\n");
        assertThat(Files.readString(folder.resolve("bad")))
                .contains("line 5", ",\"{\"\"t\"\":\"\"never\"\"}\"\n")
                .endsWith(",7\n");
    }
}
