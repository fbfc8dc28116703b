package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.sort.SpillSpace;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded rows in no order, with many equal times, against brute force: in memory, and with sorts that must spill. */
class ShuffledRowsTest {
    private static final long START = 1_700_000_000;
    private static final String FLAGS =
            "run - --time t --key k --agg count --agg sum:v --agg max:v --agg first:id --agg last:id --window ";

    private record Event(int id, String key, long second, BigDecimal value) {}

    @TempDir
    Path folder;

    private final List<Event> events = new ArrayList<>();

    ShuffledRowsTest() {
        var random = new Random(7);
        for (int id = 0; id < 3000; id++) {
            BigDecimal value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(4));
            events.add(new Event(
                    id, "k" + random.nextInt(12), START + random.nextInt(200), random.nextInt(9) == 0 ? null : value));
        }
    }

    private String csv() {
        return events.stream()
                .map(e -> e.id + "," + e.key + "," + e.second + "," + Objects.toString(e.value, "NA") + "\n")
                .collect(joining("", "id,k,t,v\n", ""));
    }

    private List<Event> byTime() {
        return events.stream().sorted(Comparator.comparingLong(Event::second)).toList();
    }

    private static String aggregates(List<Event> window) {
        List<BigDecimal> values =
                window.stream().map(Event::value).filter(Objects::nonNull).toList();
        String numbers = Stream.of(
                        values.stream().reduce(BigDecimal::add), values.stream().reduce(BigDecimal::max))
                .map(result ->
                        result.map(n -> n.stripTrailingZeros().toPlainString()).orElse(""))
                .collect(joining(","));
        return window.size() + "," + numbers + "," + window.get(0).id + "," + window.get(window.size() - 1).id;
    }

    private Outcome run(String input, long heapBytes, Path spillFolder, String window) {
        return Outcome.of(input.getBytes(UTF_8), false, new SpillSpace(heapBytes, spillFolder), FLAGS + window);
    }

    @ParameterizedTest
    @CsvSource({"7, 7, 100000000", "7, 7, 20000", "10, 3, 100000000", "10, 3, 20000"})
    void countWindows(int size, int slide, long heapBytes) {
        var expected = new ArrayList<String>();
        var seen = new HashMap<String, List<Event>>();
        for (Event event : byTime()) {
            List<Event> all = seen.computeIfAbsent(event.key, key -> new ArrayList<>());
            all.add(event);
            if (all.size() % slide == 0) {
                expected.add(event.key + "," + aggregates(all.subList(Math.max(0, all.size() - size), all.size())));
            }
        }
        String window = "count:" + size + (size == slide ? "" : "/" + slide);
        assertThat(run(csv(), heapBytes, folder, window).rows()).isEqualTo(expected);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"'', 100000000", "'', 2000", "' --out-of-order 200s', 100000000", "' --evict count:3000', 20000"})
    void slidingWindows(String flags, long heapBytes) {
        List<Event> sorted = byTime();
        List<String> keys = events.stream().map(Event::key).distinct().sorted().toList();
        var expected = new ArrayList<String>();
        for (long s = START / 7 * 7 - 28; s < START + 200; s += 7) {
            long start = s;
            for (String key : keys) {
                List<Event> window = sorted.stream()
                        .filter(e -> e.key.equals(key) && e.second >= start && e.second < start + 30)
                        .toList();
                if (!window.isEmpty()) {
                    expected.add(key + "," + Instant.ofEpochSecond(start) + "," + Instant.ofEpochSecond(start + 30)
                            + "," + aggregates(window));
                }
            }
        }
        assertThat(run(csv(), heapBytes, folder, "sliding:30s/7s" + flags).rows())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "calendar:hour --zone Asia/Kathmandu --agg distinct:v --agg p99:v",
                "cumulative:1m/10s --agg median:v",
                "sliding:6s/2s --top 3",
                "tumbling:1s --fill",
                "tumbling:500ms --fill --expire 1s",
                "tumbling:30s --early 7s",
                "session:2s --early count:3",
                "session:2s/9s",
                "batch:4/3s",
                "count:7 --flush",
                "count:5 --expire 2s --flush",
                "global --expire 2s"
            })
    void shuffledRowsGiveWhatSortedOnesDo(String window) {
        List<String> shuffled = run(csv(), 20_000, folder, window).rows();
        events.sort(Comparator.comparingLong(Event::second));
        assertThat(shuffled)
                .isNotEmpty()
                .isEqualTo(run(csv(), 100_000_000, folder, window).rows());
        String streaming = window + " --out-of-order " + (window.startsWith("session") ? "1ms" : "0s");
        assertThat(shuffled)
                .isEqualTo(run(csv(), 100_000_000, folder, streaming).rows());
    }

    @Test
    void aFailedRunLeavesNoTemporaryFile() {
        run(csv() + "1,k,never,1\n", 20_000, folder, "count:7").failsWith(1, "line 3002");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aSortThatCannotSpillNamesTheCure() {
        run(csv(), 20_000, folder.resolve("absent"), "count:7").failsWith(1, "absent", "TMPDIR");
    }
}
