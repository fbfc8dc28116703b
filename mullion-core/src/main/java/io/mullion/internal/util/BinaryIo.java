package io.mullion.internal.util;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes and reads runs of bytes, and texts of any length, each after its length. */
public final class BinaryIo {
    private BinaryIo() {}

    /** Writes something. */
    public interface Writer {
        /** Writes it. */
        void write(DataOutput out) throws IOException;
    }

    /** Reads something. */
    public interface Reader {
        /** Reads it. */
        void read(DataInput in) throws IOException;
    }

    /** Returns what a writer writes. */
    public static byte[] bytesOf(Writer writer) throws IOException {
        var bytes = new ByteArrayOutputStream();
        writer.write(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    /** Gives bytes to a reader, unless there are none. */
    public static void readIfAny(byte[] bytes, Reader reader) throws IOException {
        if (bytes.length > 0) {
            reader.read(new DataInputStream(new ByteArrayInputStream(bytes)));
        }
    }

    /** Writes bytes. */
    public static void writeBytes(byte[] bytes, DataOutput out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    /** Reads bytes. */
    public static byte[] readBytes(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    /** Writes a text as UTF-8. */
    public static void writeText(String text, DataOutput out) throws IOException {
        writeBytes(text.getBytes(StandardCharsets.UTF_8), out);
    }

    /** Reads a text. */
    public static String readText(DataInput in) throws IOException {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    /** Writes named texts, in their order. */
    public static void writeTexts(Map<String, String> texts, DataOutput out) throws IOException {
        out.writeInt(texts.size());
        for (Map.Entry<String, String> entry : texts.entrySet()) {
            writeText(entry.getKey(), out);
            writeText(entry.getValue(), out);
        }
    }

    /** Reads named texts. */
    public static Map<String, String> readTexts(DataInput in) throws IOException {
        Map<String, String> texts = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.put(readText(in), readText(in));
        }
        return texts;
    }
}
