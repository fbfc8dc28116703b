package io.mullion.table.output;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Compresses into a series of gzip members, which readers take as one text. A file that is cut back to the end of a
 * member is whole gzip, and a resumed run can append to it.
 */
final class GzipMembers extends OutputStream {
    private static final int BUFFER_BYTES = 32 * 1024;

    private final OutputStream out;
    private @Nullable Member member;

    /** Begins a member at once, since a file of no bytes is not gzip. */
    GzipMembers(OutputStream out) throws IOException {
        this.out = out;
        this.member = new Member(out);
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        if (member == null) {
            member = new Member(out);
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
        Member ending = member;
        member = null;
        if (ending != null) {
            ending.end();
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            endMember();
        }
    }

    private static final class Member extends GZIPOutputStream {
        Member(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES, /* syncFlush= */ true);
        }

        /** Frees the compressor's native memory as closing would, but leaves the file open. */
        void end() throws IOException {
            try {
                finish();
            } finally {
                def.end();
            }
        }
    }
}
