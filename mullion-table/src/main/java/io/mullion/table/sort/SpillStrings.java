package io.mullion.table.sort;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Strings of any length, or nulls, for a codec. Checkpoints hold these bytes, so they may not change. */
public final class SpillStrings {
    // writeUTF keeps every char as it is, but takes only 65,535 bytes, at up to three a char.
    private static final int PIECE = 65_535 / 3;

    private SpillStrings() {}

    public static void writeAll(@Nullable String[] strings, DataOutput out) throws IOException {
        out.writeInt(strings.length);
        for (String string : strings) {
            write(string, out);
        }
    }

    public static void write(@Nullable String string, DataOutput out) throws IOException {
        out.writeBoolean(string != null);
        for (int from = 0; string != null && from <= string.length(); from += PIECE) {
            out.writeUTF(string.substring(from, Math.min(string.length(), from + PIECE)));
        }
    }

    public static @Nullable String[] readAll(DataInput in) throws IOException {
        @Nullable String[] strings = new String[in.readInt()];
        for (int i = 0; i < strings.length; i++) {
            strings[i] = read(in);
        }
        return strings;
    }

    public static @Nullable String read(DataInput in) throws IOException {
        if (!in.readBoolean()) {
            return null;
        }
        String piece = in.readUTF();
        if (piece.length() < PIECE) {
            return piece;
        }
        var whole = new StringBuilder(piece);
        while (piece.length() == PIECE) {
            piece = in.readUTF();
            whole.append(piece);
        }
        return whole.toString();
    }

    public static long heapBytes(@Nullable String[] strings) {
        long bytes = 16;
        for (String string : strings) {
            bytes += heapBytes(string);
        }
        return bytes;
    }

    public static long heapBytes(@Nullable String string) {
        return string == null ? 4 : 48 + 2L * string.length();
    }
}
