package io.mullion.internal.codec;

import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Copies the JDK's values through their public methods, since their fields are closed. */
final class JdkCopies {
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            Object.class,
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            URI.class,
            Locale.class,
            Currency.class,
            Pattern.class,
            Class.class,
            DateTimeFormatter.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class);

    private JdkCopies() {}

    static boolean isImmutable(Object value) {
        Class<?> type = value.getClass();
        return IMMUTABLE.contains(type)
                || type.getPackageName().equals("java.time")
                || (Codecs.isOfJdk(type)
                        && (value instanceof Comparator
                                || value instanceof Path
                                || value instanceof Charset
                                || value instanceof InetAddress));
    }

    /** Returns a copy, or null for a class that it does not know. */
    static @Nullable Object of(Object value, DeepCopy parts) throws ReflectiveOperationException {
        if (value instanceof Collection<?> || value instanceof Map<?, ?>) {
            Object empty = emptyLike(value);
            return empty == null ? null : fill(parts.note(value, empty), value, parts);
        } else if (value instanceof Optional<?> optional) {
            return optional.map(parts::of);
        } else if (value instanceof AtomicReference<?> reference) {
            return new AtomicReference<>(parts.ofNullable(reference.get()));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            var copy =
                    new AbstractMap.SimpleEntry<>(parts.ofNullable(entry.getKey()), parts.ofNullable(entry.getValue()));
            return value instanceof AbstractMap.SimpleImmutableEntry
                    ? new AbstractMap.SimpleImmutableEntry<>(copy)
                    : copy;
        }
        return ofStatistics(value);
    }

    /** These are common accumulators, and not serializable. */
    private static @Nullable Object ofStatistics(Object value) {
        if (value instanceof IntSummaryStatistics ints) {
            return new IntSummaryStatistics(ints.getCount(), ints.getMin(), ints.getMax(), ints.getSum());
        } else if (value instanceof LongSummaryStatistics longs) {
            return new LongSummaryStatistics(longs.getCount(), longs.getMin(), longs.getMax(), longs.getSum());
        } else if (value instanceof DoubleSummaryStatistics doubles) {
            var copy = new DoubleSummaryStatistics();
            copy.combine(doubles);
            return copy;
        }
        return null;
    }

    /** Returns an empty collection or map that has the same order and can stand wherever this one can, or null. */
    private static @Nullable Object emptyLike(Object value) throws ReflectiveOperationException {
        Class<?> type = value.getClass();
        if (value instanceof Cloneable) {
            Object clone = (value instanceof EnumSet ? EnumSet.class : type)
                    .getMethod("clone")
                    .invoke(value);
            if (clone instanceof Map<?, ?> map) {
                map.clear();
            } else {
                ((Collection<?>) clone).clear();
            }
            return clone;
        } else if (value instanceof PriorityQueue<?> queue) {
            return new PriorityQueue<>(queue.comparator());
        } else if (value instanceof ConcurrentHashMap) {
            return new ConcurrentHashMap<>();
        } else if (value instanceof ConcurrentHashMap.KeySetView) {
            return ConcurrentHashMap.newKeySet();
        } else if (Modifier.isPublic(type.getModifiers())) {
            return null;
        }
        // No field can have the class of a view, a wrapper or an unmodifiable collection, so its interface will do.
        if (value instanceof SortedMap<?, ?> map) {
            return new TreeMap<>(map.comparator());
        } else if (value instanceof SortedSet<?> set) {
            return new TreeSet<>(set.comparator());
        } else if (value instanceof Map) {
            return new LinkedHashMap<>();
        }
        return value instanceof Set
                ? new LinkedHashSet<>()
                : value instanceof Queue ? new ArrayDeque<>() : new ArrayList<>();
    }

    @SuppressWarnings("unchecked") // The copies of the members have the types of the members.
    private static Object fill(Object empty, Object original, DeepCopy parts) {
        if (original instanceof Map<?, ?> map) {
            var copy = (Map<@Nullable Object, @Nullable Object>) empty;
            map.forEach((key, member) -> copy.put(parts.ofNullable(key), parts.ofNullable(member)));
        } else {
            var copy = (Collection<@Nullable Object>) empty;
            ((Collection<?>) original).forEach(member -> copy.add(parts.ofNullable(member)));
        }
        return empty;
    }
}
