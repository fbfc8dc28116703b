package io.mullion.checkpoint.internal.codec;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the bytes of one of a user's classes depend on.
 *
 * @param name the class's name
 * @param declared whether the definition showed the class when the job started. If not, a state descriptor did later
 * @param kind {@code codec}, {@code enum}, {@code record} or {@code class}
 * @param members its constants, or its stored fields with their types, sorted
 */
public record ClassSchema(String name, boolean declared, String kind, List<String> members) {
    private static final String ENUM = "enum";
    private static final String CODEC = "codec";

    static ClassSchema of(Class<?> type, boolean declared, boolean hasCodec) {
        List<String> members = new ArrayList<>();
        if (!hasCodec && type.isEnum()) {
            Arrays.stream(type.getDeclaredFields())
                    .filter(Field::isEnumConstant)
                    .forEach(field -> members.add(field.getName()));
        } else if (!hasCodec) {
            storedFields(type)
                    .forEach(field -> members.add(
                            field.getName() + ": " + field.getGenericType().getTypeName()));
        }
        Collections.sort(members);
        return new ClassSchema(
                type.getName(),
                declared,
                hasCodec ? CODEC : type.isEnum() ? ENUM : type.isRecord() ? "record" : "class",
                members);
    }

    /** Returns the instance fields of a class and its superclasses, transient ones included. */
    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Arrays.stream(owner.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .forEach(fields::add);
        }
        return fields;
    }

    static List<Field> storedFields(Class<?> type) {
        return fields(type).stream()
                .filter(field -> !Modifier.isTransient(field.getModifiers()))
                .toList();
    }

    /** Says why a class of another shape cannot read this one's bytes, or returns null. An enum may gain constants. */
    @Nullable
    String whyUnreadableAs(ClassSchema now) {
        boolean fits = kind.equals(now.kind)
                && (kind.equals(ENUM) ? now.members.containsAll(members) : members.equals(now.members));
        return fits ? null : "its " + name + " is " + describe() + ", but that is now " + now.describe();
    }

    private String describe() {
        return kind.equals(CODEC)
                ? "stored by a codec"
                : (kind.equals(ENUM) ? "an " : "a ") + kind + " with " + members;
    }

    /** Writes it. */
    public void write(DataOutput out) throws IOException {
        BinaryIo.writeText(name, out);
        out.writeBoolean(declared);
        BinaryIo.writeText(kind, out);
        out.writeInt(members.size());
        for (String member : members) {
            BinaryIo.writeText(member, out);
        }
    }

    /** Reads what {@link #write} wrote. */
    public static ClassSchema read(DataInput in) throws IOException {
        String name = BinaryIo.readText(in);
        boolean declared = in.readBoolean();
        String kind = BinaryIo.readText(in);
        List<String> members = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            members.add(BinaryIo.readText(in));
        }
        return new ClassSchema(name, declared, kind, members);
    }
}
