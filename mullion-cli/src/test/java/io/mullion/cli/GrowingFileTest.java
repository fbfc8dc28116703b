package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * However a file is cut into the gains of runs, they write the same bytes. The measure is a plain run on the whole file,
 * which shares no code of reading on: its results are those of a followed run, and then those of the windows still open.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GrowingFileTest {
    private static final int END = 9000;

    /** After this many seeds, the kinds of file come round again. */
    private static final int SEEDS_PER_ROUND = 12;

    /** A file's text and encoding, and the flags that it needs. */
    private record Sample(String text, Charset charset, String flags) {}

    static LongStream firstSeeds() {
        return LongStream.range(0, SEEDS_PER_ROUND);
    }

    static LongStream furtherSeeds() {
        return LongStream.range(SEEDS_PER_ROUND, Long.getLong("files", 48));
    }

    @ParameterizedTest
    @MethodSource("firstSeeds")
    void anySeriesOfRunsWritesTheSameBytes(long seed, @TempDir Path folder) throws Exception {
        assertSameBytes(seed, folder);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("furtherSeeds")
    void anySeriesOfRunsWritesTheSameBytesOnFurtherFiles(long seed, @TempDir Path folder) throws Exception {
        assertSameBytes(seed, folder);
    }

    private static void assertSameBytes(long seed, Path folder) throws Exception {
        var random = new Random(seed * 104_729);
        var here = new Workspace(folder);
        Sample sample = seed % 4 == 1 ? large(random, seed % 3 == 0) : seed % 3 == 0 ? json(random) : csv(random);
        String flags = "@log " + Shorthand.COLUMNS + " --window tumbling:10s --agg count --agg sum:v --agg last:note"
                + " --out-of-order 2s --output @out --late-output @late --bad-rows @bad" + sample.flags;
        byte[] bytes = sample.text.getBytes(sample.charset);
        Files.write(here.path("log"), bytes);
        Outcome plain = here.run(flags);
        assertThat(plain.status()).as(plain.err()).isZero();
        String all = here.bytes("out");
        // The last row has a window of its own, which stays open.
        String results = all.substring(0, all.lastIndexOf("\nend,") + 1);
        List<String> expected = List.of(results, here.bytes("late"), here.bytes("bad"));
        for (String name : List.of("log", "out", "late", "bad")) {
            Files.delete(here.path(name));
        }

        flags += Workspace.CHECKPOINTS;
        for (int at = 0; at < bytes.length; ) {
            int to = Math.min(bytes.length, at + 1 + random.nextInt(random.nextBoolean() ? 40 : bytes.length / 3));
            Files.write(here.path("log"), Arrays.copyOfRange(bytes, at, to), CREATE, APPEND);
            at = to;
            if (random.nextInt(4) == 0) {
                Outcome stopped = here.run(flags + " --follow", Workspace.after(random.nextInt(4)));
                assertThat(stopped.status()).as(stopped.err()).isEqualTo(130);
            } else {
                Outcome once = here.run(flags + " --once");
                assertThat(once.status()).as(once.err()).isZero();
            }
        }
        Outcome last = here.run(flags + " --once");
        assertThat(List.of(here.bytes("out"), here.bytes("late"), here.bytes("bad")))
                .as(sample.text)
                .isEqualTo(expected);
        assertThat(notes(last)).isEqualTo(notes(plain));
    }

    private static List<String> notes(Outcome outcome) {
        return outcome.err()
                .lines()
                .filter(line -> !line.startsWith("Resumed") && !line.contains("stay open"))
                .map(line -> line.replaceFirst(" read, .*", ""))
                .toList();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Mostly ascending. Each file has a late row and a bad one. */
    private static String time(int row, Random random) {
        if (row == 20 || row == 25) {
            return row == 20 ? "0" : "never";
        }
        return Integer.toString(100 + 2 * row - (random.nextInt(6) == 0 ? random.nextInt(30) : 0));
    }

    /** Long runs of plain rows, which take the fast path, between others whose lines are named in the bad rows. */
    private static Sample large(Random random, boolean json) {
        String end = pick(random, "\n", "\r\n");
        String format = json ? "{\"k\":\"%s\",\"t\":%s,\"note\":\"%s\",\"v\":%s}" : "%s,%s,\"%s\",%s";
        String lookalike = json ? "a\\nb" : ("a,1,n,1" + end).repeat(30) + "z";
        var text = new StringBuilder(json ? "" : "k,t,note,v" + end);
        for (int row = 0; row < 4000; row++) {
            String time = row == 20 || row == 25 || random.nextInt(300) > 0 ? time(row, random) : "never";
            text.append(format.formatted(
                            pick(random, "a", "b"),
                            time,
                            random.nextInt(300) == 0 ? lookalike : pick(random, "n", "\u00E9"),
                            random.nextInt(99)))
                    .append(random.nextInt(500) == 0 ? end + end : end);
        }
        return new Sample(text + format.formatted("end", END, "n", 1) + end, UTF_8, "");
    }

    private static Sample csv(Random random) {
        String end = pick(random, "\n", "\r\n");
        String delimiter = pick(random, ",", ",", ";", "\t", ", ");
        boolean rawQuotes = delimiter.equals("\t") && random.nextBoolean();
        boolean named = random.nextInt(6) > 0;
        String header = pick(random, "", "", "Sales" + end + end) + String.join(delimiter, "k", "t", "note", "v") + end;
        var text = new StringBuilder(named ? header : "");
        for (int row = 0; row < 40; row++) {
            String note = rawQuotes
                    ? pick(random, "plain", "5\" nail", "\"a\" b")
                    : pick(
                            random,
                            "plain",
                            "é\u0A0A",
                            "",
                            "\"say \"\"hi\"\"\"",
                            "\"two" + end + "lines\"",
                            "\"a" + end + end + "b\"");
            note = rawQuotes && row == 1 ? "\"a\" b" : row == 0 ? "first" : note;
            text.append(String.join(
                    delimiter,
                    pick(random, "a", "b"),
                    time(row, random),
                    note,
                    pick(random, "1", "2.5", "NA", "1.234")));
            text.append(end);
            text.append(
                    switch (random.nextInt(25)) {
                        case 0 -> end;
                        case 1 -> delimiter.repeat(3) + end;
                        case 2 -> named ? header : "";
                        case 3 -> "short" + end;
                        case 4 -> String.join(delimiter, "a", "150", "x", "1", "") + end;
                        default -> "";
                    });
        }
        text.append(String.join(delimiter, "end", Integer.toString(END), "x", "0.5"))
                .append(end);
        return encode(text, named ? "" : " --columns k,t,note,v", random);
    }

    private static Sample json(Random random) {
        String end = pick(random, "\n", "\r\n");
        int shape = random.nextInt(6);
        boolean inArray = shape < 2;
        boolean spread = shape == 2 || (inArray && random.nextBoolean());
        var text = new StringBuilder(
                shape == 0 ? "[" + end : shape == 1 ? "{\"n\": [1]," + end + "\"a\": {\"rows\":" + end + "[" : "");
        for (int row = 0; row < 40; row++) {
            // Where both spellings have stood in one object, the other is another field. Before that it is a fault.
            String value = pick(random, "\"v\":1", "\"v\":2.5", "\"v\":null", "\"w\":0", "\"v\":3,\"V\":4", "\"V\":5");
            text.append("{\"k\":\"")
                    .append(pick(random, "a", "b"))
                    .append("\",")
                    .append(spread ? end : "");
            text.append("\"t\":\"").append(time(row, random)).append("\",\"note\":\"é\\n\",");
            text.append(row == 0 ? "\"v\":1" : value)
                    .append(inArray ? "}," : "}")
                    .append(end);
            if (!inArray && !spread && random.nextInt(10) == 0) {
                text.append(pick(random, "", "not JSON", "{\"k\":\"a\",", "[1]"))
                        .append(end);
            }
        }
        text.append("{\"k\":\"end\",\"t\":").append(END).append('}').append(end);
        text.append(shape == 0 ? "]" + end : shape == 1 ? "]}," + end + "\"z\":1}" + end : "");
        return encode(text, shape == 1 ? " --json-root a.rows" : "", random);
    }

    private static Sample encode(CharSequence text, String flags, Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> new Sample("\uFEFF" + text, UTF_8, flags);
            case 1 -> new Sample("\uFEFF" + text, StandardCharsets.UTF_16LE, flags + " --encoding UTF-16");
            case 2 -> new Sample(text.toString(), StandardCharsets.UTF_16BE, flags + " --encoding UTF-16BE");
            default -> new Sample(text.toString(), UTF_8, flags);
        };
    }
}
