package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    /** The JVM says nothing about a pattern that matches no method, so a rename would only make the command slower. */
    @Test
    void eachMethodThatTheLauncherNamesExists() throws Exception {
        List<MatchResult> named = Pattern.compile("(io\\.mullion[\\w.]+)::([\\w*]+)")
                .matcher(Files.readString(Path.of("src/dist/lib/jvm.options")))
                .results()
                .toList();

        assertThat(named).isNotEmpty();
        for (MatchResult method : named) {
            assertThat(Class.forName(method.group(1)).getDeclaredMethods())
                    .as(method.group())
                    .extracting(Method::getName)
                    .anyMatch(name -> name.matches(method.group(2).replace("*", ".*")));
        }
    }
}
