package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** A file of mostly ordinary rows, with the columns t, k, note, v and w, and with flags to read it by. */
final class RandomInput {
    private static final String[] TIMES = {
        "2024-03-31T%02d:%02d:%02dZ",
        "2024-03-31T%02d:%02d:%02d.%03dZ",
        "2024-10-27 %02d:%02d:%02d",
        "2024-10-27T%02d:%02d:%02d.%06d+05:30",
        "17000%02d%01d%02d",
        "2024-02-29T%02d:%02d:%02d.%09d",
        "Mar 5 2024 %02d:%02d:%02d"
    };
    private static final String[] ODD = {
        "",
        " ",
        "NA",
        "null",
        "-",
        "--",
        "1e3",
        "+5",
        "5.",
        ".5",
        "-.5",
        "-0",
        "007",
        "1.234",
        "0.125",
        "1,5",
        "1.2.3",
        " 7 ",
        "\u00A07",
        "$5",
        "\u20AC5",
        "(3)",
        "123456789012345678",
        "1234567890123456789",
        "-999",
        "1e400",
        "t",
        "K",
        "Total",
        " total: ",
        "\u00E9",
        "e\u0301",
        "\uD83D\uDE00",
        "\uFEFFa",
        "a\"b",
        "\"",
        "\"\"",
        "\"a",
        "a\"",
        " \"a\" ",
        "\"a\" ",
        "\"a\"\"b\"",
        "\"a,b;c\td\"",
        "\"a\nb\"",
        "\"a\r\nb\"",
        "\"a\rb\"",
        "a\rb",
        "a\tb",
        "a\0b",
        "\\",
        "\\u00e9",
        "\\n",
        "\\u12",
        "x".repeat(300),
        "2024-03-31T24:00:00Z",
        "2024-03-31T23:59:60Z",
        "2024-03-31T10:61:00Z",
        "2024-03-31T1a:00:00Z",
        "2024-03-31T10:00:00.12xZ",
        "2024-04-01T00:00:00Z",
        "2024-03-31",
        "20240331",
        "1700000000123"
    };
    private static final String[] ODD_JSON = {
        "null",
        "true",
        "false",
        "nul",
        "NaN",
        "01",
        "-",
        "1.",
        "1e",
        "1E+2",
        "-0.0",
        "[]",
        "[1,{\"k\":2},\"]\"]",
        "[1,]",
        "{}",
        "{\"x\":{\"y\":[null]}}",
        "{\"x\":1,}",
        "{\"x\"}",
        " 1 ",
        "1 2",
        "1,\"k\":\"z\"",
        "1,\"K\":\"z\"",
        "1,\"\\u006b\":\"z\"",
        "1,\"a.w\":4",
        "1}{\"t\":1700000000",
        "\n1",
        "1\r"
    };

    final InputSpec spec;
    final byte[] bytes;

    private final Random random;
    private final boolean json;
    private final char delimiter;
    private final String time;
    private final int oddOneIn;
    private final boolean quotesAll;

    RandomInput(Random random, int rows) {
        this.random = random;
        json = random.nextInt(3) == 0;
        delimiter = ",,,;\t|".charAt(random.nextInt(6));
        time = pick(TIMES);
        oddOneIn = pick(100, 400, 3000);
        quotesAll = random.nextInt(5) == 0;
        Charset charset = random.nextInt(8) == 0 ? Charset.forName("windows-1252") : UTF_8;
        String end = pick("\n", "\n", "\r\n");
        String surplus = random.nextInt(8) == 0 ? String.valueOf(delimiter) : "";
        String header = "t,k,note,v,w".replace(",", delimiter + (random.nextInt(10) == 0 ? " " : ""));
        var text = new StringBuilder(json ? "" : (random.nextInt(5) == 0 ? "A title" + end : "") + header + end);
        for (int row = 0; row < rows; row++) {
            text.append(random.nextInt(3 * oddOneIn) == 0 ? oddLine(header) : json ? object() : record() + surplus)
                    .append(end);
        }
        bytes = text.substring(0, text.length() - random.nextInt(2)).getBytes(charset);
        if (random.nextInt(10) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) 0x81;
        }
        spec = spec(charset);
    }

    @SafeVarargs
    private <T> T pick(T... options) {
        return options[random.nextInt(options.length)];
    }

    private String oddLine(String header) {
        String lookalike = "\"a\n" + (record() + "\n").repeat(40).replace("\"", "") + "\"";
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
                "\uFEFF" + object(),
                "[1]",
                "{",
                String.join("" + delimiter, time(), "k1", lookalike, "1", "2"));
    }

    private String time() {
        return time.formatted(random.nextInt(24), random.nextInt(10), random.nextInt(60), random.nextInt(1000));
    }

    private String[] cells() {
        return new String[] {
            time(),
            "k" + random.nextInt(20) + (random.nextInt(9) == 0 ? "-with-a-name-of-many-bytes" : ""),
            pick("n", "some words", "\u00FC"),
            (random.nextInt(2000) - 500) + pick("", ".5", ".25"),
            "" + random.nextInt(5)
        };
    }

    private String record() {
        String[] cells = cells();
        for (int i = 0; i < cells.length; i++) {
            cells[i] = random.nextInt(oddOneIn) == 0 ? pick(ODD) : quotesAll ? '"' + cells[i] + '"' : cells[i];
        }
        return String.join("" + delimiter, cells);
    }

    private String object() {
        String[] cells = cells();
        List<String> members = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            String value = random.nextInt(oddOneIn) == 0
                    ? (random.nextBoolean() ? '"' + pick(ODD) + '"' : pick(ODD_JSON))
                    : i < 3 || quotesAll ? '"' + cells[i] + '"' : cells[i];
            if (i == 0 || random.nextInt(30) > 0) {
                members.add(
                        i == 4
                                ? "\"a\": {\"w\": " + value + "}"
                                : '"' + List.of("t", "k", "note", "v").get(i) + "\":" + value);
            }
        }
        if (random.nextInt(20) == 0) {
            Collections.shuffle(members, random);
        }
        return "{" + String.join(",", members) + "}";
    }

    private InputSpec spec(Charset charset) {
        String w = json ? "a.w" : "w";
        var columns = new Columns(
                random.nextInt(4) == 0 ? List.of() : List.of("t"),
                pick(List.of("k"), List.of("k"), List.of(), List.of(w, "k")),
                pick(List.of("v"), List.of("v", w), List.of()),
                pick(List.of(), List.of(), List.of("note"), List.of("v", "k")),
                random.nextInt(5) == 0 ? Map.of("v", "--agg median:v") : Map.of());
        var dialect = new Dialect(
                null,
                charset,
                delimiter == '|' && !json ? '|' : null,
                random.nextInt(10) == 0 ? pick("none", "\"", "'") : null,
                List.of(),
                null,
                random.nextInt(10) == 0 ? List.of("-999", "3") : List.of(),
                0,
                random.nextInt(10) == 0 ? Locale.ENGLISH : null,
                random.nextInt(5) == 0,
                true);
        List<Condition> where = random.nextInt(4) > 0
                ? List.of()
                : List.of(
                        pick(new Condition("v", ">", "0"), new Condition("k", "!=", "k1"), new Condition(w, "=", "2")));
        return new InputSpec(
                List.of("-"),
                columns,
                TimeFormat.AUTO,
                ZoneId.of(pick("UTC", "Europe/Paris")),
                dialect,
                where,
                random.nextBoolean(),
                random.nextInt(8) == 0 ? null : "bad",
                RulesVersion.V2,
                null);
    }
}
