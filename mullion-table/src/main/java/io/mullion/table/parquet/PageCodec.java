package io.mullion.table.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/** The compression of pages. A codec's library is loaded when its first page is read. */
enum PageCodec {
    UNCOMPRESSED(1),
    SNAPPY(32),
    GZIP(1040),
    LZ4_HADOOP(256),
    ZSTD(1 << 16),
    LZ4_RAW(256);

    private static final String NATIVE_CURE = "Set TMPDIR to a folder where programs may be written and run";

    /** More than the bytes that one compressed byte can stand for. */
    private final int maxRatio;

    PageCodec(int maxRatio) {
        this.maxRatio = maxRatio;
    }

    static PageCodec of(int number) {
        return switch (number) {
            case 0 -> UNCOMPRESSED;
            case 1 -> SNAPPY;
            case 2 -> GZIP;
            case 3 -> throw unsupported("LZO");
            case 4 -> throw unsupported("Brotli");
            case 5 -> LZ4_HADOOP;
            case 6 -> ZSTD;
            case 7 -> LZ4_RAW;
            default -> throw unsupported("the unknown codec " + number);
        };
    }

    private static ParquetException unsupported(String name) {
        return new ParquetException(
                "The Parquet file is compressed with " + name, "Write it again with snappy, zstd, gzip or lz4");
    }

    static byte[] snappy(byte[] page) throws IOException {
        try {
            return Snappy.compress(page);
        } catch (LinkageError | SnappyError e) {
            throw new IOException("the native library for snappy cannot be loaded. " + NATIVE_CURE, e);
        }
    }

    /** Refuses a size that cannot be true, before memory is taken for it. */
    void checkSize(int compressed, int size) {
        if (size < 0 || size > (long) compressed * maxRatio) {
            throw broken();
        }
    }

    /** Fills the start of {@code out} with exactly {@code size} bytes. */
    void decompress(ByteCursor in, byte[] out, int size) {
        long found;
        try {
            found = decompress(in.bytes, in.position(), in.remaining(), out, size);
        } catch (IOException | RuntimeException e) {
            throw broken();
        } catch (LinkageError | SnappyError e) {
            throw new ParquetException(
                    "Cannot load the native library for " + this + ": " + e.getMessage(), NATIVE_CURE);
        }
        if (found != size) {
            throw broken();
        }
    }

    private long decompress(byte[] in, int from, int length, byte[] out, int size) throws IOException {
        if (this == SNAPPY) {
            // The native code writes as many bytes as the data says, whatever room there is.
            return Snappy.uncompressedLength(in, from, length) == size
                    ? Snappy.uncompress(in, from, length, out, 0)
                    : -1;
        } else if (this == ZSTD) {
            return Zstd.decompressByteArray(out, 0, size, in, from, length);
        } else if (this == GZIP) {
            try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(in, from, length), 1 << 14)) {
                int found = gzip.readNBytes(out, 0, size);
                return gzip.read() < 0 ? found : -1;
            }
        }
        // Early versions of Arrow wrote bare blocks under the number of Hadoop's codec.
        return this == LZ4_HADOOP && hadoopFrames(in, ByteBuffer.wrap(in, from, length), out, size)
                ? size
                : lz4(in, from, length, out, 0, size);
    }

    /** A frame is its size, and then blocks that each start with their compressed length. */
    private static boolean hadoopFrames(byte[] bytes, ByteBuffer in, byte[] out, int size) {
        try {
            int done = 0;
            while (in.hasRemaining()) {
                long frameEnd = done + Integer.toUnsignedLong(in.getInt());
                while (done < frameEnd) {
                    int length = in.getInt();
                    int from = in.position();
                    in.position(from + length);
                    done += lz4(bytes, from, length, out, done, size - done);
                }
            }
            return done == size;
        } catch (RuntimeException e) {
            return false;
        }
    }

    private static int lz4(byte[] in, int from, int length, byte[] out, int at, int room) {
        return LZ4Factory.safeInstance().safeDecompressor().decompress(in, from, length, out, at, room);
    }

    private static ParquetException broken() {
        return ParquetException.damaged("a page cannot be decompressed");
    }
}
