package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the page of recipes, as they stand there, on larger seeded files, and asks DuckDB the same. */
@Tag("slow")
@Timeout(120)
class RecipesTest {
    private static final int ROWS = 20_000;
    private static final Instant START = Instant.parse("2024-03-04T08:00:00Z");

    private final Random random = new Random(7);
    private final Path folder;
    private final Manual manual;
    /** What the log says, as a table, so that DuckDB shares no parsing with the command. */
    private final StringBuilder truth = new StringBuilder();

    RecipesTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        this.manual = Manual.in(folder);
    }

    private void assertRecipe(String heading, String query) throws Exception {
        String page = Files.readString(Manual.ROOT.resolve("docs/recipes/command.md"));
        Matcher block = Manual.BLOCK.matcher(page);
        assertThat(block.find(page.indexOf("## " + heading))).isTrue();
        String command = block.group(2).replaceFirst("^\\$ ", "").split("(?<!\\\\)\n", -1)[0];

        String summary = manual.shell(command + " --output results.csv", System.getProperty("java.class.path"));

        assertThat(summary).doesNotContain("WARNING");
        Path table = Files.writeString(folder.resolve("truth.csv"), truth);
        try (var duck = new DuckDb()) {
            duck.assertGives(
                    query.replace("TRUTH", "'" + table + "'"),
                    new Outcome(0, Files.readString(folder.resolve("results.csv")), ""));
        }
    }

    private void writeSample(String name, IntFunction<String> line) throws IOException {
        Files.writeString(
                folder.resolve("samples").resolve(name),
                IntStream.range(0, ROWS).mapToObj(line).collect(Collectors.joining("\n", "", "\n")));
    }

    private static String spell(String pattern, Instant time, int offset) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time.atOffset(ZoneOffset.ofHours(offset)));
    }

    private void writeAccessLog(String name, boolean timed) throws IOException {
        truth.append("client,time,path,status,ms\n");
        writeSample(name, i -> {
            Instant time = START.plusSeconds(i + random.nextInt(20));
            String client = "2001:db8::" + random.nextInt(900);
            int page = random.nextInt(6);
            int status = random.nextInt(100) < 2 * page ? 500 + random.nextInt(4) : 200;
            int ms = random.nextInt(3000);
            truth.append(client + "," + time + ",/p/" + page + "," + status + "," + ms + "\n");
            return "%s - - [%s] \"GET /p/%d%s HTTP/1.1\" %d 512 \"-\" \"Agent 1.0 (X11)\"%s"
                    .formatted(
                            client,
                            spell("dd/MMM/yyyy:HH:mm:ss Z", time, 1),
                            page,
                            i % 3 == 0 ? "?q=" + i : "",
                            status,
                            timed ? " " + BigDecimal.valueOf(ms, 3) : "");
        });
    }

    @Test
    void errorRate() throws Exception {
        writeAccessLog("timed-access.log", true);

        assertRecipe("The error rate", """
                SELECT path, time_bucket(INTERVAL 5 MINUTE, time) AS start, start + INTERVAL 5 MINUTE, count(*),
                  (2000 * count_if(status >= 500) + count(*)) // (2 * count(*)) * 0.001 AS rate,
                  round(quantile_cont(ms::DECIMAL(18, 6), 0.99)::DECIMAL(18, 3))
                FROM TRUTH GROUP BY path, start HAVING rate > 0.05 ORDER BY start, path""");
    }

    @Test
    void errorsInAJavaLog() throws Exception {
        truth.append("time,level\n");
        writeSample("app.log", i -> {
            Instant time = START.plusMillis(170L * i);
            String level = List.of("INFO", "INFO", "WARN", "ERROR", "FATAL").get(random.nextInt(5));
            truth.append(time + "," + level + "\n");
            return spell("yyyy-MM-dd HH:mm:ss,SSS", time, 0) + " " + level + " [main] shop.Cart - No ERROR, \"yet"
                    + (level.equals("ERROR")
                            ? "\njava.io.IOException: disk ERROR 5\n\tat a.B.c(B.java:1)\n\t... 3 more"
                            : "");
        });

        assertRecipe("Errors per minute", """
                SELECT date_trunc('minute', time) AS start, start + INTERVAL 1 MINUTE, count_if(level = 'ERROR' OR level = 'FATAL')
                FROM TRUTH GROUP BY start ORDER BY start""");
    }

    private void writeTrades() throws IOException {
        truth.append("time,symbol,price,size\n");
        writeSample("trades.csv", i -> {
            String line = START.plusMillis(i * 7919L % ROWS * 50) + ",S" + random.nextInt(5) + ","
                    + BigDecimal.valueOf(9000 + random.nextInt(2000), 2) + "," + (1 + random.nextInt(900));
            truth.append(line).append('\n');
            return i == 0 ? "time,symbol,price,size\n" + line : line;
        });
    }

    @Test
    void priceBars() throws Exception {
        writeTrades();

        assertRecipe("Open, high", """
                SELECT symbol, date_trunc('minute', time) AS start, start + INTERVAL 1 MINUTE, first(price ORDER BY time),
                  max(price), min(price), last(price ORDER BY time), round(sum(price * size) / sum(size), 4)
                FROM TRUTH GROUP BY symbol, start ORDER BY start, symbol""");
    }

    @Test
    void sessionLengths() throws Exception {
        writeAccessLog("access.log", false);

        assertRecipe("The median length", """
                WITH marked AS (SELECT *, time - lag(time) OVER (PARTITION BY client ORDER BY time) > INTERVAL 30 MINUTE AS begins FROM TRUTH),
                numbered AS (SELECT *, count(*) FILTER (begins) OVER (PARTITION BY client ORDER BY time) AS session FROM marked),
                sessions AS (SELECT min(time) AS first, epoch(max(time)) - epoch(min(time)) AS seconds FROM numbered GROUP BY client, session)
                SELECT date_trunc('hour', first) AS start, start + INTERVAL 1 HOUR, count(*), median(seconds)
                FROM sessions GROUP BY start ORDER BY start""");
    }

    @Test
    void movingAverage() throws Exception {
        writeTrades();

        assertRecipe("A moving average", """
                SELECT symbol, time, price, round(avg(price) OVER (PARTITION BY symbol ORDER BY time ROWS 2 PRECEDING), 3)
                FROM TRUTH ORDER BY time""");
    }

    private void writeTable(String name, String header, IntFunction<String> row) throws IOException {
        writeSample(name, i -> (i == 0 ? header + "\n" : "") + row.apply(i));
        truth.append(Files.readString(folder.resolve("samples").resolve(name)));
    }

    @Test
    void cardFeatures() throws Exception {
        writeTable(
                "payments.csv",
                "time,card,amount,country",
                i -> START.plusSeconds(i * 7919L % ROWS * 10) + ",c" + random.nextInt(90) + ","
                        + (1 + random.nextInt(900)) + ",L" + random.nextInt(30));
        List<String> columns = new ArrayList<>();
        for (String aggregate :
                List.of("count(*) OVER W", "coalesce(sum(amount) OVER W, 0)", "count(DISTINCT country) OVER W")) {
            for (int minutes : List.of(10, 60, 1440)) {
                columns.add(aggregate.replace(
                        "OVER W",
                        "OVER (PARTITION BY card ORDER BY time RANGE BETWEEN INTERVAL " + minutes
                                + " MINUTE PRECEDING AND INTERVAL 1 SECOND PRECEDING)"));
            }
        }

        assertRecipe(
                "Features of cards",
                "SELECT card, time, amount, " + String.join(", ", columns) + " FROM TRUTH ORDER BY time");
    }

    @Test
    void meters() throws Exception {
        writeTable(
                "meters.csv",
                "time,meter,kwh",
                i -> START.plusSeconds(20L * i) + ",m" + i % 7 + "," + (3 * i + random.nextInt(9)) % 1000);

        assertRecipe("A meter's use", """
                WITH steps AS (SELECT *, kwh - lag(kwh, 1, kwh) OVER (PARTITION BY meter ORDER BY time) AS rise FROM TRUTH)
                SELECT meter, date_trunc('hour', time) AS start, start + INTERVAL 1 HOUR, sum(if(rise < 0, kwh, rise))
                FROM steps GROUP BY meter, start ORDER BY start, meter""");
    }

    @Test
    void tips() throws Exception {
        assertTips(GeneratedDataSets.write(folder, "taxis.csv.gz"));
    }

    @Test
    void tipsInThePublicData() throws Exception {
        Path trips = Path.of("../../shared/data/taxis.csv.gz");
        assumeTrue(Files.exists(trips), "The public data is absent");
        assertTips(Files.copy(trips, folder.resolve("taxis.csv.gz")));
    }

    private void assertTips(Path trips) throws Exception {

        assertRecipe("Tips", """
                SELECT coalesce(pickup_borough, 'unknown') AS borough, count(*), round(100 * sum(tip) / sum(fare), 1)
                FROM '%s' WHERE payment = 'credit card' GROUP BY borough ORDER BY borough""".formatted(trips));
    }
}
