package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input up to each stated limit is read, and input beyond it is refused. */
class InputLimitsTest {
    private static final String FLAGS = "--window global --agg sum:v";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v,x\n1,%s\n2,\n",
                "v,x\n1,\"%s\"\n2,\n",
                "v,%s\n3,\n",
                "{\"v\":1,\"x\":\"%s\"}\n{\"v\":2}",
                "[{\"v\":3,\"x\":\"%s\"}]"
            })
    void aRowMayHaveFourMillionCharacters(String form) {
        assertThat(Outcome.piping(form.formatted("x".repeat(3_999_980)), FLAGS).rows())
                .containsExactly("3");
        Outcome.piping(form.formatted("x".repeat(4_020_000)), FLAGS).failsWith(1, "line", "4,000,000 characters");
    }

    @Test
    void theLimitIsOnARowAndNotOnALineOfThem() {
        String row = "{\"v\":1,\"x\":\"" + "x".repeat(1000) + "\"}";
        assertThat(Outcome.piping("[" + (row + ",").repeat(4999) + row + "]", FLAGS)
                        .rows())
                .containsExactly("5000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "v,x\n1,\"", "{\"v\":1"})
    void aRowLargerThanTheHeapIsRefusedInIt(String start) throws Exception {
        var here = new Workspace(folder);
        byte[] million = InputTest.gzip("1".repeat(1_000_000));
        try (OutputStream out = Files.newOutputStream(here.path("in"))) {
            out.write(InputTest.gzip(start));
            for (int i = 0; i < 500; i++) {
                out.write(million);
            }
        }
        try (var command = new Command(here, List.of(), "-Xmx64m", "@in --bad-rows @bad " + FLAGS)) {
            command.outcome().failsWith(1, "4,000,000 characters");
        }
    }

    @Test
    void jsonMayBeNestedAThousandDeep() {
        assertThat(Outcome.piping(nested(1000), FLAGS).rows()).containsExactly("1");
        Outcome.piping(nested(1001), FLAGS).failsWith(1, "line 1", "1,000 levels");
        Outcome.piping("{\"x\":".repeat(100_000), FLAGS).failsWith(1, "1,000 levels");
    }

    private static String nested(int depth) {
        return "{\"v\":1,\"x\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
    }

    @Test
    void namesAndColumnsAreLimited() {
        String json = "{\"v\":1,\"%s\":1}";
        assertThat(Outcome.piping(json.formatted("x".repeat(50_000)), FLAGS).rows())
                .containsExactly("1");
        Outcome.piping(json.formatted("x".repeat(50_001)), FLAGS).failsWith(1, "50,000 characters");
        assertThat(Outcome.piping("v" + ",".repeat(99_999) + "\n1\n", FLAGS).rows())
                .containsExactly("1");
        Outcome.piping("v" + ",".repeat(100_000) + "\n1\n", FLAGS).failsWith(1, "100,000 columns");
    }

    @Test
    void theHeaderIsSoughtInAThousandLines() {
        String text = "# note\n".repeat(999) + "k,v\na,1\n";
        assertThat(Outcome.piping(text, FLAGS).rows()).containsExactly("1");
        Outcome.piping("# note\n" + text, FLAGS).failsWith(2, "no column \"v\"", "--header-line");
        assertThat(Outcome.piping("# note\n" + text, FLAGS + " --header-line 1001")
                        .rows())
                .containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v\n%s\n", "{\"v\":%s}", "{\"v\":\"%s\"}"})
    void aNumberMayHaveFourHundredCharactersAndSuchAnExponent(String form) {
        String longest = "7".repeat(400);
        assertThat(Outcome.piping(form.formatted(longest), FLAGS).rows()).containsExactly(longest);
        assertThat(Outcome.piping(form.formatted("1e400"), FLAGS).rows()).containsExactly("1" + "0".repeat(400));
        assertThat(Outcome.piping(form.formatted("1e-400"), FLAGS).rows())
                .containsExactly("0." + "0".repeat(399) + "1");
        for (String number : List.of(longest + "7", "7".repeat(1_000_000))) {
            Outcome outcome = Outcome.piping(form.formatted(number), FLAGS);
            outcome.failsWith(1, "column \"v\"", "400 characters");
            assertThat(outcome.err()).hasSizeLessThan(500);
        }
        for (String number : List.of("1e401", "1e-401", "1e99999999999999999999")) {
            Outcome.piping(form.formatted(number), FLAGS).failsWith(1, number, "from -400 to 400");
        }
    }

    @Test
    void aLaterMemberOfAGzipFileMustBeWholeToo() throws IOException {
        byte[] first = InputTest.gzip("v\n1\n");
        byte[] second = InputTest.gzip("2\n");
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        Path file = folder.resolve("in.gz");
        assertThat(Outcome.running(FLAGS, Files.write(file, both)).rows()).containsExactly("3");
        for (int length = first.length + 1; length < both.length; length++) {
            Files.write(file, Arrays.copyOf(both, length));
            Outcome.running(FLAGS, file, "--bad-rows", folder.resolve("bad")).failsWith(1, "cut short");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\033[2J,\u009b\n",
                "v\n1\007\u202E\n",
                "{\"v\":\"\\u001b\"}",
                "{\"\\u001b\":1}",
                "{\"v\":\033}",
                "{\"v\":a\u009b}",
                "v,x\n\"1\"\033,\n"
            })
    void noMessageHoldsAControlCharacter(String text) {
        Outcome outcome = Outcome.piping(text, FLAGS);
        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).matches("mullion: [ -~]*\n");
    }
}
