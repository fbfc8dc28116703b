package io.mullion.table.parquet;

import static io.mullion.table.parquet.ParquetSamples.cells;
import static io.mullion.table.parquet.ParquetSamples.sample;
import static io.mullion.table.parquet.ParquetSamples.texts;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.mullion.table.error.BadValueException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedParquetTest {
    private static final int MUTATIONS = Integer.getInteger("mutations", 250);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @TempDir
    Path folder;

    /** Without checksums a changed value cannot be told, so a file may also be read. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "pyarrow",
                "pyarrow-v2-zstd",
                "pyarrow-plain-gzip",
                "pyarrow-fallback-lz4",
                "pyarrow-deltas",
                "polars",
                "spark-lz4",
                "rare"
            })
    @Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aMutatedFileIsReadOrRefusedInLittleMemory(String name) throws Exception {
        byte[] whole = Files.readAllBytes(sample(name));
        texts(sample(name));
        int refused = 0;
        for (int seed = 0; seed < MUTATIONS; seed++) {
            Path file = save(mutate(whole, new Random(seed)));
            long before = THREADS.getCurrentThreadAllocatedBytes();
            try {
                texts(file);
            } catch (ParquetException | BadValueException e) {
                refused++;
            } catch (RuntimeException | Error e) {
                throw new AssertionError("seed " + seed, e);
            }
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                    .as("seed %d", seed)
                    .isLessThan(32 << 20);
        }
        assertThat(refused).isGreaterThan(MUTATIONS / 10);
    }

    private static byte[] mutate(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        int footer = footerStart(whole);
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = random.nextInt(3) == 0 ? random.nextInt(footer, bytes.length) : random.nextInt(footer);
            int end = Math.min(bytes.length, at + 1 + random.nextInt(9));
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 1 -> bytes[at] = (byte) random.nextInt();
                case 2 -> Arrays.fill(bytes, at, end, (byte) 0);
                case 3 -> {
                    // A huge number, both as a varint and in four bytes.
                    Arrays.fill(bytes, at, end, (byte) 0xFF);
                    bytes[end - 1] = (byte) random.nextInt(0x80);
                }
                default -> System.arraycopy(whole, random.nextInt(whole.length - 9), bytes, at, end - at);
            }
        }
        return bytes;
    }

    private static int footerStart(byte[] file) {
        return file.length
                - 8
                - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    }

    @Test
    void aChecksumCatchesAChangedValue() throws Exception {
        assertThatThrownBy(() -> texts(replaced("pyarrow-checksums", "north", "nOrth")))
                .hasMessage(
                        "The Parquet file is damaged: a page does not match its checksum (column \"key\", row group 1 of 1)."
                                + " Copy or write it again.");
    }

    @Test
    void aStringMustBeUtf8() {
        assertThatThrownBy(() -> texts(replaced("pyarrow-deltas", "north", "nÿrth")))
                .hasMessageContaining("is not UTF-8");
    }

    @Test
    void aFileThatIsCutAnywhereSaysSo() throws Exception {
        byte[] whole = Files.readAllBytes(sample("int96"));
        for (int length = 0; length < whole.length; length++) {
            Path file = save(Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> texts(file))
                    .hasMessageContaining(length > 0 && length < 4 ? "is not Parquet" : "is cut short");
        }
    }

    @Test
    void aFooterNestedWithoutEndIsRefused() throws Exception {
        byte[] structs = new byte[100_000];
        Arrays.fill(structs, (byte) 0x1C);
        Path file = save(ByteBuffer.allocate(structs.length + 12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(ParquetFile.MAGIC)
                .put(structs)
                .putInt(structs.length)
                .putInt(ParquetFile.MAGIC)
                .array());

        assertThatThrownBy(() -> texts(file)).hasMessageContaining("its metadata is malformed");
    }

    @Test
    void encryptionIsRefusedWhereItIsInTheWay() throws Exception {
        assertThatThrownBy(() -> texts(sample("encrypted"))).hasMessageStartingWith("The Parquet file is encrypted.");
        assertThatThrownBy(() -> texts(sample("encrypted-column")))
                .hasMessageContaining("is encrypted (column \"key\"");
        assertThat(cells(sample("encrypted-column"), "id", ParquetVector::text))
                .hasSize(150)
                .startsWith("0", "1");
    }

    @Test
    void anotherCodecIsNamed() {
        assertThatThrownBy(() -> texts(sample("brotli")))
                .hasMessageContaining("compressed with Brotli")
                .hasMessageContaining("zstd");
    }

    private Path replaced(String name, String text, String by) throws IOException {
        return save(Files.readString(sample(name), ISO_8859_1).replace(text, by).getBytes(ISO_8859_1));
    }

    private Path save(byte[] bytes) throws IOException {
        Path file = folder.resolve("damaged.parquet");
        // Some file systems flush a file that is overwritten.
        Files.deleteIfExists(file);
        return Files.write(file, bytes);
    }
}
