package io.mullion.cli;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded, made-up rows in the forms of the public data sets: the same column names, quoting, times and kinds of disorder. */
final class GeneratedDataSets {
    static final int ROWS = 3000;

    private static final Instant START = Instant.parse("2021-02-20T00:00:00Z");
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    private final Random random = new Random(11);

    private GeneratedDataSets() {}

    /** Writes the stand-in for the data set with this file name, compressed with gzip. */
    static Path write(Path folder, String name) throws IOException {
        return Files.write(folder.resolve(name), InputTest.gzip(new GeneratedDataSets().text(name)));
    }

    private String text(String name) {
        return switch (name) {
            case "wikiticker-2015-09-12-sampled.json.gz" -> lines(this::edit);
            case "taxis.csv.gz" -> "pickup,fare,tip,total,payment,pickup_borough\n" + lines(i -> trip());
            case "usgs-all_month.csv.gz" -> "time,mag,nst,place,net\n" + lines(this::quake);
            case "ooo-d-2.csv.gz" ->
                "\"S.Message.received.time\";\"S.Device.ID\";\"S.Client.Detection.Time\";\"A.Duration.send\"\n"
                        + lines(this::message);
            case "blocks_timestamps.csv.gz" -> "Block, Timestamp\n" + lines(this::block);
            case "machine_temperature_system_failure.csv.gz" -> "timestamp,value\n" + lines(this::temperature);
            case "nyc-weather-2013.csv.gz" -> "origin,year,month,day,wind_gust,time_hour\n" + lines(this::weather);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static String lines(IntFunction<String> line) {
        return IntStream.range(0, ROWS).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private BigDecimal cents(int bound) {
        return BigDecimal.valueOf(random.nextInt(bound), 2);
    }

    private static String withoutZone(TemporalAccessor time) {
        return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).format(time);
    }

    /** JSON with nulls, booleans, escapes and text beyond ASCII. */
    private String edit(int i) {
        return "{\"time\":\"" + START.plusMillis(9001L * i) + "\",\"channel\":\"" + oneOf("#north", "#south", "#east")
                + "\",\"city\":null,\"comment\":\"" + oneOf("déjà {{vu}}", "a \\\"word\\\", \\\\", "窓")
                + "\",\"minor\":"
                + random.nextBoolean() + ",\"delta\":" + (random.nextInt(900) - 300) + ",\"added\":0}";
    }

    /** Local times in no order, across the change to summer time on 14 March. Some keys are empty. */
    private String trip() {
        BigDecimal fare = cents(4000).add(BigDecimal.ONE);
        BigDecimal tip = cents(900);
        return withoutZone(START.plusSeconds(random.nextInt(30 * 86_400)).atZone(NEW_YORK)) + "," + fare + "," + tip
                + "," + fare.add(tip) + "," + oneOf("credit card", "credit card", "cash", "") + ","
                + oneOf("Hill", "Old Town", "Docks", "");
    }

    /** Newest first, with empty cells, negative numbers and commas in quotes. */
    private String quake(int i) {
        return START.minusMillis(600_007L * i) + ","
                + (i % 50 == 7 ? "" : cents(700).subtract(BigDecimal.ONE)) + ",,\"" + i + "km N of Here, There\","
                + oneOf("aa", "bb");
    }

    /** Semicolons, an offset without a colon, and epoch milliseconds that are out of order. */
    private String message(int i) {
        Instant received = START.plusMillis(111L * i);
        int delay = random.nextInt(3000);
        return "\""
                + DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT)
                        .format(received.atOffset(ZoneOffset.ofHours(1)))
                + "\";\"dev_" + random.nextInt(12) + "\";" + (received.toEpochMilli() - delay) + ";"
                + (i % 40 == 0 ? "NA" : delay);
    }

    /** A space after each comma, and epoch seconds that are out of order. */
    private String block(int i) {
        return i + ", " + (START.getEpochSecond() + 600L * i + random.nextInt(5000));
    }

    /** Numbers of 16 digits, and an hour that comes twice. */
    private String temperature(int i) {
        return withoutZone(START.plusSeconds(300L * (i < 1000 ? i : i - 12)).atOffset(ZoneOffset.UTC)) + ","
                + BigDecimal.valueOf(random.nextLong(1_000_000_000_000_000L, 9_000_000_000_000_000L), 14);
    }

    /** One station after the other. One sees the clocks go forward, and the other sees them go back. */
    private String weather(int i) {
        boolean spring = i < ROWS / 2;
        Instant time = START.plus(Duration.ofDays(spring ? 0 : 150).plusHours(i));
        LocalDate day = LocalDate.ofInstant(time, NEW_YORK);
        return (spring ? "AAA," : "BBB,") + day.getYear() + "," + day.getMonthValue() + "," + day.getDayOfMonth() + ","
                + (random.nextInt(12) > 0 ? "NA" : cents(5000)) + "," + time;
    }
}
