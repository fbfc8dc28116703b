package io.mullion.table.row;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * What orders the rows of one millisecond, as checkpoints hold it. Version 1 has only the position, which is never
 * negative. A finer time inverts its bits, and follows it.
 */
public record StoredPosition(long position, int picos) {
    public static void write(long position, int picos, DataOutput out) throws IOException {
        out.writeLong(picos == 0 ? position : ~position);
        if (picos != 0) {
            out.writeInt(picos);
        }
    }

    public static StoredPosition read(DataInput in) throws IOException {
        long position = in.readLong();
        return position >= 0 ? new StoredPosition(position, 0) : new StoredPosition(~position, in.readInt());
    }
}
