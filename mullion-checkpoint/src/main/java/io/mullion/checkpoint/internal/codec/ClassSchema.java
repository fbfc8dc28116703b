package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.util.Generics;
import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the bytes of one of a user's classes depend on.
 *
 * @param name the class's name
 * @param declared whether the definition showed the class when the job started. If not, a state descriptor did later
 * @param kind how its values are written
 * @param isFinal whether a field of this class can leave out its value's class. Null in version 1, which did not say
 * @param members its constants or its stored fields, in the order of their bytes
 */
public record ClassSchema(
        String name, boolean declared, Kind kind, @Nullable Boolean isFinal, List<Member> members) {
    /** How values are written. The names are stored, in lower case. */
    public enum Kind {
        CODEC,
        ENUM,
        RECORD,
        CLASS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A field or a constant.
     *
     * @param name its name
     * @param type a field's type with its arguments, as in Java. It is empty for a constant
     */
    public record Member(String name, String type) {
        @Override
        public String toString() {
            return type.isEmpty() ? name : name + ": " + type;
        }
    }

    static ClassSchema of(Class<?> type, boolean declared, boolean hasCodec) {
        Kind kind = hasCodec ? Kind.CODEC : type.isEnum() ? Kind.ENUM : type.isRecord() ? Kind.RECORD : Kind.CLASS;
        List<Member> members = switch (kind) {
            case CODEC -> List.of();
            case ENUM ->
                Arrays.stream(type.getDeclaredFields())
                        .filter(Field::isEnumConstant)
                        .map(field -> new Member(field.getName(), ""))
                        .sorted(Comparator.comparing(Member::name))
                        .toList();
            case RECORD, CLASS ->
                storedFields(type).stream()
                        .map(field -> new Member(field.getName(), typeOf(field, type)))
                        .toList();
        };
        return new ClassSchema(type.getName(), declared, kind, Modifier.isFinal(type.getModifiers()), members);
    }

    /** Kryo writes an inherited field of a variable type as the class that the subclass puts in its place. */
    private static String typeOf(Field field, Class<?> owner) {
        Type bound = new Generics.GenericType(field.getDeclaringClass(), owner, field.getGenericType()).getType();
        return (bound instanceof Class<?> && !bound.equals(field.getType()) ? bound : field.getGenericType())
                .getTypeName();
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

    /** Returns the fields that are stored, in the order of their bytes. */
    static List<Field> storedFields(Class<?> type) {
        return fields(type).stream()
                .filter(field -> !Modifier.isTransient(field.getModifiers()))
                .sorted(Comparator.comparing(Field::getName))
                .toList();
    }

    /** Fills in from a class what version 1 left out: whether it is final, and what its inherited fields are written as. */
    ClassSchema completedBy(Class<?> type) {
        if (isFinal != null) {
            return this;
        }
        List<Member> left = new ArrayList<>(members);
        List<Member> complete = new ArrayList<>();
        for (Field field : kind == Kind.CLASS ? storedFields(type) : List.<Field>of()) {
            if (left.remove(new Member(field.getName(), field.getGenericType().getTypeName()))) {
                complete.add(new Member(field.getName(), typeOf(field, type)));
            }
        }
        complete.addAll(left);
        complete.sort(Comparator.comparing(Member::name));
        return new ClassSchema(name, declared, kind, Modifier.isFinal(type.getModifiers()), complete);
    }

    /** Tells whether a class of another schema reads this one's bytes as they are. An enum may gain constants. */
    boolean hasBytesOf(ClassSchema now) {
        return name.equals(now.name)
                && kind == now.kind
                && Objects.equals(isFinal, now.isFinal)
                && (kind == Kind.ENUM ? now.members.containsAll(members) : members.equals(now.members));
    }

    /**
     * Says why values of this schema cannot be migrated to a class, or returns null.
     *
     * @param hasCodec whether the class has a codec now
     * @param withPresentNames replaces the former names of classes in a field's type
     */
    @Nullable
    String whyUnreadableAs(Class<?> type, boolean hasCodec, UnaryOperator<String> withPresentNames) {
        ClassSchema now = of(type, declared, hasCodec && kind == Kind.CODEC);
        List<Member> then = members.stream()
                .map(member -> new Member(member.name, withPresentNames.apply(member.type)))
                .toList();
        boolean fits = switch (kind) {
            case CODEC -> hasCodec;
            case ENUM -> now.kind == Kind.ENUM && now.members.containsAll(then);
            case RECORD, CLASS -> now.kind != Kind.ENUM && (then.equals(now.members) || matchByName(then, now.members));
        };
        return fits ? null : "its " + name + " is " + describe() + ", but that is now " + now.describe();
    }

    /** A field that hides another of its name cannot be matched. */
    private static boolean matchByName(List<Member> then, List<Member> now) {
        Map<String, String> types = new HashMap<>();
        now.forEach(member -> types.put(member.name, member.type));
        return types.size() == now.size()
                && then.stream().map(Member::name).distinct().count() == then.size()
                && then.stream()
                        .allMatch(member ->
                                types.getOrDefault(member.name, member.type).equals(member.type));
    }

    boolean hasMember(String member) {
        return members.stream().anyMatch(each -> each.name.equals(member));
    }

    private String describe() {
        return kind == Kind.CODEC
                ? "stored by a codec"
                : (kind == Kind.ENUM ? "an " : "a ") + kind + " with " + members;
    }

    void write(DataOutput out) throws IOException {
        BinaryIo.writeText(name, out);
        out.writeBoolean(declared);
        BinaryIo.writeText(kind.toString(), out);
        out.writeByte(isFinal == null ? -1 : isFinal ? 1 : 0);
        out.writeInt(members.size());
        for (Member member : members) {
            BinaryIo.writeText(member.name, out);
            BinaryIo.writeText(member.type, out);
        }
    }

    static ClassSchema read(DataInput in, int version) throws IOException {
        String name = BinaryIo.readText(in);
        boolean declared = in.readBoolean();
        Kind kind = Kind.valueOf(BinaryIo.readText(in).toUpperCase(Locale.ROOT));
        byte isFinal = version == 1 ? -1 : in.readByte();
        List<Member> members = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String[] parts = version == 1
                    ? BinaryIo.readText(in).split(": ", 2)
                    : new String[] {BinaryIo.readText(in), BinaryIo.readText(in)};
            members.add(new Member(parts[0], parts.length == 1 ? "" : parts[1]));
        }
        members.sort(Comparator.comparing(Member::name));
        return new ClassSchema(name, declared, kind, isFinal < 0 ? null : isFinal == 1, members);
    }
}
