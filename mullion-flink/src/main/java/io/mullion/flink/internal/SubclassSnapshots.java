package io.mullion.flink.internal;

import io.mullion.internal.util.BinaryIo;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * For each serializer that has written a value, the snapshots of the POJO subclasses that it met, by their names. It is
 * union state. Subtasks meet different subclasses but agree on each, so their entries add up. None is ever removed, since
 * an untouched key may still need it.
 */
final class SubclassSnapshots {
    private final Map<Integer, Map<String, byte[]>> byWriter = new TreeMap<>();

    /** Adds what one subtask wrote. */
    void read(byte[] ofSubtask) throws IOException {
        DataInput in = new DataInputStream(new ByteArrayInputStream(ofSubtask));
        for (int writers = in.readInt(); writers > 0; writers--) {
            Map<String, byte[]> subclasses = addWriter(in.readInt());
            for (int left = in.readInt(); left > 0; left--) {
                subclasses.put(BinaryIo.readText(in), BinaryIo.readBytes(in));
            }
        }
    }

    Set<Integer> writers() {
        return byWriter.keySet();
    }

    /** Returns the writer's subclasses, to add to. */
    Map<String, byte[]> addWriter(int writer) {
        return byWriter.computeIfAbsent(writer, unused -> new TreeMap<>());
    }

    Map<String, byte[]> of(int writer) {
        return byWriter.getOrDefault(writer, Map.of());
    }

    boolean hasSubclasses() {
        return byWriter.values().stream().anyMatch(subclasses -> !subclasses.isEmpty());
    }

    byte[] write() throws IOException {
        return BinaryIo.bytesOf(out -> {
            out.writeInt(byWriter.size());
            for (int writer : writers()) {
                out.writeInt(writer);
                out.writeInt(of(writer).size());
                for (Map.Entry<String, byte[]> subclass : of(writer).entrySet()) {
                    BinaryIo.writeText(subclass.getKey(), out);
                    BinaryIo.writeBytes(subclass.getValue(), out);
                }
            }
        });
    }
}
