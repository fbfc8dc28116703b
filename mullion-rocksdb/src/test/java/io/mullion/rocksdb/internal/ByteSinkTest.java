package io.mullion.rocksdb.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A user's codec may call any method, and must get what the JDK's streams give. */
class ByteSinkTest {
    private static final int ROUNDS = 100;

    private static void write(DataOutput out) throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < ROUNDS; round++) {
            out.writeBoolean(random.nextBoolean());
            out.writeByte(random.nextInt());
            out.write(random.nextInt());
            out.writeShort(random.nextInt());
            out.writeShort(random.nextInt());
            out.writeChar(random.nextInt());
            out.writeInt(random.nextInt());
            out.writeLong(random.nextLong());
            out.writeFloat(random.nextFloat());
            out.writeDouble(random.nextGaussian());
            out.writeUTF("é\0€" + round);
            out.writeChars("€a");
            out.writeBytes("oné\r\ntwo\rthree\n");
        }
        out.writeBytes("last");
    }

    private static List<Object> read(DataInput in) throws IOException {
        List<Object> values = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            Collections.addAll(values, in.readBoolean(), in.readByte(), in.readUnsignedByte(), in.readShort());
            Collections.addAll(values, in.readUnsignedShort(), in.readChar(), in.readInt(), in.readLong());
            Collections.addAll(values, in.readFloat(), in.readDouble(), in.readUTF(), in.skipBytes(4));
            Collections.addAll(values, in.readLine(), in.readLine(), in.readLine());
        }
        Collections.addAll(values, in.readLine(), in.readLine(), in.skipBytes(1));
        return values;
    }

    @Test
    void bytesAndValuesAreThoseOfTheJdk() throws IOException {
        var expected = new ByteArrayOutputStream();
        write(new DataOutputStream(expected));
        ByteSink sink = new ByteSink();
        write(sink.restart());

        assertThat(sink.toArray()).isEqualTo(expected.toByteArray());
        assertThat(read(sink.reread()))
                .isEqualTo(read(new DataInputStream(new ByteArrayInputStream(expected.toByteArray()))));
    }

    @Test
    void nothingIsReadPastTheEndOfALongerArray() {
        assertThatThrownBy(() -> ByteSource.of(new byte[16], 7).readLong()).isInstanceOf(EOFException.class);
    }
}
