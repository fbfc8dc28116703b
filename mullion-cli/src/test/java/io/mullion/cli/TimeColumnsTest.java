package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A time that is spread over several columns. */
class TimeColumnsTest {
    private static final String FLAGS = "--time Date --time Time --window calendar:day --agg sum:v";
    private static final String PATTERN = "d/M/yyyy H:mm";
    private static final String CSV = "Time,v,Date\n23:30,1,31/01/2024\n08:00,2,01/02/2024\n 09:15 ,4,01/02/2024\n";
    private static final List<String> DAYS =
            List.of("2024-01-31T00:00:00Z,2024-02-01T00:00:00Z,1", "2024-02-01T00:00:00Z,2024-02-02T00:00:00Z,6");

    @Test
    void joinsThemInTheOrderOfTheFlags() {
        assertThat(Outcome.piping(CSV, FLAGS, "--time-format", PATTERN).rows()).isEqualTo(DAYS);
    }

    @Test
    void joinsFieldsOfJson() {
        String json = """
                {"Time":"00:30+01:00","Date":"2024-02-01","v":1}
                {"Date":"1 Feb 2024","Time":"8:00 PM","v":6}
                """;
        assertThat(Outcome.piping(json, FLAGS).rows()).isEqualTo(DAYS);
        assertThat(Outcome.piping(
                                "{\"y\":2024,\"m\":1,\"d\":31,\"v\":1}\n{\"y\":2024,\"m\":2,\"d\":1,\"v\":6}\n",
                                "--time y --time m --time d --window calendar:day --agg sum:v --time-format",
                                "yyyy M d")
                        .rows())
                .isEqualTo(DAYS);
    }

    @Test
    void aPartMayBeAKeyToo() {
        assertThat(Outcome.piping(CSV, FLAGS + " --key Date --time-format", PATTERN)
                        .rows())
                .containsExactly("31/01/2024," + DAYS.get(0), "01/02/2024," + DAYS.get(1));
    }

    @Test
    void messagesShowTheWholeTime() {
        Outcome.piping(CSV, FLAGS).failsWith(1, "\"Date Time\"", "\"31/01/2024 23:30\"", "'d/M/yyyy H:mm'");
        Outcome.piping("Date,Time,v\n2024-01-31,,1\n", FLAGS).failsWith(1, "line 2", "each column of --time");
        Outcome.piping("{\"Date\":\"2024-01-31\",\"v\":1}\n", FLAGS).failsWith(2, "\"Time\"");
        Outcome.piping(CSV, FLAGS + " --time Date").failsWith(2, "twice");
    }

    @ParameterizedTest
    @CsvSource({
        "Date=2024-02-01,6",
        "Date=01/02/2024,6",
        "Date!=2024-02-01,1",
        "Date<=2024-02-01,7",
        "Date>2024-01-31,6",
        "Date>=2024-02-01T09:00,4",
        "Time>=09:00,5",
        "Date!=Total,7"
    })
    void filters(String condition, String sum) {
        String flags = "--time Date --time Time --window calendar:year --agg sum:v --where " + condition;
        assertThat(Outcome.piping(CSV, flags, "--time-format", PATTERN).rows())
                .singleElement()
                .asString()
                .endsWith("Z," + sum);
    }

    @Test
    void doesNotOrderDatesAsText() {
        Outcome.piping(CSV, FLAGS + " --where Date>=01/02/2024 --time-format", PATTERN)
                .failsWith(2, "2024-01-31");
    }

    @Test
    void aCheckpointHoldsEachColumn(@TempDir Path folder) throws IOException {
        var here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), "Date,Time,v\n" + "2024-01-31,09:30,1\n".repeat(20));
        String flags = "@in.csv --output @out --out-of-order 1s " + FLAGS;
        Workspace.Unbroken unbroken = here.unbroken(flags);
        here.run(flags + Workspace.CHECKPOINTS, Workspace.after(5));
        assertThat(here.command("inspect @ck").out()).contains("--time Date --time Time");
        here.run(flags.replace(" --time Time", "") + Workspace.CHECKPOINTS).failsWith(2, "--time Date --time Time");
        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
        assertThat(here.command("explain " + flags).status()).isZero();
    }
}
