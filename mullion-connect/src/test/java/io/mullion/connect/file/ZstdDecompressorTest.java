package io.mullion.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import io.mullion.codec.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZstdDecompressorTest {
    private static final byte[] SKIPPABLE = HexFormat.of().parseHex("5e2a4d18" + "03000000" + "616263");

    /** Bytes of which only some have been written so far. */
    private static final class Growing extends ByteArrayInputStream {
        Growing(byte[] bytes, int first) {
            super(bytes, 0, first);
        }

        boolean grow(int more) {
            int before = count;
            count = Math.min(buf.length, count + more);
            return count > before;
        }
    }

    private static InputStream textOf(byte[] bytes) throws IOException {
        return FileSource.decompress(new ByteArrayInputStream(bytes));
    }

    /** Returns false if the bytes end within a frame. */
    private static boolean drain(InputStream text, ByteArrayOutputStream into) throws IOException {
        try {
            text.transferTo(into);
            return true;
        } catch (EOFException e) {
            return false;
        }
    }

    @Test
    void allThatWasFlushedIsGivenHoweverTheBytesArrive() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            var random = new Random(seed);
            var compressed = new ByteArrayOutputStream();
            var plain = new ByteArrayOutputStream();
            // By the number of bytes so far, how much text they hold at least.
            var flushed = new TreeMap<Integer, Integer>(Map.of(0, 0));
            for (int frames = 1 + random.nextInt(4); frames > 0; frames--) {
                compressed.writeBytes(random.nextInt(3) == 0 ? SKIPPABLE : new byte[0]);
                try (var frame = new ZstdOutputStream(compressed).setChecksum(random.nextBoolean())) {
                    frame.setLong(seed % 8 == 0 ? 27 : 0);
                    for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
                        byte[] part = new byte[random.nextInt(seed % 2 == 0 ? 400_000 : 40)];
                        int kinds = 1 << random.nextInt(9);
                        for (int i = 0; i < part.length; i++) {
                            part[i] = (byte) random.nextInt(kinds);
                        }
                        plain.writeBytes(part);
                        frame.write(part);
                        if (parts > 1) {
                            frame.flush();
                            flushed.put(compressed.size(), plain.size());
                        }
                    }
                }
                flushed.put(compressed.size(), plain.size());
            }
            var bytes = new Growing(compressed.toByteArray(), Decompressor.SIGNATURE_BYTES);
            var given = new ByteArrayOutputStream();
            try (InputStream text = Decompressor.textOf(bytes)) {
                int arrived = Decompressor.SIGNATURE_BYTES;
                for (int step = seed % 2 == 0 ? 1 + random.nextInt(90_000) : 1; bytes.grow(step); ) {
                    arrived += step;
                    for (int polls = 0; polls < 20; polls++) {
                        drain(text, given);
                    }
                    assertThat(given.size())
                            .isGreaterThanOrEqualTo(flushed.floorEntry(arrived).getValue());
                }
                assertThat(drain(text, given)).as("seed %d ends whole", seed).isTrue();
            }
            assertThat(Arrays.mismatch(given.toByteArray(), plain.toByteArray()))
                    .as("seed %d", seed)
                    .isEqualTo(-1);
        }
    }

    @Test
    void aFaultComesAfterTheTextBeforeItAndStays() throws IOException {
        var compressed = new ByteArrayOutputStream();
        try (var frame = new ZstdOutputStream(compressed).setChecksum(true)) {
            frame.write("a\nb\n".getBytes(UTF_8));
        }
        byte[] wrongChecksum = compressed.toByteArray();
        wrongChecksum[wrongChecksum.length - 1] ^= 1;
        compressed.writeBytes("no frame".getBytes(UTF_8));
        for (byte[] bytes : new byte[][] {wrongChecksum, compressed.toByteArray()}) {
            try (InputStream text = textOf(bytes)) {
                assertThat(text.readNBytes(4)).asString(UTF_8).isEqualTo("a\nb\n");
                assertThatThrownBy(text::read)
                        .isInstanceOf(ZipException.class)
                        .hasMessageContaining("zstd data is damaged");
                assertThatThrownBy(text::read).isInstanceOf(ZipException.class);
            }
        }
    }

    @Test
    void aHugeWindowAndADictionaryAreNamed() throws IOException {
        // Headers by RFC 8878: a window of 2^28 bytes, and the dictionary 7.
        try (InputStream huge = textOf(HexFormat.of().parseHex("28b52ffd" + "0090" + "09000061"));
                InputStream shared = textOf(HexFormat.of().parseHex("28b52ffd" + "010007" + "09000061"))) {
            assertThatThrownBy(huge::read).hasMessageContaining("--long=31");
            assertThatThrownBy(shared::read).hasMessageContaining("needs a dictionary");
        }
    }

    @Test
    void textMayStartLikeASignature() throws IOException {
        for (String plain : new String[] {"", "(", "(a)\n", "P", "X*M", "P*M,v\n", "\u001F\n"}) {
            assertThat(textOf(plain.getBytes(UTF_8)).readAllBytes())
                    .asString(UTF_8)
                    .isEqualTo(plain);
        }
    }

    @Test
    void aFileMayEndWhereASignatureCouldGoOn(@TempDir Path folder) throws Exception {
        var here = new LogFolder(folder);
        here.append("a", "X");
        here.append("b", "(");
        here.append("c", "1\n");
        assertThat(new SourceRuns(FileSource.of(folder)).run(false)).containsExactly("X", "(", "1");
    }

    @Test
    void aFileMayGrowByteByByte(@TempDir Path folder) throws Exception {
        var here = new LogFolder(folder);
        var reading = new SourceRuns(FileSource.of(here.path("log")));
        for (byte[] frame :
                new byte[][] {SKIPPABLE, Zstd.compress("1\n2".getBytes(UTF_8)), Zstd.compress("3\n".getBytes(UTF_8))}) {
            for (byte next : frame) {
                here.append("log", new byte[] {next});
                reading.once();
            }
        }
        assertThat(reading.lines).containsExactly("1", "23");
    }

    @Test
    void withoutTheLibraryOnlyZstdFails() throws Exception {
        URL[] own = Stream.of(FileSource.class, Codec.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (var loader = new URLClassLoader(own, ClassLoader.getPlatformClassLoader())) {
            var decompress = loader.loadClass(FileSource.class.getName()).getMethod("decompress", InputStream.class);
            var plain = (InputStream) decompress.invoke(null, new ByteArrayInputStream(new byte[] {'a'}));
            var compressed =
                    (InputStream) decompress.invoke(null, new ByteArrayInputStream(Zstd.compress(new byte[1])));
            assertThat(plain.read()).isEqualTo('a');
            assertThatThrownBy(compressed::read).hasMessageContaining("needs the library com.github.luben:zstd-jni");
        }
    }
}
