package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the command on whole data sets, and compares its results with computations that share no code with it. A subclass
 * supplies the files.
 */
abstract class DataSetChecks {
    /** Returns the data set with this file name. */
    abstract Path find(String name) throws IOException;

    /** Returns how many rows the data set with this file name has. */
    abstract int rowsIn(String name);

    private record Cell(Instant end, String key) {}

    private static <V> Map<Cell, V> inOutputOrder() {
        return new TreeMap<>(Comparator.comparing(Cell::end).thenComparing(Cell::key));
    }

    @Test
    void slidingWindowsOverWikipediaEditsRunOnSlices() throws IOException {
        Path file = find("wikiticker-2015-09-12-sampled.json.gz");
        Pattern fields = Pattern.compile(
                "\\{\"time\":\"([^\"]+)\",\"channel\":\"([^\"]+)\".*,\"delta\":(-?\\d+),.*", Pattern.DOTALL);
        Map<Cell, long[]> windows = inOutputOrder();
        for (String line : unpack(file).lines().toList()) {
            Matcher edit = fields.matcher(line);
            assertThat(edit.matches()).isTrue();
            long second = Instant.parse(edit.group(1)).getEpochSecond();
            for (long end = second / 300 * 300 + 300; end - 3600 <= second; end += 300) {
                long[] totals = windows.computeIfAbsent(
                        new Cell(Instant.ofEpochSecond(end), edit.group(2)), cell -> new long[2]);
                totals[0]++;
                totals[1] += Long.parseLong(edit.group(3));
            }
        }
        var expected = new ArrayList<>(List.of("channel,window_start,window_end,count,sum_delta"));
        windows.forEach((cell, totals) -> expected.add(
                cell.key + "," + cell.end.minusSeconds(3600) + "," + cell.end + "," + totals[0] + "," + totals[1]));

        var outcome =
                Outcome.running("--time time --key channel --window sliding:1h/5m --agg count --agg sum:delta", file);

        assertThat(outcome.lines()).isEqualTo(expected);
        assertThat(outcome.err())
                .contains(rowsRead(file), "(plan: aligned, slices)")
                .doesNotContain("WARNING");
    }

    @Test
    void sessionsOverShuffledTaxiTripsInLocalTime() throws IOException {
        Path file = find("taxis.csv.gz");
        record Trip(String borough, ZonedDateTime time, BigDecimal total) {}
        List<Trip> trips = records(file).stream()
                .map(row -> new Trip(
                        row.getField("pickup_borough"),
                        LocalDateTime.parse(row.getField("pickup").replace(' ', 'T'))
                                .atZone(ZoneId.of("America/New_York")),
                        new BigDecimal(row.getField("total"))))
                .sorted(Comparator.comparing(Trip::borough).thenComparing(Trip::time))
                .toList();
        Map<Cell, String> sessions = inOutputOrder();
        int first = 0;
        for (int i = 0; i < trips.size(); i++) {
            Trip trip = trips.get(i);
            ZonedDateTime end = trip.time.plus(Duration.ofMinutes(30));
            if (i + 1 == trips.size()
                    || !trips.get(i + 1).borough.equals(trip.borough)
                    || trips.get(i + 1).time.isAfter(end)) {
                BigDecimal sum =
                        trips.subList(first, i + 1).stream().map(Trip::total).reduce(BigDecimal.ZERO, BigDecimal::add);
                sessions.put(
                        new Cell(end.toInstant(), trip.borough),
                        String.join(
                                ",",
                                trip.borough,
                                ISO_OFFSET_DATE_TIME.format(trips.get(first).time),
                                ISO_OFFSET_DATE_TIME.format(end),
                                "" + (i + 1 - first),
                                plain(sum)));
                first = i + 1;
            }
        }

        var outcome = Outcome.running(
                "--time pickup --zone America/New_York --key pickup_borough --window session:30m --agg count --agg sum:total",
                file);

        assertThat(outcome.rows()).isEqualTo(List.copyOf(sessions.values()));
        assertThat(outcome.err()).contains(rowsRead(file)).doesNotContainIgnoringCase("warning");
    }

    @Test
    void daysOverEarthquakesListedNewestFirst() throws IOException {
        Path file = find("usgs-all_month.csv.gz");
        Map<Cell, List<String>> days = inOutputOrder();
        for (NamedCsvRecord quake : records(file)) {
            Instant end = Instant.parse(
                    LocalDate.parse(quake.getField("time").substring(0, 10)).plusDays(1) + "T00:00:00Z");
            days.computeIfAbsent(new Cell(end, quake.getField("net")), cell -> new ArrayList<>())
                    .add(quake.getField("mag"));
        }
        var expected = new ArrayList<String>();
        days.forEach((cell, texts) -> {
            List<BigDecimal> sizes = texts.stream()
                    .filter(text -> !text.isEmpty())
                    .map(BigDecimal::new)
                    .sorted()
                    .toList();
            expected.add(String.join(
                    ",",
                    cell.key,
                    "" + cell.end.minusSeconds(86_400),
                    "" + cell.end,
                    "" + texts.size(),
                    plain(sizes.get(0)),
                    plain(sizes.get(sizes.size() - 1))));
        });

        var outcome = Outcome.running(
                "--time time --key net --window tumbling:1d --agg count --agg min:mag --agg max:mag", file);

        assertThat(outcome.rows()).isEqualTo(expected);
        assertThat(outcome.err()).contains(rowsRead(file)).doesNotContainIgnoringCase("warning");
    }

    @ParameterizedTest
    @ValueSource(strings = {"day", "month"})
    void localPeriodsAgreeWithTheWeatherFilesOwnDates(String period) throws IOException {
        Path file = find("nyc-weather-2013.csv.gz");
        boolean days = period.equals("day");
        Map<String, Integer> expected = new TreeMap<>();
        for (NamedCsvRecord row : records(file)) {
            LocalDate start = LocalDate.of(
                    Integer.parseInt(row.getField("year")),
                    Integer.parseInt(row.getField("month")),
                    days ? Integer.parseInt(row.getField("day")) : 1);
            LocalDate end = days ? start.plusDays(1) : start.plusMonths(1);
            expected.merge(row.getField("origin") + "," + start + "," + end, 1, Integer::sum);
        }

        var outcome = Outcome.running(
                "--time time_hour --key origin --zone America/New_York --agg count --window calendar:" + period, file);

        assertThat(outcome.rows().stream()
                        .map(row -> row.replaceAll("T00:00:00-0[45]:00", ""))
                        .sorted())
                .containsExactlyElementsOf(expected.entrySet().stream()
                        .map(cell -> cell.getKey() + "," + cell.getValue())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ooo-d-2.csv.gz                            | ; | S.Client.Detection.Time | S.Device.ID    | A.Duration.send | 60
            ooo-d-2.csv.gz                            | ; | S.Message.received.time | S.Device.ID    | A.Duration.send | 10
            blocks_timestamps.csv.gz                  | , | Timestamp               |                | Block           | 3600
            machine_temperature_system_failure.csv.gz | , | timestamp               |                | value           | 3600
            taxis.csv.gz                              | , | pickup                  | pickup_borough | total           | 3600
            nyc-weather-2013.csv.gz                   | , | time_hour               | origin         | wind_gust       | 86400
            """)
    void needsNoFlagAboutItsForm(String name, String delimiter, String time, String key, String value, long seconds)
            throws IOException {
        Path file = find(name);
        List<List<String>> table = unpack(file)
                .lines()
                .map(line -> List.of(line.replace("\"", "").split(delimiter + " ?", -1)))
                .toList();
        List<String> header = table.get(0);
        Map<Cell, List<String>> windows = inOutputOrder();
        for (List<String> row : table.subList(1, table.size())) {
            long end = (epochSecond(row.get(header.indexOf(time))) / seconds + 1) * seconds;
            var cell = new Cell(Instant.ofEpochSecond(end), key == null ? "" : row.get(header.indexOf(key)) + ",");
            windows.computeIfAbsent(cell, absent -> new ArrayList<>()).add(row.get(header.indexOf(value)));
        }
        var expected = new ArrayList<String>();
        windows.forEach((cell, texts) ->
                expected.add(cell.key + cell.end.minusSeconds(seconds) + "," + cell.end + "," + texts.size() + ","
                        + texts.stream()
                                .filter(text -> !text.equals("NA"))
                                .map(BigDecimal::new)
                                .reduce(BigDecimal::add)
                                .map(DataSetChecks::plain)
                                .orElse("")));

        var outcome = Outcome.running(
                "--time " + time + (key == null ? "" : " --key " + key) + " --window tumbling:" + seconds
                        + "s --agg count --agg sum:" + value,
                file);

        assertThat(outcome.rows()).isEqualTo(expected);
        assertThat(outcome.err()).contains(rowsRead(file)).doesNotContain("WARNING");
        if (value.equals("wind_gust")) {
            long missing = table.stream()
                    .filter(row -> row.get(header.indexOf(value)).equals("NA"))
                    .count();
            assertThat(outcome.err()).contains(String.format(Locale.ROOT, "Missing: %,d values", missing));
        }
    }

    private static long epochSecond(String text) {
        if (text.matches("[0-9]+")) {
            return Long.parseLong(text.substring(0, 10));
        }
        String iso = text.contains(" ") ? text.replace(' ', 'T') + "Z" : text.replace("+0100", "+01:00");
        return OffsetDateTime.parse(iso).toEpochSecond();
    }

    private String rowsRead(Path file) {
        return String.format(
                Locale.ROOT, "%,d rows read", rowsIn(file.getFileName().toString()));
    }

    private static String unpack(Path file) throws IOException {
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static List<NamedCsvRecord> records(Path file) throws IOException {
        return CsvReader.builder().ofNamedCsvRecord(unpack(file)).stream().toList();
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
