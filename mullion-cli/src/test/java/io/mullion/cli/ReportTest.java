package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The data in the page of {@code --report}. */
class ReportTest {
    private static final String FLAGS = "@in.csv --output @out --report @page.html ";
    private static final String TIMED = FLAGS + "--time t --time-format epoch-ms --key k ";

    private Workspace here;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    private void input(int rows, IntFunction<String> row) throws IOException {
        try (Writer out = Files.newBufferedWriter(here.path("in.csv"))) {
            out.write("t,k,v\n");
            for (int i = 0; i < rows; i++) {
                out.write(row.apply(i) + "\n");
            }
        }
    }

    private Tree report(String flags) throws IOException {
        here.run(flags).lines();
        return data();
    }

    private Tree data() throws IOException {
        String html = Files.readString(here.path("page.html"));
        int start = html.indexOf("id=\"data\">") + "id=\"data\">".length();
        return Tree.parse(html.substring(start, html.indexOf("</script>", start)));
    }

    private static String label(Tree data, Tree holder, String path) {
        return (String) data.get("labels." + holder.get(path));
    }

    /** Tumbling windows of 100 ms, with 30 ms of disorder and 50 ms of lateness, followed row by row. */
    private static final class Model {
        final List<List<Object>> rows = new ArrayList<>();
        final List<String> firings = new ArrayList<>();
        final Map<String, Map<Long, Double>> sums = new TreeMap<>();
        final NavigableMap<Long, Set<String>> waiting = new TreeMap<>();
        Long watermark;

        void add(long time, String key, int value) {
            long end = Math.floorDiv(time, 100) * 100 + 100;
            boolean late = watermark != null && watermark >= end - 1 + 50;
            long lag = watermark == null ? 0 : Math.max(0, watermark + 31 - time);
            rows.add(Arrays.asList(rows.size() + 1L, time, lag, watermark, key, late ? 1L : 0L));
            if (!late) {
                sums.computeIfAbsent(key, none -> new TreeMap<>()).merge(end, (double) value, Double::sum);
                if (watermark != null && watermark >= end - 1) {
                    firings.add(rows.size() + " " + end + " LATE ROW 1");
                } else {
                    waiting.computeIfAbsent(end, none -> new HashSet<>()).add(key);
                }
            }
            watermark = watermark == null ? time - 31 : Math.max(watermark, time - 31);
            fireUpTo(watermark + 1, "WATERMARK");
        }

        void fireUpTo(long last, String cause) {
            waiting.headMap(last, true)
                    .forEach((end, keys) ->
                            firings.add(rows.size() + " " + end + " ON_TIME " + cause + " " + keys.size()));
            waiting.headMap(last, true).clear();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void agreesWithBruteForce(int seed) throws IOException {
        var random = new Random(seed);
        var model = new Model();
        input(2000, i -> {
            long time = 5L * i - 3000 - (random.nextInt(3) == 0 ? random.nextInt(250) : 0);
            String key = "k" + random.nextInt(1 + random.nextInt(9));
            int value = random.nextInt(100);
            model.add(time, key, value);
            return time + "," + key + "," + value;
        });
        model.fireUpTo(Long.MAX_VALUE, "END");
        Tree data = report(TIMED + "--window tumbling:100ms --out-of-order 30ms --lateness 50ms --agg sum:v");

        assertThat(data.list("arrivals.rows").stream()
                        .map(row -> Arrays.asList(
                                row.get("0"),
                                row.get("1"),
                                row.get("2"),
                                row.get("3"),
                                label(data, row, "4"),
                                row.get("5"))))
                .containsExactlyElementsOf(model.rows);
        assertThat(data.list("firings.list").stream()
                        .map(f ->
                                f.get("0") + " " + f.get("2") + " " + f.get("3") + " " + f.get("4") + " " + f.get("8")))
                .containsExactlyElementsOf(model.firings);
        assertThat(data.list("firings.reasons").stream()
                        .mapToLong(reason -> reason.number("2"))
                        .sum())
                .isEqualTo(Files.readAllLines(here.path("out")).size() - 1L);

        long above = -1;
        for (Tree bin : data.list("disorder.bins")) {
            long from = above;
            above = bin.number("0");
            for (int late = 0; late <= 1; late++) {
                Long flag = (long) late;
                assertThat(bin.number(String.valueOf(1 + late)))
                        .isEqualTo(model.rows.stream()
                                .filter(row -> (Long) row.get(2) > from
                                        && (Long) row.get(2) <= bin.number("0")
                                        && flag.equals(row.get(5)))
                                .count());
            }
        }
        assertThat(model.rows.stream().mapToLong(row -> (Long) row.get(2)).max())
                .hasValue(data.number("disorder.largest"));
        assertThat(above).isGreaterThanOrEqualTo(data.number("disorder.largest"));

        Map<Object, Long> counts =
                model.rows.stream().collect(Collectors.groupingBy(row -> row.get(4), Collectors.counting()));
        assertThat(data.list("leaders.keys").stream().map(key -> key.number("rows")))
                .containsExactlyElementsOf(counts.values().stream()
                        .sorted(Comparator.reverseOrder())
                        .limit(6)
                        .toList());
        for (Tree key : data.list("leaders.keys")) {
            String name = label(data, key, "label");
            assertThat(key.number("rows")).isEqualTo(counts.get(name));
            assertThat(key.list("lines.0.points").stream()
                            .map(point -> Map.entry(point.number("0"), (Double) point.get("2"))))
                    .containsExactlyElementsOf(model.sums.get(name).entrySet());
        }
    }

    /** Twelve rows: the times 0 to 9, a bad one, and 0 again. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --window tumbling:5ms                                     | 11 | 0 | 0 | 0 | 0
            --window tumbling:5ms --out-of-order 0s                   | 10 | 1 | 0 | 0 | 0
            --window tumbling:5ms --out-of-order 0s --where v<8       |  8 | 1 | 0 | 0 | 2
            --window sliding:2ms/5ms                                  |  5 | 0 | 0 | 6 | 0
            --window count:4                                          |  8 | 0 | 3 | 0 | 0
            --window count:4 --flush                                  | 11 | 0 | 0 | 0 | 0
            --window count:1/4                                        |  2 | 0 | 3 | 6 | 0
            --window tumbling:5ms --out-of-order 0s --trigger count:2 |  8 | 1 | 2 | 0 | 0
            """)
    void everyRowHasOneFate(String flags, long windowed, long late, long unfinished, long between, long filtered)
            throws IOException {
        input(12, i -> (i == 10 ? "never" : i % 11) + ",a," + i % 10);
        Tree data = report(TIMED + "--agg count --bad-rows @bad " + flags);
        assertThat(data.get("totals.fates"))
                .isEqualTo(Map.of(
                        "windowed",
                        windowed,
                        "late",
                        late,
                        "unfinished",
                        unfinished,
                        "between",
                        between,
                        "filtered",
                        filtered,
                        "setAside",
                        1L,
                        "tombstones",
                        0L));
        assertThat(data.number("totals.read"))
                .isEqualTo(12)
                .isEqualTo(windowed + late + unfinished + between + filtered + 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--window tumbling:5ms", "--window tumbling:5ms --early count:2"})
    void rowsThatWaitForTheEndMeetNoWatermark(String flags) throws IOException {
        input(20, i -> i + ",a,1");
        Tree data = report(TIMED + "--agg count " + flags);
        assertThat(data.list("arrivals.rows")).hasSize(20).allMatch(row -> row.get("3") == null);
        assertThat(data.list("firings.list"))
                .isNotEmpty()
                .allMatch(firing -> firing.get("4").equals("END") && firing.get("5") == null);
    }

    @Test
    void anEmptyInputGetsAPage() throws IOException {
        input(0, i -> "");
        assertThat(report(TIMED + "--window tumbling:1s --agg count").number("totals.read"))
                .isZero();
    }

    @Test
    void aSampleKeepsRareLateRowsAndPeaksAndMissesNoKeyThatTakesTurns() throws IOException {
        input(
                100_000,
                i -> (i % 100 == 99 ? i - 50 : i) + ",k" + i % 2 + "," + (i == 31_416 ? 999 : i == 27_182 ? -999 : 1));
        Tree data = report(TIMED + "--window tumbling:1ms --out-of-order 0s --agg max:v");

        List<Tree> rows = data.list("arrivals.rows");
        assertThat(rows.stream().filter(row -> row.number("5") == 1).map(row -> row.number("0")))
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(1, 1000).mapToObj(n -> 100 * n).toList());
        assertThat(data.get("arrivals.kept")).isEqualTo(Map.of("seen", 99_000L, "oneIn", 8L));
        // Each key has an eighth of its 25,000 rows in each half.
        assertThat(rows.stream()
                        .filter(row -> row.number("5") == 0)
                        .collect(Collectors.groupingBy(
                                row -> row.get("4") + " " + (row.number("0") > 50_000), Collectors.counting()))
                        .values())
                .hasSize(4)
                .allMatch(count -> count > 2800 && count < 3400);
        assertThat(data.get("leaders.keys.0.lines.0.thinned")).isEqualTo(true);
        assertThat(data.list("leaders.keys.0.lines.0.points").stream()
                        .map(point -> point.get("0") + " " + point.get("2")))
                .hasSizeBetween(500, 2000)
                .contains("31417 999.0", "27183 -999.0");
    }

    @Test
    void aKeyThatStartsLateLeadsAmongTooManyToFollow() throws IOException {
        input(30_000, i -> i + "," + (i >= 20_000 && i % 50 == 0 ? "busy" : "k" + i) + ",1");
        Tree data = report(TIMED + "--window tumbling:1s --out-of-order 0s --agg count");
        Tree first = data.at("leaders.keys.0");
        assertThat(label(data, first, "label")).isEqualTo("busy");
        assertThat(200L).isBetween(first.number("rows"), first.number("rows") + first.number("missed"));
        assertThat(first.number("missed")).isBetween(1L, 30_000L / 500);
    }

    @Test
    void hugeKeysThatDifferOnlyAtTheirEndsStayApart() throws IOException {
        input(3, i -> i + "," + "x".repeat(100_000) + (i == 0 ? "Aa" : "BB") + ",1");
        Tree data = report(TIMED + "--window tumbling:1s --agg count");
        assertThat(data.list("leaders.keys").stream().map(key -> key.number("rows")))
                .containsExactly(2L, 1L);
        assertThat(data.get("labels.0")).isEqualTo("x".repeat(79) + "…");
    }

    /** Each list is as full as it gets, of the longest numbers and of text that takes six bytes a character. */
    @Test
    void staysUnderThreeMegabytes() throws IOException {
        String wide = "<".repeat(90);
        long first = -250_000_000_000_000L;
        input(
                16_000,
                i -> (i < 12_000 ? first + 1000L * (i / 6) : i == 12_000 ? -first : first + i) + ","
                        + (i < 12_000 ? i % 6 + wide : i + wide) + ",-1.2345678901234567e-300");
        String conditions = (" --where k!=" + wide).repeat(60);
        Tree data = report(TIMED + "--window tumbling:1s --out-of-order 0s --agg sum:v" + conditions);
        assertThat(data.list("arrivals.rows")).hasSize(16_000).anyMatch(row -> row.number("4") == -1);
        assertThat(data.list("leaders.keys"))
                .hasSize(6)
                .allMatch(key -> key.list("lines.0.points").size() == 2000);
        assertThat(Files.size(here.path("page.html"))).isLessThan(3_000_000);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"1000000, 1000000, 0", "900000, 900, 0", "200, 200, 500000"})
    void needsLittleMemory(int rows, int keys, int keyLength) throws Exception {
        String padding = "x".repeat(keyLength);
        input(rows, i -> i + "," + padding + i % keys + "," + i);
        String flags = TIMED + "--window tumbling:1ms --out-of-order 0s --agg sum:v";
        try (var command = new Command(here, List.of(), "-Xmx64m", flags)) {
            command.outcome().lines();
        }
        assertThat(data().number("totals.results")).isEqualTo(rows);
        assertThat(Files.size(here.path("page.html"))).isLessThan(3_000_000);
    }

    @Test
    void aResumedRunCountsAllRowsAndDrawsItsOwn() throws IOException {
        input(1000, i -> (i % 100 == 50 ? 0 : i) + ",a,1");
        String flags = TIMED + "--window tumbling:10ms --out-of-order 0s --agg count" + Workspace.CHECKPOINTS;
        assertThat(here.run(flags, Workspace.after(420)).status()).isEqualTo(130);
        assertThat(here.path("page.html")).doesNotExist();

        Tree data = report(flags);
        long before = data.number("resumedAfter");
        assertThat(before).isBetween(100L, 420L);
        assertThat(data.list("arrivals.rows")).hasSize((int) (1000 - before));
        assertThat(data.number("arrivals.rows.0.0")).isEqualTo(before + 1);
        assertThat(data.number("totals.fates.late")).isEqualTo(10);
        assertThat(data.number("totals.fates.windowed")).isEqualTo(990);

        assertThat(report(flags))
                .as("a run with nothing to do leaves the page alone")
                .isEqualTo(data);
    }

    @Test
    @Timeout(60)
    void aSignalEndsAnEndlessRunWithItsPage() throws Exception {
        input(11, i -> i + ",a,1");
        try (var run = new Running(
                here,
                TIMED.replace("--output @out", "") + "--follow --window tumbling:10ms --out-of-order 0s --agg count")) {
            run.await(() -> run.rows().size() == 1);
            assertThat(run.stop().status()).isEqualTo(130);
        }
        assertThat(data().number("totals.read")).isEqualTo(11);
        assertThat(data().get("run.endless")).isEqualTo(true);
    }

    @Test
    void aFailedRunLeavesAnEarlierPageAlone() throws IOException {
        input(1, i -> "never,a,1");
        Files.writeString(here.path("page.html"), "earlier");
        assertThat(here.run(TIMED + "--window global --agg count").status()).isEqualTo(1);
        assertThat(here.path("page.html")).hasContent("earlier");
    }

    @Test
    void aPageThatCannotBeWrittenIsAnErrorAndTheResultsStay() throws IOException {
        assumeTrue(Files.exists(Path.of("/dev/full")), "there is no /dev/full");
        input(1, i -> "0,a,1");
        here.run(TIMED.replace("@page.html", "/dev/full") + "--window global --agg count")
                .failsWith(1, "Cannot write /dev/full");
        assertThat(here.path("out")).hasContent("k,count\na,1");
    }

    @Test
    void itsDraftMayNotBeAnInput() throws IOException {
        Files.writeString(here.path("page.html.partial"), "k\na\n");
        here.run("@page.html.partial --report @page.html --window global --agg count")
                .failsWith(2, "--report's draft", "is also an input");
    }

    @Test
    void thePageCarriesTheChartLibrarysLicence() throws IOException {
        input(1, i -> "0,a,1");
        report(TIMED + "--window global --agg count");
        assertThat(here.path("page.html")).content().contains("Leon Sorokin", "Permission is hereby granted");
    }

    @Test
    void aPlainRunLoadsNoneOfIt() throws Exception {
        try (var command =
                new Command(here, List.of(), "-verbose:class", "../samples/sales.csv --window global --agg count")) {
            assertThat(command.outcome().lines())
                    .anyMatch(line -> line.contains("io.mullion.cli.run."))
                    .noneMatch(line -> line.contains("io.mullion.cli.report."));
        }
    }
}
