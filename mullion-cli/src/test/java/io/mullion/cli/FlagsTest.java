package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.spec.InspectOptions;
import io.mullion.cli.spec.RunOptions;
import io.mullion.table.sort.SpillSpace;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Released flags stay for good. A new one joins its list; none leaves it, or changes what it takes. */
class FlagsTest {
    /** A flag that takes a value ends in {@code =}, and one that can be repeated in {@code ...}. */
    private static final String RUN = """
            --columns= --json-root= --missing=... --quote= --pattern= --skip-unmatched --year=
            --agg=... --bad-rows= --checkpoint-dir= --checkpoint-every= --delimiter= --early= --encoding= --evict=
            --evict-after --exact --expire= --fill --flush --follow --format= --from= --header-line= --idle= --input-format=
            --kafka-config= --keep-totals --key=... --late-output= --lateness= --locale= --max-jump= --metrics-host=
            --metrics-port= --offset= --out-of-order= --output= --processing-time --purge --raw-text --report= --sparse
            --state-dir= --time=... --time-format= --top= --trace=... --trigger= --until-end --week-start= --where=...
            --window= --zone= -h --help --once --kafka-group= --kafka-window-time --threads=
            --let=... --filter=... --having=... --keep=... --exclude-present""";

    static List<String> flagsOf(Object options) {
        return new CommandLine(options)
                .getCommandSpec().options().stream()
                        .flatMap(option -> Stream.of(option.names())
                                .map(name -> name
                                        + (option.arity().max() > 0 ? "=" : "")
                                        + (option.isMultiValue() ? "..." : "")))
                        .toList();
    }

    @Test
    void theFlagsAreTheReleasedOnes() {
        assertThat(flagsOf(new RunOptions())).containsExactlyInAnyOrder(RUN.split("\\s+"));
        assertThat(flagsOf(new InspectOptions())).containsExactlyInAnyOrder("--key=...", "-h", "--help");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tumbling:1.5h",
                "sliding:90s/500ms",
                "session:30m",
                "session:30m/8h",
                "count:3",
                "count:3/2",
                "trailing:10m,1h",
                "trailing:3",
                "global",
                "batch:3/5s",
                "calendar:hour",
                "calendar:day",
                "calendar:2week --week-start sun",
                "calendar:month",
                "calendar:quarter",
                "calendar:year",
                "cumulative:1d/1h",
                "cumulative:day/1h",
                "global --trigger count:1 --evict count:1",
                "global --trigger every:1s --evict time:1s",
                "global --trigger delta:v/1 --evict delta:v/1",
                "global --early count:1",
                "global --early 1s",
                "global --format csv",
                "global --format jsonl",
                "global --format table"
            })
    void releasedValuesAreTakenByRunAndExplain(String window) {
        for (String command : List.of("run", "explain")) {
            Outcome.of(
                            "k,t,v\na,1,1\n".getBytes(StandardCharsets.UTF_8),
                            false,
                            SpillSpace.standard(),
                            command + " - " + Shorthand.COLUMNS + " --agg count --window " + window)
                    .lines();
        }
    }

    @Test
    void theColumnsOfTheOutputKeepTheirNames() {
        String aggregates = " --agg count sum:v min:v max:v avg:v stddev:v first:v last:v distinct:v median:v p99.9:v"
                .replaceAll(" (?=\\S+:)", " --agg ");
        assertThat(Shorthand.run("a@1", "--window tumbling:1s --early count:9" + aggregates)
                        .lines()
                        .get(0))
                .isEqualTo(
                        "k,window_start,window_end,timing,count,sum_v,min_v,max_v,avg_v,stddev_v,first_v,last_v,distinct_v,median_v,p99.9_v");
    }
}
