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
import java.util.stream.IntStream;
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

    // The places of a key's cells.
    private static final String KEY_LABEL = "0";
    private static final String KEY_ROWS = "1";
    private static final String KEY_MISSED = "2";
    private static final String KEY_THINNED = "5";
    private static final String KEY_RESULTS = "6";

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

    private static Map<Long, Tree> firingsById(Tree data) {
        return data.list("firings.list").stream()
                .collect(Collectors.toMap(firing -> firing.number("7"), firing -> firing));
    }

    /** Tumbling windows of 100 ms, with 30 ms of disorder and 50 ms of lateness, followed row by row. */
    private static final class Model {
        final List<List<Object>> rows = new ArrayList<>();
        final List<String> firings = new ArrayList<>();
        final Map<String, Map<Long, Integer>> sums = new TreeMap<>();
        final Map<String, List<String>> results = new TreeMap<>();
        final NavigableMap<Long, Set<String>> waiting = new TreeMap<>();
        Long watermark;

        void add(long time, String key, int value) {
            long end = Math.floorDiv(time, 100) * 100 + 100;
            boolean late = watermark != null && watermark >= end - 1 + 50;
            long lag = watermark == null ? 0 : Math.max(0, watermark + 31 - time);
            rows.add(Arrays.asList(rows.size() + 1L, time, lag, watermark, key, late ? 1L : 0L));
            if (!late) {
                sums.computeIfAbsent(key, none -> new TreeMap<>()).merge(end, value, Integer::sum);
                if (watermark != null && watermark >= end - 1) {
                    firings.add(rows.size() + " " + end + " LATE ROW 1");
                    write(key, end, "ROW");
                } else {
                    waiting.computeIfAbsent(end, none -> new HashSet<>()).add(key);
                }
            }
            watermark = watermark == null ? time - 31 : Math.max(watermark, time - 31);
            fireUpTo(watermark + 1, "WATERMARK");
        }

        void write(String key, long end, String cause) {
            results.computeIfAbsent(key, none -> new ArrayList<>())
                    .add(rows.size() + " " + end + " " + cause + " "
                            + sums.get(key).get(end));
        }

        void fireUpTo(long last, String cause) {
            waiting.headMap(last, true).forEach((end, keys) -> {
                firings.add(rows.size() + " " + end + " ON_TIME " + cause + " " + keys.size());
                keys.forEach(key -> write(key, end, cause));
            });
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
        assertThat(data.list("keys.list").stream().map(key -> key.number(KEY_ROWS)))
                .containsExactlyElementsOf(counts.values().stream()
                        .sorted(Comparator.reverseOrder())
                        .toList());
        Map<Long, Tree> firings = firingsById(data);
        for (Tree key : data.list("keys.list")) {
            String name = label(data, key, KEY_LABEL);
            assertThat(key.number(KEY_ROWS)).isEqualTo(counts.get(name));
            assertThat(key.list(KEY_RESULTS).stream().map(result -> {
                        Tree firing = firings.get(result.number("0"));
                        return firing.get("0") + " " + firing.get("2") + " " + firing.get("4") + " " + result.get("2");
                    }))
                    .containsExactlyElementsOf(model.results.get(name));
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
        Map<Long, Tree> firings = firingsById(data);
        assertThat(data.number("keys.list.0." + KEY_THINNED)).isEqualTo(1);
        assertThat(data.list("keys.list.0." + KEY_RESULTS).stream()
                        .map(result -> firings.get(result.number("0")).get("2") + " " + result.get("2")))
                .hasSizeBetween(1000, 6000)
                .contains("31417 999", "27183 -999");
    }

    @Test
    void aThousandKeysAreAllListedAndAQuietOneKeepsAllItsResults() throws IOException {
        // The key k999 has three rows, and each other key has about 200.
        input(200_000, i -> i + ",k" + (i % 70_000 == 1 ? 999 : i % 999) + "," + i);
        Tree data = report(TIMED + "--window tumbling:1ms --out-of-order 0s --agg sum:v");

        assertThat(data.list("keys.list"))
                .hasSize(1000)
                .noneMatch(key -> key.list(KEY_RESULTS).isEmpty());
        Tree quiet = data.at("keys.list.999");
        assertThat(label(data, quiet, KEY_LABEL)).isEqualTo("k999");
        assertThat(quiet.list(KEY_RESULTS).stream().map(result -> result.get("2")))
                .containsExactly("1", "70001", "140001");
        assertThat(data.list("keys.list.0." + KEY_RESULTS)).hasSize((int) data.number("keys.list.0." + KEY_ROWS));
    }

    @Test
    void aValueKeepsDigitsThatADoubleWouldLose() throws IOException {
        input(2, i -> i + ",a," + (i == 0 ? "9007199254740992" : "1"));
        assertThat(report(TIMED + "--window global --agg sum:v").get("keys.list.0." + KEY_RESULTS + ".0.2"))
                .isEqualTo("9007199254740993");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tumbling:100ms",
                "tumbling:100ms --lateness 50ms",
                "tumbling:1ms --max-jump 1h",
                "sliding:300ms/100ms",
                "session:20ms",
                "trailing:50ms"
            })
    void theAdviceOnLateRowsKeepsThemAll(String window) throws IOException {
        var random = new Random(window.hashCode());
        input(500, i -> (10_000 + 7 * i - (i % 5 == 0 ? random.nextInt(1500) : 0)) + ",k" + i % 3 + ",1");
        String flags = TIMED + "--agg count --window " + window + " ";
        Tree data = report(flags + "--out-of-order 30ms");
        assertThat(data.number("totals.fates.late")).isPositive();

        Tree cured = report(flags + data.get("lateCure"));
        assertThat(cured.number("totals.fates.windowed")).isEqualTo(500);
        assertThat(cured.number("totals.partlyLate")).isZero();
        assertThat(cured.get("lateCure")).isNull();
    }

    @ParameterizedTest
    @CsvSource({"1, 1ms", "1999, 1999ms", "3457, 4s", "120000, 2m", "2383000, 40m", "7200001, 3h", "172800001, 3d"})
    void theAdviceIsRoundedUp(long behind, String advice) throws IOException {
        input(2, i -> (i == 0 ? behind : 0) + ",a,1");
        assertThat(report(TIMED + "--agg count --window tumbling:1ms --out-of-order 0s")
                        .get("lateCure"))
                .isEqualTo("--out-of-order " + advice);
    }

    @Test
    void aKeyThatStartsLateLeadsAmongTooManyToFollow() throws IOException {
        input(30_000, i -> i + "," + (i >= 20_000 && i % 50 == 0 ? "busy" : "k" + i) + ",1");
        Tree data = report(TIMED + "--window tumbling:1s --out-of-order 0s --agg count");
        Tree first = data.at("keys.list.0");
        assertThat(label(data, first, KEY_LABEL)).isEqualTo("busy");
        assertThat(200L).isBetween(first.number(KEY_ROWS), first.number(KEY_ROWS) + first.number(KEY_MISSED));
        assertThat(first.number(KEY_MISSED)).isBetween(1L, 30_000L / 500);
    }

    /** Each second has 1,000 rows. The 600 steady keys have one each, and 20 of the passing keys have a large value. */
    @ParameterizedTest
    @ValueSource(strings = {"--top 20 --out-of-order 0s", "--top 20", "--having s>1 --out-of-order 0s", "--having s>1"})
    void fewResultsAmongManyKeysAreAllKept(String flags) throws IOException {
        input(100_000, i -> i + ",k" + (i % 1000 < 600 ? i % 1000 : i) + "," + (i % 1000 >= 980 ? i : 1));
        Tree data = report(TIMED + "--window tumbling:1s --agg s=sum(v) " + flags);

        List<Tree> keys = data.list("keys.list");
        assertThat(keys.stream()
                        .flatMap(key -> key.list(KEY_RESULTS).stream()
                                .map(result -> label(data, key, KEY_LABEL) + "=" + result.get("2"))))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 100_000)
                        .filter(i -> i % 1000 >= 980)
                        .mapToObj(i -> "k" + i + "=" + i)
                        .toList());
        assertThat(keys.subList(0, 2000)).noneMatch(key -> key.list(KEY_RESULTS).isEmpty());
        assertThat(keys.subList(2000, keys.size())).allMatch(key -> key.number(KEY_ROWS) == 100);
    }

    @Test
    void everyListedKeyKeepsTheExtremesOfEveryAggregate() throws IOException {
        // In its windows 24 to 39, each key has first the dip and then the peak of each of eight aggregates.
        input(40 * 990, i -> i / 990 + ",k" + i % 990 + "," + i / 990);
        String aggregates = IntStream.range(0, 8)
                .mapToObj(n -> " --agg c%d=max(if(v=%d,1000000000001,if(v=%d,9000000000009,5000000000005)))"
                        .formatted(n, 24 + n, 32 + n))
                .collect(Collectors.joining());
        Tree data = report(TIMED + "--window tumbling:1ms --out-of-order 0s" + aggregates);

        assertThat(data.list("keys.list")).hasSizeGreaterThan(300);
        for (Tree key : data.list("keys.list")) {
            for (int n = 0; n < 8; n++) {
                String cell = String.valueOf(2 + n);
                assertThat(key.list(KEY_RESULTS).stream().map(result -> result.get(cell)))
                        .contains("1000000000001", "9000000000009");
            }
        }
        assertThat(Files.size(here.path("page.html"))).isLessThan(3_000_000);
    }

    @Test
    void differentKeysHaveDifferentNames() throws IOException {
        String side = "x".repeat(60);
        List<String> keys = List.of("a b", "a  b", side + side + "1", side + "1" + side, side + "2" + side);
        input(keys.size(), i -> i + "," + keys.get(i) + ",1");
        String cut = "x".repeat(39) + "…" + "x".repeat(39);
        assertThat(report(TIMED + "--window global --agg count").list("labels").stream()
                        .map(Tree::value))
                .containsExactlyInAnyOrder("a b", "a␣␣b", cut + "1", cut + "x", cut + "x (2)");
    }

    @Test
    void hugeKeysThatDifferOnlyAtTheirEndsStayApart() throws IOException {
        input(3, i -> i + "," + "x".repeat(100_000) + (i == 0 ? "Aa" : "BB") + ",1");
        Tree data = report(TIMED + "--window tumbling:1s --agg count");
        assertThat(data.list("keys.list").stream().map(key -> key.number(KEY_ROWS)))
                .containsExactly(2L, 1L);
        assertThat(data.get("labels.0")).isEqualTo("x".repeat(39) + "…" + "x".repeat(38) + "BB");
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
        assertThat(data.list("keys.list").subList(0, 6))
                .allMatch(key -> key.list(KEY_RESULTS).size() == 2000);
        assertThat(Files.size(here.path("page.html"))).isLessThan(3_000_000);
    }

    @Test
    void keysWhoseValuesHaveNoRoomAreLeftOut() throws IOException {
        input(4000, i -> i + ",k" + i % 1000 + "," + "<".repeat(90));
        String aggregates = IntStream.range(0, 8)
                .mapToObj(i -> " --agg c" + i + "=first(v)")
                .collect(Collectors.joining());
        Tree data = report(TIMED + "--window tumbling:1ms --out-of-order 0s" + aggregates);
        assertThat(data.number("keys.tracked")).isEqualTo(1000);
        assertThat(data.list("keys.list")).hasSizeBetween(6, 999);
        assertThat(Files.size(here.path("page.html"))).isLessThan(3_000_000);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"1000000, 1000000, 0", "900000, 900, 0", "200, 200, 500000", "150000, 900, 370"})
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

    @Tag("slow")
    @Test
    void needsLittleMemoryWhenEvenTheExtremesHaveNoRoom() throws Exception {
        var random = new Random(1);
        input(120_000, i -> i + "," + "k".repeat(300) + i % 3000 + "," + random.nextInt(1_000_000));
        String aggregates = IntStream.range(0, 8)
                .mapToObj(n -> " --agg c" + n + "=max(v%" + (1001 + 2 * n) + ")/7")
                .collect(Collectors.joining());
        String flags = TIMED + "--window tumbling:1ms --out-of-order 0s" + aggregates;
        try (var command = new Command(here, List.of(), "-Xmx64m", flags)) {
            command.outcome().lines();
        }
        assertThat(data().list("keys.list")).hasSizeGreaterThan(100);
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
        // The last late row has the time 0 and follows the time 949. A late first row would leave the value unknown.
        assertThat(data.get("lateCure")).isEqualTo(before % 100 == 50 ? null : "--out-of-order 949ms");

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
