package io.mullion.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever befalls a log and its reader, the reader gives each line once and in order. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FileHistoryTest {
    private static final String LOG = "app.log";
    private static final String HEADER = "the header";

    static LongStream seeds() {
        // The first have files with a header or part of a line alone, or gzip that has only just been begun.
        return LongStream.concat(
                LongStream.of(216, 238, 318, 379, 660, 729, 934, 1271, 1808),
                LongStream.range(0, Long.getLong("histories", 100)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachLineIsGivenOnceAndInOrder(long seed, @TempDir Path root) throws Exception {
        new History(seed, root).play();
    }

    private static final class History {
        private final Random random;
        private final boolean zstd;
        private final Path root;
        private final LogFolder logs;
        private final SourceRuns reading;
        private final boolean copies;
        private final boolean headers;

        /** A file without its last line end, under a reused inode, cannot be told from one that was truncated. */
        private final boolean reusesInodes;

        private final List<String> written = new ArrayList<>();
        private final List<String> story = new ArrayList<>();
        private String unwritten = "";
        private int links;

        History(long seed, Path root) throws IOException {
            this.random = new Random(seed * 7919);
            this.zstd = seed % 3 == 2;
            this.root = root;
            this.logs = new LogFolder(Files.createDirectory(root.resolve("logs")));
            copies = seed % 2 == 0;
            headers = random.nextInt(3) == 0;
            reusesInodes = random.nextBoolean();
            String input = logs.folder() + List.of("/" + LOG, "/*.log", "").get((int) (seed % 3));
            story.add(input + (copies ? " copies" : " renames") + (reusesInodes ? " reuses" : ""));
            // With a long pause, only polls look at the files; with a short one, the other thread races with the
            // writer.
            var pauses = new TrackedBlocks.Pauses(
                    Duration.ofNanos(random.nextBoolean() ? 100_000 : 3_000_000), Duration.ZERO);
            reading = new SourceRuns(() -> new DecodedLines<>(
                    new TrackedBlocks(List.of(input), path -> false, UTF_8, true, pauses),
                    line -> line.equals(HEADER) ? null : line));
        }

        void play() throws Exception {
            try (reading) {
                begin();
                reading.once();
                for (int i = 0; i < 40; i++) {
                    switch (random.nextInt(6)) {
                        case 0 -> rotate();
                        case 1 -> compress();
                        default -> write();
                    }
                    read();
                }
                write();
                finishLine();
                if (reading.isRunning()) {
                    reading.catchUp();
                } else {
                    reading.once();
                }
                assertThat(reading.lines).as("%s %s", story, reading.warnings).isEqualTo(written);
                assertThat(reading.warnings).as("%s", story).isEmpty();
            }
        }

        private void read() throws Exception {
            int choice = random.nextInt(8);
            if (!reading.isRunning()) {
                if (choice == 0) {
                    story.add("once");
                    reading.once();
                } else if (choice == 1) {
                    story.add("start");
                    reading.start(false);
                }
            } else if (choice == 0) {
                story.add("crash");
                reading.crash();
            } else if (choice == 1) {
                story.add("checkpoint");
                reading.checkpoint();
            } else if (choice < 4) {
                story.add("poll");
                reading.poll();
            } else if (choice == 4) {
                story.add("catch up");
                reading.catchUp();
            }
        }

        private void begin() throws IOException {
            logs.append(LOG, headers && unwritten.isEmpty() ? HEADER + "\n" : "");
            keepInode(LOG);
        }

        private void keepInode(String name) throws IOException {
            if (!reusesInodes) {
                Files.createLink(root.resolve("link" + links++), logs.path(name));
            }
        }

        private void write() throws IOException {
            var text = new StringBuilder(unwritten);
            String last = "";
            for (int i = random.nextInt(3); i >= 0; i--) {
                written.add("line " + written.size() + " é" + "x".repeat(random.nextInt(8) == 0 ? 1500 : 0));
                last = written.get(written.size() - 1) + (random.nextBoolean() ? "\n" : "\r\n");
                text.append(last);
            }
            int end = text.length() - (random.nextInt(3) == 0 ? random.nextInt(last.length()) : 0);
            unwritten = text.substring(end);
            story.add("write to " + (written.size() - 1) + (unwritten.isEmpty() ? "" : " less " + unwritten.length()));
            logs.append(LOG, text.substring(0, end));
        }

        private void finishLine() throws IOException {
            logs.append(LOG, unwritten);
            unwritten = "";
        }

        private void rotate() throws Exception {
            logs.shift(LOG);
            story.add("shift");
            read();
            if (copies) {
                story.add("copy");
                inTwoWrites(LOG + ".1", logs.bytes(LOG));
                story.add("truncate");
                logs.truncate(LOG);
            } else {
                unwritten = !reusesInodes && random.nextBoolean() ? unwritten.stripTrailing() : unwritten;
                finishLine();
                story.add("rename");
                logs.move(LOG, LOG + ".1");
            }
            read();
            story.add("begin");
            begin();
        }

        private void compress() throws Exception {
            String name = LOG + "." + (1 + random.nextInt(3));
            if (logs.has(name)) {
                story.add("compress " + name);
                byte[] text = logs.bytes(name);
                inTwoWrites(name + (zstd ? ".zst" : ".gz"), zstd ? Zstd.compress(text) : LogFolder.gzip(text));
                story.add("delete");
                logs.finishCompressing(name);
            }
        }

        private void inTwoWrites(String name, byte[] bytes) throws Exception {
            int half = random.nextInt(bytes.length + 1);
            logs.append(name, Arrays.copyOf(bytes, half));
            keepInode(name);
            read();
            story.add("rest after " + half);
            logs.append(name, Arrays.copyOfRange(bytes, half, bytes.length));
            read();
        }
    }
}
