package io.mullion.connect.file;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses the frames of a zstd stream (RFC 8878). Only this class needs the optional library, whose own stream cannot both
 * report a cut and go on after it.
 *
 * <p>Cost: the frame's window outside the heap, which is at most 128 MiB.
 */
final class ZstdDecompressor extends Decompressor {
    private static final String DAMAGED = damage("zstd");
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int LARGEST_BLOCK = 128 * 1024;

    private final ZstdDecompressCtx decoder = new ZstdDecompressCtx();
    private final byte[] taken = new byte[BUFFER_BYTES];
    private final ByteBuffer compressed =
            ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
    private final ByteBuffer text = ByteBuffer.allocateDirect(LARGEST_BLOCK).flip();
    private final ByteBuffer nothing = text.duplicate();
    private boolean inFrame;

    /** The decoder's state means nothing after a fault. */
    private @Nullable String fault;

    ZstdDecompressor(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (length > 0 && !text.hasRemaining()) {
            if (fault != null) {
                throw new ZipException(fault);
            }
            if (compressed.hasRemaining() || fill()) {
                decodeBlock();
            } else if (inFrame) {
                throw new EOFException(DAMAGED);
            } else {
                return -1;
            }
        }
        int count = Math.min(length, text.remaining());
        text.get(buffer, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        int count = in.read(taken, 0, taken.length);
        compressed.clear().put(taken, 0, Math.max(0, count)).flip();
        return count >= 0;
    }

    /**
     * A call of the decoder that fails loses the text that it has produced. So the first call gets no room for text, which
     * stops it after one block. The second call fetches that block, and gets no input on which it could fail.
     */
    private void decodeBlock() {
        text.clear();
        try {
            inFrame = !decoder.decompressDirectByteBufferStream(nothing, compressed)
                    && !decoder.decompressDirectByteBufferStream(text, nothing);
        } catch (ZstdException e) {
            fault = explain(Math.abs(e.getErrorCode()));
        }
        text.flip();
    }

    private static String explain(long code) {
        if (code == Zstd.errFrameParameterWindowTooLarge()) {
            return "the zstd data needs a window of more than 128 MiB. Decompress it with zstd -d --long=31";
        }
        if (code == Zstd.errDictionaryWrong()) {
            return "the zstd data needs a dictionary. Decompress it with zstd -d -D DICTIONARY";
        }
        return code == Zstd.errMemoryAllocation()
                ? "the zstd data needs more memory for its window. Free up to 128 MiB"
                : DAMAGED;
    }

    @Override
    public void close() throws IOException {
        decoder.close();
        super.close();
    }
}
