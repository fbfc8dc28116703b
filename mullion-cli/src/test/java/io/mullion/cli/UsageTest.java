package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    private static final String ROWS = "t,v\n2024-01-31,1\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hopping:1m                                | Use tumbling:1m
            tumbling                                  | like tumbling:1m
            tumbling:5                                | one of the units
            tumbling:1M                               | one of the units
            tumbling:1h30m                            | one of the units
            tumbling:0s                               | longer than zero
            session:-1s                               | longer than zero
            tumbling:0.5ms                            | whole number of milliseconds
            tumbling:99999999999999999999d            | too long
            tumbling:1e999999999s                     | not a duration
            sliding:1h                                | size, then slide
            sliding:1d/1ms                            | longer slide
            count:0                                   | whole number from 1
            count:2.5                                 | whole number from 1
            count:5/99999999999                       | whole number from 1
            global:1m                                 | takes nothing after it
            tumbling:1m --offset 1m                   | one window to the next, which is 1m
            session:1m --offset 1s                    | only tumbling, sliding
            global --trigger every:0s                 | longer than zero
            global --trigger delta:v                  | like delta:price/2.5
            global --trigger delta:v/-1               | 0 or more
            global --evict every:1s                   | time:DUR
            session:1m --trigger delta:v/1            | does not work with sessions
            count:5 --trigger count:2                 | --window global
            count:5/2 --evict count:2                 | its own evictor
            tumbling:1m --purge                       | Add --trigger
            tumbling:1m --evict-after                 | Add --evict
            tumbling:1m --lateness 1s                 | Add --out-of-order
            tumbling:1m --late-output x               | Add --out-of-order
            tumbling:1m --out-of-order -1s            | negative
            count:5 --out-of-order 1s --lateness 1s   | ever late
            global --agg mode:v                       | stddev:COL
            calendar:fortnight                        | quarter or year
            calendar:0day                             | whole number from 1
            calendar:5hour                            | do not fit into a day
            calendar:day --offset 1d                  | shorter than 1d
            calendar:day --week-start sun             | --window calendar:week
            calendar:week --week-start s              | mon, tue
            cumulative:1d                             | period, then step
            cumulative:1h/1d                          | shorter step
            cumulative:day/1ms                        | longer step
            session:5s/0s                             | longer than zero
            session:10s/5s                            | Give the gap first
            batch:3                                   | rows, then timeout
            batch:3/5s --early 1s                     | A batch has its own trigger
            tumbling:1m --early 5                     | count:N for rows
            tumbling:1m --early 5s --trigger count:1  | Leave one of them out
            count:2/5 --flush                         | between windows
            session:1m --fill                         | none is empty
            global --expire 0s                        | longer than zero
            tumbling:1m --top 3                       | Add --key
            tumbling:1m --key v --top 0               | whole number from 1
            session:1m --key v --top 3                | each key has its own
            tumbling:1m --key v --top 3 --early 1s    | ranks each window once
            tumbling:1m --key v --top 3 --expire 1h   | --expire too, unless the run has --fill
            tumbling:1m --idle 1s                     | Add --out-of-order
            tumbling:1m --max-jump 1s                 | Add --out-of-order
            count:5 --out-of-order 0s --idle 1s       | do not wait for the watermark
            global --agg p101:v                       | from 0 to 100
            global --agg percentile:v                 | like p99:COL
            global --agg p99:v --agg p99.0:v          | given twice
            global --agg sum                          | like sum:price
            global --agg count:                       | Write it like count:price
            global --agg count                        | given twice
            global --key count --format jsonl         | Rename the key column
            global --zone Mars/Olympus                | America/New_York
            global --format xml                       | csv, jsonl, parquet or table
            global --time-format dd/MM                | gives no whole date
            global --window global                    | only once
            global --frobnicate                       | --frobnicate
            global absent.csv                         | absent.csv: there is no such file
            global -                                  | only once
            global --output absent/out.csv            | folder does not exist
            """)
    void nonsenseIsRefusedWithItsCure(String window, String message) {
        var outcome = Outcome.piping(ROWS, "--time t --agg count --window " + window);
        outcome.failsWith(2, message);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void whatIsMissingIsNamed() {
        Outcome.running("--window global --agg count").failsWith(2, "Name a file");
        Outcome.piping(ROWS, "--agg count").failsWith(2, "--window is missing");
        Outcome.piping(ROWS, "--window global").failsWith(2, "--agg is missing");
        Outcome.piping(ROWS, "--window session:1m --agg count").failsWith(2, "--time");
        Outcome.piping(ROWS, "--window global --evict time:1m --agg count").failsWith(2, "--time");
        Outcome.piping(ROWS, "--window global --expire 1m --agg count").failsWith(2, "--expire needs", "--time");
        Outcome.piping(ROWS, "--window global --key t --top 1 --agg last:v").failsWith(2, "Put a number first");
        Outcome.piping(ROWS, "--window global --out-of-order 1m --agg count").failsWith(2, "--time");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--flush", "--expire 1h"})
    void aFlagWithNothingToDoChangesNothing(String flag) {
        String flags = "--time t --agg count --window tumbling:1m";
        assertThat(Outcome.piping(ROWS, flags + " " + flag).rows())
                .hasSize(1)
                .isEqualTo(Outcome.piping(ROWS, flags).rows());
    }
}
