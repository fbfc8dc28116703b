package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.error.Text;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file gives a result or one message, and {@code --bad-rows} changes no result. */
class FileFuzzTest {
    private static final String FLAGS = "--key k --window global --agg count --agg sum:v";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,v,x\na,1,\n\"b\n\"\"\",2,y\r\n\nc,3,z\n",
                "Title\nk; v\n\"a\"; 1\nTitle\nk; v\nb; 2\n",
                "{\"k\":\"a\",\"v\":1}\n{\"k\":\"b\",\"x\":{\"y\":[]}}\r\n{\"v\":\"3\"}\n",
                "[{\"k\":\"a\",\"v\":1},\n{\"k\":\"b\",\n\"v\":2}]"
            })
    void givesAResultOrAMessage(String sample, @TempDir Path folder) {
        for (String text : Mutations.of(100, sample)) {
            try {
                Outcome strict = Outcome.piping(text, FLAGS);
                Outcome lenient = Outcome.piping(text, FLAGS, "--bad-rows", folder.resolve("bad"));
                if (strict.status() == 0) {
                    assertThat(lenient).isEqualTo(strict);
                } else {
                    strict.failsWith(strict.status(), ".\n");
                    // Just above a repeated header, a broken line counts as its title.
                    assertThat(lenient.err())
                            .containsPattern("mullion: |Set aside|above a header.\nSkipped . repeated");
                }
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("On \"" + Text.escape(text) + "\": " + e, e);
            }
        }
    }
}
