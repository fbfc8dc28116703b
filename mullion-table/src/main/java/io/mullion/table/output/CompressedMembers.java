package io.mullion.table.output;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Compresses into a series of gzip members or zstd frames, which readers take as one text. A file that is cut back to
 * the end of one is whole, and a resumed run can append to it.
 */
final class CompressedMembers extends OutputStream {
    private static final int BUFFER_BYTES = 32 * 1024;

    private final OutputStream out;
    private final Compression compression;

    /** Closing it ends it, and leaves the file open. */
    private @Nullable OutputStream member;

    /** Begins a member at once, since a file of no bytes is in neither format. */
    CompressedMembers(OutputStream out, Compression compression) throws IOException {
        this.out = out;
        this.compression = compression;
        this.member = newMember();
    }

    private OutputStream newMember() throws IOException {
        if (compression == Compression.GZIP) {
            return new GzipMember(out);
        }
        try {
            return ZstdFrame.begin(out);
        } catch (LinkageError e) {
            throw new IOException("the zstd library does not load (" + e + "). Write .gz instead", e);
        }
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        if (member == null) {
            member = newMember();
        }
        member.write(bytes, offset, count);
    }

    /** Lets a reader decompress all so far, without ending the member. */
    @Override
    public void flush() throws IOException {
        (member == null ? out : member).flush();
    }

    /** The next write begins another. */
    void endMember() throws IOException {
        OutputStream ending = member;
        member = null;
        if (ending != null) {
            ending.close();
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            endMember();
        }
    }

    private static final class GzipMember extends GZIPOutputStream {
        GzipMember(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES, /* syncFlush= */ true);
        }

        @Override
        public void close() throws IOException {
            try {
                finish();
            } finally {
                def.end();
            }
        }
    }

    private static final class ZstdFrame extends ZstdOutputStreamNoFinalizer {
        private ZstdFrame(OutputStream out) throws IOException {
            super(out);
        }

        /** The return type is a plain stream, so that a run which writes gzip does not load the zstd library. */
        static OutputStream begin(OutputStream out) throws IOException {
            var frame = new ZstdFrame(out);
            frame.setChecksum(true);
            // The first write begins the frame.
            frame.write(new byte[0], 0, 0);
            return frame;
        }

        @Override
        public synchronized void close() throws IOException {
            closeWithoutClosingParentStream();
        }
    }
}
