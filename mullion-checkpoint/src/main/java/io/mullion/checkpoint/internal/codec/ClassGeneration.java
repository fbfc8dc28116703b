package io.mullion.checkpoint.internal.codec;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The stored classes of a line of checkpoints, from one change of any of them to the next. Each stored value names its
 * generation. Named state keeps its bytes until it is used, so earlier generations stay.
 *
 * @param formerNames lead from the names of the generation before to those of this one
 * @param classes the users' classes whose values may have been stored, by name
 */
public record ClassGeneration(FormerNames formerNames, Map<String, ClassSchema> classes) {
    /** Writes generations, the oldest first. */
    public static void writeAll(List<ClassGeneration> generations, DataOutput out) throws IOException {
        out.writeInt(generations.size());
        for (ClassGeneration generation : generations) {
            BinaryIo.writeTexts(generation.formerNames.presentByFormer(), out);
            out.writeInt(generation.classes.size());
            for (ClassSchema schema : generation.classes.values()) {
                schema.write(out);
            }
        }
    }

    /** Reads what {@link #writeAll} wrote, or the one list of classes that version 1 has. */
    public static List<ClassGeneration> readAll(DataInput in, int version) throws IOException {
        List<ClassGeneration> generations = new ArrayList<>();
        for (int left = version == 1 ? 1 : in.readInt(); left > 0; left--) {
            FormerNames formerNames = version == 1 ? FormerNames.NONE : new FormerNames(BinaryIo.readTexts(in));
            Map<String, ClassSchema> classes = new TreeMap<>();
            for (int count = in.readInt(); count > 0; count--) {
                ClassSchema schema = ClassSchema.read(in, version);
                classes.put(schema.name(), schema);
            }
            generations.add(new ClassGeneration(formerNames, classes));
        }
        return generations;
    }
}
