package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Writes equal lists, sets, maps and entries alike, whatever their classes and their order. Its bytes are never read. */
final class IdentityKryo extends ClosedKryo {
    private static final List<Registration> KINDS = List.of(
            IdentityKryo.<List<?>>kind(List.class, list -> list, false),
            IdentityKryo.<Set<?>>kind(Set.class, set -> set, true),
            IdentityKryo.<Map<?, ?>>kind(Map.class, Map::entrySet, true),
            IdentityKryo.<Map.Entry<?, ?>>kind(
                    Map.Entry.class, entry -> Arrays.asList(entry.getKey(), entry.getValue()), false));

    private final boolean admitsNewClasses;

    IdentityKryo(ClassCatalog catalog, ClassHistory history, boolean admitsNewClasses) {
        super(catalog, history, null);
        this.admitsNewClasses = admitsNewClasses;
    }

    @Override
    void use(Class<?> type) {
        if (admitsNewClasses) {
            super.use(type);
        } else if (!history.has(type)) {
            throw new UnstorableException("No " + type.getTypeName() + " has been stored");
        }
    }

    @Override
    @SuppressWarnings({"rawtypes", "unchecked"}) // Kryo's own signatures are raw.
    Registration admit(Class<?> type) {
        for (Registration kind : KINDS) {
            if (kind.getType().isAssignableFrom(type)) {
                return kind;
            }
        }
        return super.admit(type);
    }

    private static <V> Registration kind(Class<?> type, Function<V, Collection<?>> members, boolean unordered) {
        Serializer<V> serializer = new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output out, V value) {
                List<byte[]> parts = new ArrayList<>();
                for (Object member : members.apply(value)) {
                    Output part = new Output(16, -1);
                    kryo.writeClassAndObject(part, member);
                    parts.add(part.toBytes());
                }
                if (unordered) {
                    parts.sort(Arrays::compare);
                }
                out.writeVarInt(parts.size(), true);
                parts.forEach(out::writeBytes);
            }

            @Override
            public V read(Kryo kryo, Input in, Class<? extends V> as) {
                throw new UnsupportedOperationException("An identity is only compared.");
            }
        };
        return new Registration(type, serializer, BuiltIns.FIRST_NUMBER + BuiltIns.NUMBERED.indexOf(type));
    }
}
