package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** A Kryo that knows only the built-in classes and those of a catalog, and registers each when it first meets it. */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
class ClosedKryo extends Kryo {
    /** A deeper value would soon overflow the stack. */
    static final int MAX_DEPTH = 500;

    final ClassCatalog catalog;
    final ClassHistory history;
    private final Map<Class<?>, Registration> byClass = new HashMap<>();

    /** With references, an object that one value holds twice is read back as one object. */
    @SuppressWarnings("NullAway") // Kryo takes null for no references.
    ClosedKryo(ClassCatalog catalog, ClassHistory history, @Nullable References references) {
        super(new Numbers(), references);
        this.catalog = catalog;
        this.history = history;
        setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        setOptimizedGenerics(false);
        setMaxDepth(MAX_DEPTH);
    }

    @Override
    public Registration getRegistration(Class type) {
        Registration registration = byClass.get(type);
        if (registration == null) {
            registration = admit(type);
            byClass.put(type, registration);
        }
        return registration;
    }

    Registration admit(Class<?> actual) {
        Class<?> owner = catalog.codecOwner(actual);
        Class<?> type = owner != null ? owner : BuiltIns.storedAs(actual);
        Registration known = getClassResolver().getRegistration(type);
        if (known != null) {
            return known;
        }
        if (owner != null) {
            return add(type, KryoSerializers.of(catalog.codecOf(owner)));
        }
        if (BuiltIns.NUMBERED.contains(type)) {
            return builtIn(BuiltIns.NUMBERED.indexOf(type));
        }
        KryoSerializers.requirePlain(type);
        if (!catalog.isAllowed(type)) {
            throw new UnstorableException("A " + type.getTypeName()
                    + " cannot be stored, because no function's signature, state descriptor or"
                    + " field leads to that class. Call pipeline.registerType(" + type.getSimpleName() + ".class)");
        }
        return add(type, KryoSerializers.of(this, type));
    }

    Serializer<?> builtInSerializer(Class<?> type) {
        return BuiltIns.serializer(this, type);
    }

    private Registration builtIn(int index) {
        Class<?> type = BuiltIns.NUMBERED.get(index);
        Registration registration = new Registration(type, builtInSerializer(type), BuiltIns.FIRST_NUMBER + index);
        return catalog.codecOwner(type) == null ? getClassResolver().register(registration) : registration;
    }

    private Registration add(Class<?> type, Serializer<?> serializer) {
        int number = ClassCatalog.numberOf(type.getName());
        Registration other = getRegistration(number);
        if (other != null) {
            throw new UnstorableException(
                    type + " and " + other.getType() + " would be stored under one number. Rename one");
        }
        if (!type.isArray() || catalog.hasCodec(type)) {
            use(type);
        } else if (type.getName().lastIndexOf('[') >= ClassCatalog.DIMENSIONS) {
            throw UnstorableException.because(
                    type, "it has more than " + ClassCatalog.DIMENSIONS + " dimensions", "Use lists");
        }
        return getClassResolver().register(new Registration(type, serializer, number));
    }

    /** Is told of a class before its first value is written or read. */
    void use(Class<?> type) {
        history.use(type);
    }

    Registration numbered(int number) {
        Registration known = getRegistration(number);
        if (known != null) {
            return known;
        }
        int index = number - BuiltIns.FIRST_NUMBER;
        if (index < BuiltIns.NUMBERED.size()) {
            return builtIn(index);
        }
        Class<?> type = catalog.find(name -> ClassCatalog.numberOf(name) == number);
        if (type == null) {
            throw new UnstorableException("A stored value is of a class that this definition has not declared, one of "
                    + history.generations().get(history.generation()).classes().keySet()
                    + ". Register it with Pipeline.registerType");
        }
        return getRegistration(type);
    }

    /** Reads only numbers. Kryo's own would also load a class by a name that it finds in the bytes. */
    private static final class Numbers extends DefaultClassResolver {
        @Override
        public @Nullable Registration readClass(Input in) {
            int stored = in.readVarInt(true);
            return stored == NULL ? null : ((ClosedKryo) kryo).numbered(stored - 2);
        }
    }
}
