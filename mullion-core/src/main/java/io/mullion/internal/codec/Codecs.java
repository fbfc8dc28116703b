package io.mullion.internal.codec;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.util.BinaryIo;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stores the values of one job: those of the JDK's value types, and of the classes that it has been told of. */
public interface Codecs extends Declarations {
    /** Allows a class, and the classes of its fields. With a codec, its values are stored by that. */
    <V> void register(Class<V> type, @Nullable Codec<V> codec);

    /** Allows a class, and lets it read the values that were stored under another name. */
    void registerFormerName(Class<?> type, String formerName);

    /** Replaces each former name of a class in a text. */
    String withPresentNames(String text);

    /** Tells whether the classes differ from those of the checkpoint. All its values must then be read and written anew. */
    boolean hasChangedClasses();

    /**
     * Returns what passes over a stored value without creating it, or null if no class has changed. It throws {@link
     * UnreadableValueException} for a value that no longer fits, and another exception for bytes that are not its own.
     */
    BinaryIo.@Nullable Reader valueChecker();

    /** Sums up which code some functions are. It is the same in each run of one build. */
    int fingerprint(List<?> functions);

    /** Returns the type's own codec if it has one. Otherwise it allows the type, and returns one for any value. */
    <V> Codec<V> codec(StoredType<V> type);

    /**
     * Writes bytes that are the same for equal keys. Those of {@link #codec} are not: they tell one kind of list from
     * another, and follow a set's order.
     */
    void identify(Object key, DataOutput out) throws IOException;

    /**
     * As {@link #identify}, for a key that is only looked for, so that its classes do not count as stored. If it has a class
     * that no stored value has, it writes nothing and returns false.
     */
    boolean identifyIfKnown(Object key, DataOutput out) throws IOException;

    /** Returns the nearest class or interface of a class among those that have a codec, or null. */
    static @Nullable Class<?> ownerOf(Class<?> type, Set<Class<?>> withCodec) {
        Class<?> nearest = null;
        for (Class<?> owner : withCodec) {
            if (owner.isAssignableFrom(type) && (nearest == null || nearest.isAssignableFrom(owner))) {
                nearest = owner;
            }
        }
        return nearest;
    }

    /** Tells whether a class is the JDK's own. */
    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }
}
