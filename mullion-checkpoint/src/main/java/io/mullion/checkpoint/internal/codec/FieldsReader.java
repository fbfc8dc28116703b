package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.io.Input;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;

/**
 * Makes a value of a present record or class from the fields of a stored one, which it matches by name. A new field of a
 * record is zero, false or null. That of a class is what its constructor without parameters sets, if it has one.
 */
final class FieldsReader {
    private final MigratingKryo kryo;
    private final ClassSchema stored;
    private final Class<?> type;

    /** For each stored field the present one, or null if it is dropped. */
    private final List<@Nullable Field> targets = new ArrayList<>();

    private final List<String> components;
    private final @Nullable Constructor<?> canonical;
    private final Object[] defaults;
    private @Nullable ObjectInstantiator<?> instantiator;

    FieldsReader(MigratingKryo kryo, ClassSchema stored, Class<?> type, Predicate<String> wasKept) {
        this.kryo = kryo;
        this.stored = stored;
        this.type = type;
        List<Field> free = new ArrayList<>(ClassSchema.storedFields(type));
        for (ClassSchema.Member member : stored.members()) {
            Field target = free.stream()
                    .filter(field -> field.getName().equals(member.name()) && wasKept.test(member.name()))
                    .findFirst()
                    .orElse(null);
            if (free.remove(target)) {
                Objects.requireNonNull(target).setAccessible(true);
            }
            targets.add(target);
        }
        RecordComponent[] all = type.isRecord() ? type.getRecordComponents() : new RecordComponent[0];
        Class<?>[] types = Arrays.stream(all).map(RecordComponent::getType).toArray(Class<?>[]::new);
        components = Arrays.stream(all).map(RecordComponent::getName).toList();
        defaults = Arrays.stream(types)
                .map(each -> Array.get(Array.newInstance(each, 1), 0))
                .toArray();
        try {
            canonical = type.isRecord() ? type.getDeclaredConstructor(types) : null;
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
        if (canonical != null) {
            canonical.setAccessible(true);
        }
    }

    Object read(Input in) {
        try {
            return canonical != null ? readRecord(in, canonical) : readClass(in);
        } catch (ReflectiveOperationException e) {
            throw new UnstorableException("its " + stored.name() + " has the fields " + stored.members()
                    + ", and with those the constructor of " + type.getName() + " throws "
                    + Objects.requireNonNullElse(e.getCause(), e) + ". New fields are zero, false or null");
        }
    }

    private Object readRecord(Input in, Constructor<?> constructor) throws ReflectiveOperationException {
        @Nullable Object[] arguments = defaults.clone();
        readFields(in, (field, value) -> arguments[components.indexOf(field.getName())] = value);
        return constructor.newInstance(arguments);
    }

    private Object readClass(Input in) throws ReflectiveOperationException {
        if (instantiator == null) {
            instantiator = kryo.getInstantiatorStrategy().newInstantiatorOf(type);
        }
        Object created = instantiator.newInstance();
        kryo.reference(created);
        readFields(in, (field, value) -> field.set(created, value));
        return created;
    }

    private interface FieldSetter {
        void set(Field field, @Nullable Object value) throws IllegalAccessException;
    }

    private void readFields(Input in, FieldSetter setter) throws IllegalAccessException {
        for (int i = 0; i < targets.size(); i++) {
            Field target = targets.get(i);
            if (target == null) {
                kryo.dropField(in, stored, stored.members().get(i));
            } else {
                setter.set(
                        target,
                        MigratingKryo.real(
                                kryo.readField(in, stored, stored.members().get(i))));
            }
        }
    }
}
