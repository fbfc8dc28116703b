package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scanner of logs against their parser. */
class PlainLogLinesTest {
    private static final String[] MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ", -1);
    private static final String[] WORDS = {
        "a", "b", "-", "", "é", "e\u0301", "日本", "😀", "NA", "a b", "a\\\"b", "\\x22", "\\\\"
    };
    private static final String[] NUMBERS = {"1", "20", "-", "404", "7"};
    private static final String[] ODDITIES = {
        "", "\"", " ", "\t", "\r", "\uFEFF", "=", "\\", "\\n", "\\u20ac", "\\ud800", "x", ".5", "[", "]", "\0",
        " user=z", " USER=y", " agent"
    };
    private static final String PATTERN =
            "^(?<time>\\w+ +\\d+ \\S+) (?<user>[^|]*)\\|(?<bytes>[^|]*)(?:\\|(?<agent>(?:a|.)*))?";

    private final List<String> files = new ArrayList<>();

    PlainLogLinesTest(@TempDir Path folder) throws IOException {
        for (String name : List.of("a", "b")) {
            files.add(Files.createFile(folder.resolve(name)).toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"combined", "logfmt", "pattern"})
    void rowsMessagesAndCountsAreThoseOfTheParser(String kind) {
        long plain = 0;
        int inputs = Integer.getInteger("inputs", 60);
        for (int seed = 0; seed < inputs; seed++) {
            var random = new Random(new Random(seed).nextLong());
            List<String> names = seed % 4 == 0 ? List.of("-") : files.subList(0, 1 + seed % 2);
            InputSpec spec = spec(kind, names, random);
            Map<String, byte[]> bytes = new HashMap<>();
            for (String name : names) {
                bytes.put(
                        name,
                        log(
                                kind,
                                random,
                                seed % 10 == 1 ? 6000 : 1200,
                                spec.dialect().encoding()));
            }
            try {
                plain += Twins.assertAlike(spec, bytes, 1 + seed % 3, seed % 4 == 0 ? 3000 + seed : Integer.MAX_VALUE);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + e, e);
            }
        }
        assertThat(plain).as("rows that took the fast path").isGreaterThan(400L * inputs);
    }

    private static InputSpec spec(String kind, List<String> names, Random random) {
        var log = Dialect.Log.of(
                kind.equals("logfmt") ? null : kind.equals("pattern") ? PATTERN : kind, random.nextInt(4) > 0);
        Charset charset = random.nextInt(5) == 0 ? ISO_8859_1 : UTF_8;
        var dialect = new Dialect(
                Dialect.Format.LOG, charset, null, null, List.of(), null, List.of(), 0, null, false, true, log);
        var columns = new Columns(
                random.nextInt(6) == 0 ? List.of() : List.of("time"),
                random.nextBoolean() ? List.of("user") : List.of("user", "agent"),
                List.of("bytes"),
                List.of("agent"),
                Map.of());
        return new InputSpec(
                names,
                columns,
                TimeFormat.of(kind.equals("pattern") && random.nextInt(4) == 0 ? "MMM d HH:mm:ss" : null, 2023),
                ZoneId.of(random.nextBoolean() ? "UTC" : "Europe/Paris"),
                dialect,
                random.nextInt(4) == 0 ? List.of(new Condition("bytes", ">", "1")) : List.of(),
                RowProgram.NONE,
                random.nextBoolean(),
                random.nextInt(8) == 0 ? null : "bad",
                RulesVersion.V2,
                null);
    }

    private static byte[] log(String kind, Random random, int lines, Charset charset) {
        var text = new StringBuilder(charset.equals(UTF_8) && random.nextInt(4) == 0 ? "\uFEFF" : "");
        String end = random.nextInt(3) == 0 ? "\r\n" : "\n";
        int month = 9;
        int firstAgent = random.nextInt(2 * lines) / 2;
        for (int i = 0; i < lines; i++) {
            month += random.nextInt(200) == 0 ? random.nextInt(5) - 1 : 0;
            var line = new StringBuilder(line(kind, random, MONTHS[Math.floorMod(month, 12)], i >= firstAgent));
            if (random.nextInt(80) == 0) {
                int at = random.nextInt(line.length() + 1);
                line.replace(at, at + random.nextInt(3), pick(random, ODDITIES));
            }
            text.append(line).append(i < lines - 1 || random.nextBoolean() ? end : "");
            if (random.nextInt(100) == 0) {
                text.append((pick(random, "\tat a.B(B.java:1)", "", " ", "Caused by: é") + end)
                        .repeat(1 + random.nextInt(30)));
            }
        }
        byte[] bytes = text.toString().getBytes(charset);
        if (random.nextInt(15) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) 0xFF;
        }
        return bytes;
    }

    private static String line(String kind, Random random, String month, boolean hasAgent) {
        int day = 1 + random.nextInt(29);
        String clock =
                String.format(Locale.ROOT, "%02d:%02d:%02d", random.nextInt(4), random.nextInt(60), random.nextInt(60));
        String user = pick(random, WORDS);
        String bytes = pick(random, NUMBERS);
        String agent = pick(random, WORDS);
        return switch (kind) {
            case "combined" ->
                String.format(
                                Locale.ROOT,
                                "::1 - %s [%02d/%s/2024:%s +0100] \"GET / HTTP/1.1\" 200 %s",
                                user.isEmpty() ? "-" : user,
                                day,
                                month,
                                clock,
                                bytes)
                        + (hasAgent ? " \"-\" \"" + agent + '"' : "");
            case "logfmt" ->
                String.format(Locale.ROOT, "time=\"%s %2d %s\" user=\"%s\" bytes=%s", month, day, clock, user, bytes)
                        + (hasAgent ? pick(random, " agent", " Agent=x", "", " agent=\"" + agent + '"') : "");
            default ->
                String.format(Locale.ROOT, "%s %2d %s %s|%s", month, day, clock, user, bytes)
                        + (hasAgent ? "|" + agent : "");
        };
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
