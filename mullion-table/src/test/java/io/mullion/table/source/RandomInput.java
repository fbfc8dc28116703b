package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Files of mostly ordinary rows, with the columns t, k, note, v and w, and with flags to read them by. */
final class RandomInput {
    /** @param day if there is one, the column note holds it, and t only the clock */
    private record Times(
            String template,
            @Nullable String format,
            @Nullable String day) {
        Times(String template) {
            this(template, null, null);
        }
    }

    private static final Times[] TIMES = {
        new Times("2024-03-31T%02d:%02d:%02dZ"),
        new Times("2024-03-31T%02d:%02d:%02d.%03dZ"),
        new Times("2024-10-27 %02d:%02d:%02d"),
        new Times("2024-10-27T%02d:%02d:%02d.%06d+05:30"),
        new Times("17000%02d%01d%02d"),
        new Times("2024-02-29T%02d:%02d:%02d.%09d"),
        new Times("Mar 5 2024 %02d:%02d:%02d"),
        new Times("17000%02d%01d%02d%03d", "epoch-us", null),
        new Times("20241027%02d%02d%02d", "yyyyMMddHHmmss", null),
        new Times("2024-03-04T%02d:%02d:%02d", "yyyy-dd-MM'T'HH:mm:ss", null),
        new Times("453%02d.%d%02d", "excel", null),
        new Times("%02d:%02d:%02d", null, "2024-10-27")
    };

    /** How the column v is spelled in one file. */
    private enum Numbers {
        USUAL,
        DOUBTFUL,
        AMOUNTS,
        LATE
    }

    final InputSpec spec;
    final Map<String, byte[]> files = new LinkedHashMap<>();

    private final Random random;
    final boolean json;
    private final char delimiter;
    private final Times times;
    private final int oddOneIn;
    private final boolean quotesAll;
    private final boolean padded;
    private final boolean headless;
    private final boolean titled;
    private final int keys;
    private final String keyStart;
    private final Charset charset;
    private final @Nullable Locale locale;
    private Numbers numbers = Numbers.USUAL;
    private int row;

    /**
     * @param names the inputs, each of which gets so many rows
     * @param longKeys whether the keys are so many and so long that a scanner has to forget them
     */
    RandomInput(Random random, List<String> names, int rows, boolean longKeys) {
        this.random = random;
        json = random.nextInt(3) == 0;
        delimiter = pick(',', ',', ',', ';', ';', '\t', '|', ' ');
        times = pick(TIMES);
        oddOneIn = longKeys ? 100_000 : pick(100, 150, 400, 3000);
        quotesAll = oneIn(5);
        padded = oneIn(6);
        headless = !json && oneIn(8);
        titled = !json && !headless && oneIn(5);
        keys = longKeys ? rows / 2 : pick(20, 20, 5000);
        keyStart = longKeys ? "k".repeat(3000) : pick("k", "k", "eight-by", "sixteen-bytes-of");
        charset = oneIn(8) ? Charset.forName("windows-1252") : UTF_8;
        locale = oneIn(6) ? pick(Locale.ENGLISH, Locale.GERMAN, Locale.FRENCH) : null;
        for (String name : names) {
            files.put(name, packed(file(rows)));
        }
        spec = spec(names, longKeys);
    }

    @SafeVarargs
    private <T> T pick(T... options) {
        return options[random.nextInt(options.length)];
    }

    private boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    private byte[] file(int rows) {
        numbers = oneIn(delimiter == ';' ? 1 : 4) ? pick(Numbers.values()) : Numbers.USUAL;
        String end = pick("\n", "\n", "\r\n");
        String surplus = oneIn(8) ? String.valueOf(delimiter) : "";
        String names = delimiter == ' ' || oneIn(8) ? "\"t\",k,note,v,w" : "t,k,note,v,w";
        String header = names.replace(",", delimiter + (padded && delimiter != ' ' ? " " : ""));
        var text = new StringBuilder(json || headless ? "" : (titled ? "A title" + end : "") + header + end);
        for (row = 0; row < rows; row++) {
            text.append(oneIn(2 * oddOneIn) ? oddLine(header) : json ? object() : record() + surplus)
                    .append(end);
        }
        byte[] bytes = text.substring(0, text.length() - random.nextInt(2)).getBytes(charset);
        if (oneIn(10)) {
            bytes[random.nextInt(bytes.length)] = (byte) 0x81;
        }
        return bytes;
    }

    private byte[] packed(byte[] text) {
        if (!oneIn(6)) {
            return text;
        }
        byte[] bytes = random.nextBoolean() ? Zstd.compress(text) : gzip(text);
        return oneIn(4) ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }

    private static byte[] gzip(byte[] text) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private String oddLine(String header) {
        String lookalike = "\"a\n" + (record() + "\n").repeat(40).replace("\"", "") + "\"";
        String huge = "x".repeat(oneIn(20) ? 70_000 : 9000);
        return pick(
                "",
                " ",
                header,
                "\uFEFF" + header,
                "A title",
                ",,,,".replace(',', delimiter),
                "1,2",
                record() + delimiter,
                record() + delimiter + "x",
                record() + "\r" + record(),
                "\uFEFF" + object(),
                object() + object(),
                object() + "\r" + object(),
                "[1]",
                "{",
                json ? object().replace("\"k\":", "\"x\":\"" + huge + "\",\"k\":") : record().replace("k", huge),
                String.join("" + delimiter, quoted(time()), "k1", lookalike, "1", "2"));
    }

    private String time() {
        return times.template.formatted(
                random.nextInt(24), random.nextInt(10), random.nextInt(60), random.nextInt(1000));
    }

    private String number() {
        String usual = (random.nextInt(2000) - 500) + pick("", ".5", ".25");
        String number = switch (numbers) {
            case USUAL -> usual;
            case DOUBTFUL -> oneIn(2000) ? "1.5" : oneIn(50) ? "1." + (100 + random.nextInt(900)) : "7";
            case AMOUNTS -> oneIn(60) ? (oneIn(20) ? "\u20AC" : "$") + pick("5", "1.234", "2.50") : usual;
            case LATE -> row < 500 ? "" : usual;
        };
        return locale == null || locale.equals(Locale.ENGLISH) ? number : number.replace('.', ',');
    }

    private String[] cells() {
        return new String[] {
            time(),
            keyStart + random.nextInt(keys) + (oneIn(9) ? "-with-a-name-of-many-bytes" : ""),
            times.day != null ? times.day : pick("n", "some words", "\u00FC", ""),
            number(),
            numbers == Numbers.LATE && row < 500 ? "" : "" + random.nextInt(5)
        };
    }

    private String quoted(String cell) {
        return (quotesAll && !cell.isEmpty()) || cell.indexOf(delimiter) >= 0 ? '"' + cell + '"' : cell;
    }

    private String record() {
        String[] cells = cells();
        for (int i = 0; i < cells.length; i++) {
            String space = padded && i > 0 && delimiter != ' ' && oneIn(quotesAll ? 200 : 2) ? " " : "";
            cells[i] = space + (oneIn(oddOneIn) ? odd(cells[i]) : quoted(cells[i]));
        }
        return String.join("" + delimiter, cells);
    }

    /** A cell that is nearly right finds other faults than one that is all wrong. */
    private String odd(String cell) {
        if (cell.isEmpty() || !oneIn(3)) {
            return pick(OddValues.CELLS);
        }
        char[] changed = cell.toCharArray();
        changed[random.nextInt(changed.length)] = pick('0', '2', '4', '6', '9', '/', ':', '.', '-', '+', ' ');
        return new String(changed);
    }

    private String object() {
        String[] cells = cells();
        List<String> members = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            boolean bare = !quotesAll && cells[i].matches("-?[0-9.]+");
            String value = oneIn(oddOneIn)
                    ? (random.nextBoolean() ? '"' + odd(cells[i]) + '"' : pick(OddValues.JSON))
                    : bare ? cells[i] : '"' + cells[i] + '"';
            if (i == 0 || (i == 2 && times.day != null) || !oneIn(30)) {
                members.add(
                        i == 4
                                ? "\"a\": {\"w\": " + value + "}"
                                : '"' + List.of("t", "k", "note", "v").get(i) + "\":" + value);
            }
        }
        if (oneIn(20)) {
            Collections.shuffle(members, random);
        }
        if (keys > 20 && oneIn(2)) {
            members.add("\"id" + random.nextInt(keys) + "\":1");
        }
        return "{" + String.join(",", members) + "}";
    }

    private InputSpec spec(List<String> names, boolean needsKey) {
        String w = json ? "a.w" : "w";
        List<String> time = times.day == null ? List.of("t") : List.of("note", "t");
        var columns = new Columns(
                oneIn(4) ? List.of() : time,
                needsKey ? List.of("k") : pick(List.of("k"), List.of("k"), List.of(), List.of(w, "k"), List.of("v", w)),
                pick(List.of("v"), List.of("v", w), List.of()),
                pick(List.of(), List.of(), List.of("note"), List.of("v", "k")),
                oneIn(5) ? Map.of("v", "--agg median:v") : Map.of());
        var dialect = new Dialect(
                null,
                charset,
                !json && (delimiter == '|' || delimiter == ' ' || oneIn(10)) ? delimiter : null,
                oneIn(10) ? pick("none", "\"", "\"", "'") : null,
                headless ? List.of("t", "k", "note", "v", "w") : List.of(),
                null,
                oneIn(10) ? List.of("-999", "3") : List.of(),
                !json && !headless && oneIn(6) ? (titled ? 2 : 1) : 0,
                locale,
                oneIn(5),
                true,
                Dialect.Log.NONE);
        List<Condition> where = oneIn(4)
                ? List.of(pick(
                        new Condition("v", ">", "0"),
                        new Condition("k", "!=", "k1"),
                        new Condition(w, "=", "2"),
                        new Condition("t", "!=", "Total")))
                : List.of();
        return new InputSpec(
                names,
                columns,
                TimeFormat.of(times.format),
                ZoneId.of(pick("UTC", "Europe/Paris")),
                dialect,
                where,
                RowProgram.NONE,
                random.nextBoolean(),
                oneIn(8) && !needsKey ? null : "bad",
                RulesVersion.V2,
                null);
    }
}
