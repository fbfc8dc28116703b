package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.mullion.internal.codec.Codecs;
import java.lang.reflect.Array;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of an earlier generation as the present classes. It goes by the stored schemas, and never writes.
 *
 * <p>A class that is gone or no longer fits may still lie in a field that was dropped. It is then read as a placeholder.
 */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
final class MigratingKryo extends ClosedKryo {
    /** Stands for a member of a sorted collection, or for its comparator, too. */
    @SuppressWarnings({"ComparableAndComparator", "UnusedVariable"})
    static final class Placeholder implements Comparable<Placeholder>, Comparator<Object> {
        @Override
        public int compareTo(Placeholder other) {
            return 0;
        }

        @Override
        public int compare(Object a, Object b) {
            return 0;
        }
    }

    /** Kryo keeps no references to enums, so theirs must be one too. */
    private enum PlaceholderConstant {
        ANY
    }

    /** Says that a stored class is gone, or no longer fits. */
    static final class ClassMismatch extends UnstorableException {
        ClassMismatch(String difference) {
            super(difference);
        }
    }

    private final boolean onlyChecks;
    private final Map<String, ClassSchema> schemas;
    private final List<ClassGeneration> later;
    private final Map<Integer, String> namesByNumber = new HashMap<>();
    private final Map<String, Registration> readers = new HashMap<>();
    private final Map<String, FieldType> fieldTypes = new HashMap<>();

    /** Kryo's collections ask by class for what they have just been given by number. */
    private final Map<Class<?>, Registration> lastByClass = new HashMap<>();

    private int classesAllowed;

    /** How many dropped fields the value that is being read lies in. */
    private int dropping;

    /** Why the value that is being read has a placeholder, if it has. */
    private @Nullable String placeholderReason;

    /**
     * Takes the generation to read, and all those after it.
     *
     * @param onlyChecks whether all of a user's values are read as placeholders. That needs no declared class
     */
    MigratingKryo(ClassCatalog catalog, ClassHistory history, List<ClassGeneration> generations, boolean onlyChecks) {
        super(catalog, history, new SharedValues());
        this.onlyChecks = onlyChecks;
        this.schemas = generations.get(0).classes();
        this.later = generations.subList(1, generations.size());
        for (ClassSchema schema : schemas.values()) {
            number(schema.name());
            schema.members()
                    .forEach(member -> FormerNames.CLASS_NAME
                            .matcher(member.type())
                            .results()
                            .forEach(name -> number(name.group(2))));
        }
        later.forEach(generation ->
                generation.formerNames().presentByFormer().keySet().forEach(this::number));
    }

    private void number(String name) {
        for (int dimensions = 0; dimensions <= ClassCatalog.DIMENSIONS; dimensions++) {
            String array = FieldType.arrayName(name, dimensions);
            namesByNumber.putIfAbsent(ClassCatalog.numberOf(array), array);
        }
    }

    private @Nullable String nameOf(int number) {
        String name = namesByNumber.get(number);
        if (name == null) {
            // No schema mentions the class of the elements of some arrays.
            Class<?> type = catalog.find(each -> ClassCatalog.numberOf(each) == number);
            name = type == null ? null : namesByNumber.computeIfAbsent(number, unused -> type.getName());
        }
        return name;
    }

    private String withPresentNames(String text) {
        String renamed = text;
        for (ClassGeneration generation : later) {
            renamed = generation.formerNames().apply(renamed);
        }
        return renamed;
    }

    /** A field that some generation lacked has lost its values, also if it has come back since. */
    private boolean wasKept(String className, String field) {
        String name = className;
        for (ClassGeneration generation : later) {
            name = generation.formerNames().apply(name);
            ClassSchema schema = generation.classes().get(name);
            if (schema != null && schema.kind() != ClassSchema.Kind.CODEC && !schema.hasMember(field)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Registration getRegistration(Class type) {
        Registration last = lastByClass.get(type);
        return last != null ? last : super.getRegistration(type);
    }

    @Override
    Registration numbered(int number) {
        if (number < ClassCatalog.FIRST_NUMBER) {
            return super.numbered(number);
        }
        String name = nameOf(number);
        if (name == null) {
            throw new UnstorableException(
                    "it holds an array of a class that this pipeline neither declares nor registers");
        }
        return readerOf(name);
    }

    /** Members of a set, or keys of a map, may be equal once they have lost a field. None may vanish that way. */
    @Override
    @SuppressWarnings("unchecked") // It is given only its own class.
    Serializer<?> builtInSerializer(Class<?> type) {
        Serializer<Object> plain = (Serializer<Object>) super.builtInSerializer(type);
        if (onlyChecks
                || type == EnumSet.class
                || !(Set.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))) {
            return plain;
        }
        Serializer<?> checking = readOnly(in -> {
            int start = in.position();
            int size = BuiltIns.readSize(type, in);
            in.setPosition(start);
            Object read = plain.read(this, in, type);
            if (dropping == 0
                    && read != null
                    && size != (read instanceof Map<?, ?> map ? map.size() : ((Set<?>) read).size())) {
                throw new UnstorableException(
                        "members of a stored set or keys of a stored map are now equal, so some would be lost");
            }
            return read;
        });
        checking.setAcceptsNull(plain.getAcceptsNull());
        return checking;
    }

    private Registration readerOf(String name) {
        Registration reader = readers.get(name);
        if (reader == null) {
            ClassSchema schema = schemas.get(name);
            boolean mustBeDeclared = !onlyChecks || (schema != null && schema.declared());
            reader = newReader(name, catalog.findAtStart(withPresentNames(name), mustBeDeclared));
            readers.put(name, reader);
        }
        lastByClass.put(reader.getType(), reader);
        return reader;
    }

    private Registration newReader(String name, @Nullable Class<?> type) {
        ClassSchema written = schemas.get(name);
        String gone = "it holds a " + name
                + ", which this pipeline neither declares nor registers (Pipeline.registerFormerName is for a class that was renamed or moved)";
        if (written == null && name.startsWith("[") && (type == null || !Codecs.isOfJdk(type))) {
            return arrayReader(name, type, gone);
        }
        ClassSchema schema = written == null || type == null ? written : written.completedBy(type);
        String obstacle = type == null
                ? gone
                : schema == null ? null : schema.whyUnreadableAs(type, catalog.hasCodec(type), this::withPresentNames);
        if (schema == null || schema.kind() == ClassSchema.Kind.CODEC) {
            // Only a codec knows where its bytes end.
            if (type == null || obstacle != null) {
                throw new ClassMismatch(String.valueOf(obstacle));
            }
            return super.getRegistration(type);
        }
        if (type == null || obstacle != null) {
            return placeholderReader(schema, obstacle, field -> true);
        } else if (onlyChecks) {
            ClassSchema now = ClassSchema.of(type, false, false);
            return placeholderReader(schema, null, field -> now.hasMember(field) && wasKept(name, field));
        }
        return schema.kind() == ClassSchema.Kind.ENUM
                ? new Registration(type, KryoSerializers.of(this, type), 0)
                : reader(type, new FieldsReader(this, schema, type, field -> wasKept(name, field))::read);
    }

    private Registration placeholderReader(ClassSchema schema, @Nullable String obstacle, Predicate<String> isKept) {
        boolean isEnum = schema.kind() == ClassSchema.Kind.ENUM;
        return reader(isEnum ? PlaceholderConstant.class : Placeholder.class, in -> {
            if (obstacle != null) {
                allowPlaceholder(obstacle);
            }
            if (isEnum) {
                in.readString();
                return PlaceholderConstant.ANY;
            }
            Placeholder placeholder = new Placeholder();
            reference(placeholder);
            for (ClassSchema.Member member : schema.members()) {
                if (isKept.test(member.name())) {
                    readField(in, schema, member);
                } else {
                    dropField(in, schema, member);
                }
            }
            return placeholder;
        });
    }

    private void allowPlaceholder(String reason) {
        if (dropping == 0) {
            throw new ClassMismatch(reason);
        }
        placeholderReason = reason;
    }

    /** Returns null for a placeholder, which fits no field and no array. */
    static @Nullable Object real(@Nullable Object value) {
        return value instanceof Placeholder || value instanceof PlaceholderConstant || value instanceof Placeholder[]
                ? null
                : value;
    }

    private Registration arrayReader(String name, @Nullable Class<?> type, String gone) {
        int dimensions = name.lastIndexOf('[') + 1;
        String element = name.substring(dimensions + 1, name.length() - 1) + "[]".repeat(dimensions - 1);
        Class<?> created = type != null && !onlyChecks ? type : Placeholder[].class;
        return reader(created, in -> {
            if (type == null) {
                allowPlaceholder(gone);
            }
            int length = in.readVarInt(true) - 1;
            if (length < 0 || length > in.limit()) {
                return null;
            }
            Object[] array = (Object[]) Array.newInstance(created.getComponentType(), length);
            reference(array);
            for (int i = 0; i < length; i++) {
                Object value = readAs(in, element);
                array[i] = type == null || onlyChecks ? null : real(value);
            }
            return array;
        });
    }

    private static Registration reader(Class<?> type, Function<Input, @Nullable Object> read) {
        return new Registration(type, readOnly(read), 0);
    }

    private static Serializer<Object> readOnly(Function<Input, @Nullable Object> read) {
        return new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output out, Object value) {
                throw new UnsupportedOperationException("An earlier generation is only read.");
            }

            @Override
            public @Nullable Object read(Kryo kryo, Input in, Class<?> as) {
                return read.apply(in);
            }
        };
    }

    /** Reads one field of a stored record or class. */
    @Nullable
    Object readField(Input in, ClassSchema owner, ClassSchema.Member field) {
        boolean plainText =
                owner.kind() == ClassSchema.Kind.CLASS && field.type().equals(String.class.getName());
        return plainText ? in.readString() : readAs(in, field.type());
    }

    /** Passes over a field that the class no longer has. */
    void dropField(Input in, ClassSchema owner, ClassSchema.Member field) {
        dropping++;
        try {
            readField(in, owner, field);
        } finally {
            dropping--;
        }
    }

    /** Kryo puts its class before a value, unless the declared type is final. */
    private @Nullable Object readAs(Input in, String typeName) {
        FieldType type = fieldTypes.computeIfAbsent(typeName, FieldType::parse);
        Class<?> known = type.jdkClass();
        if (known != null) {
            return known.isPrimitive()
                    ? readObject(in, known)
                    : isFinal(known) ? readObjectOrNull(in, known) : readClassAndObject(in);
        }
        // A user's class may be gone, so the bytes must tell. Unlike a type variable, it holds no value of the JDK.
        int start = in.position();
        int mark = in.readVarInt(true);
        in.setPosition(start);
        boolean isVariable = !type.element().contains(".") && !schemas.containsKey(type.element());
        boolean isNumber = mark - 2 >= ClassCatalog.FIRST_NUMBER && nameOf(mark - 2) != null;
        if (mark == NULL || (mark != NOT_NULL && (isNumber || isVariable))) {
            return readClassAndObject(in);
        }
        Registration reader = readerOf(FieldType.arrayName(type.element(), type.dimensions()));
        return readObjectOrNull(in, (Class<?>) reader.getType(), reader.getSerializer());
    }

    /** Reads one whole value. */
    Object readValue(Input in) {
        placeholderReason = null;
        // A state descriptor may have declared a class that seemed to be gone.
        if (classesAllowed != catalog.size()) {
            classesAllowed = catalog.size();
            readers.clear();
        }
        Object value = readClassAndObject(in);
        if (in.position() != in.limit()) {
            throw new UnstorableException(
                    "its " + value.getClass().getName() + " does not have the bytes that its fields would take");
        }
        return value;
    }

    /** Refuses a kept field that refers back into a value with a placeholder, since that could get out. */
    private static final class SharedValues extends References {
        @Override
        public Object getReadObject(Class type, int id) {
            MigratingKryo reader = (MigratingKryo) kryo;
            if (reader.dropping == 0 && reader.placeholderReason != null) {
                throw new UnstorableException(reader.placeholderReason);
            }
            return super.getReadObject(type, id);
        }
    }
}
