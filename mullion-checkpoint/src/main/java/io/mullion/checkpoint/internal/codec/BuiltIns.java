package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import io.mullion.NoKey;
import io.mullion.windows.Firing;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.TrailingResult;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The classes that every job can store. Kryo itself numbers the primitives and {@code String}, from 0 to 8. */
@SuppressWarnings("JdkObsolete") // Users' values may be of these classes.
final class BuiltIns {
    static final int FIRST_NUMBER = 10;

    /** A class's place here is its number in stored bytes. Add only at the end. */
    static final List<Class<?>> NUMBERED = List.of(
            long[].class,
            double[].class,
            int[].class,
            float[].class,
            short[].class,
            char[].class,
            byte[].class,
            boolean[].class,
            Object[].class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            StringBuilder.class,
            BitSet.class,
            Locale.class,
            Currency.class,
            URI.class,
            Date.class,
            Optional.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            AtomicInteger.class,
            AtomicLong.class,
            Instant.class,
            Duration.class,
            Period.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetTime.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            ZoneOffset.class,
            ZoneId.class,
            Year.class,
            YearMonth.class,
            MonthDay.class,
            ArrayList.class,
            LinkedList.class,
            ArrayDeque.class,
            PriorityQueue.class,
            HashSet.class,
            LinkedHashSet.class,
            TreeSet.class,
            EnumSet.class,
            HashMap.class,
            LinkedHashMap.class,
            TreeMap.class,
            ConcurrentHashMap.class,
            AbstractMap.SimpleEntry.class,
            List.class,
            AbstractList.class,
            Set.class,
            Map.class,
            Map.Entry.class,
            Comparator.class,
            TimeWindow.class,
            GlobalWindow.class);

    /** Enums and records that need no declaration. They are numbered and written like a user's. */
    static final List<Class<?>> ALLOWED = List.of(
            NoKey.class,
            Firing.class,
            Timing.class,
            TrailingResult.class,
            DayOfWeek.class,
            Month.class,
            Comparator.naturalOrder().getClass(),
            String.class,
            Long.class,
            Integer.class,
            Short.class,
            Byte.class,
            Character.class,
            Boolean.class,
            Double.class,
            Float.class,
            long.class,
            int.class,
            short.class,
            byte.class,
            char.class,
            boolean.class,
            double.class,
            float.class);

    /** The JDK's hidden classes change between its releases, so each is stored under a public one. */
    private static final Map<Class<?>, Class<?>> STAND_INS = new HashMap<>();

    static {
        standIn(
                List.class,
                List.of(),
                List.of(0),
                Collections.emptyList(),
                Collections.singletonList(0),
                Collections.unmodifiableList(new ArrayList<>()),
                Collections.unmodifiableList(new LinkedList<>()));
        standIn(AbstractList.class, Arrays.asList());
        standIn(
                Set.class,
                Set.of(),
                Set.of(0),
                Collections.emptySet(),
                Collections.singleton(0),
                Collections.unmodifiableSet(new HashSet<>()));
        standIn(
                Map.class,
                Map.of(),
                Map.of(0, 0),
                Collections.emptyMap(),
                Collections.singletonMap(0, 0),
                Collections.unmodifiableMap(new HashMap<>()));
        standIn(Map.Entry.class, Map.entry(0, 0), new AbstractMap.SimpleImmutableEntry<>(0, 0));
        standIn(Comparator.class, Comparator.reverseOrder());
    }

    private BuiltIns() {}

    private static void standIn(Class<?> type, Object... samples) {
        for (Object sample : samples) {
            STAND_INS.put(sample.getClass(), type);
        }
    }

    /** Returns the class under which a class's values are stored. */
    static Class<?> storedAs(Class<?> type) {
        if (EnumSet.class.isAssignableFrom(type)) {
            return EnumSet.class;
        }
        if (ZoneId.class.isAssignableFrom(type) && type != ZoneOffset.class) {
            return ZoneId.class;
        }
        // A constant with a body has a class of its own.
        return type.getSuperclass() != null && type.getSuperclass().isEnum()
                ? type.getSuperclass()
                : STAND_INS.getOrDefault(type, type);
    }

    static Serializer<?> serializer(Kryo kryo, Class<?> type) {
        Serializer<?> own = OWN.get(type);
        return own != null ? own : kryo.getDefaultSerializer(type);
    }

    /** Reads the size with which the bytes of a set or a map begin. */
    static int readSize(Class<?> type, Input in) {
        if (!type.isInterface()) {
            return (Set.class.isAssignableFrom(type) ? in.readVarIntFlag(true) : in.readVarInt(true)) - 1;
        }
        // An unmodifiable one is an array, after the mark of a new object.
        in.readVarInt(true);
        return (in.readVarInt(true) - 1) / (type == Map.class ? 2 : 1);
    }

    private static <V> Map.Entry<Class<?>, Serializer<?>> parts(
            Class<?> type, Function<V, Object[]> split, Function<Object[], V> join) {
        return Map.entry(type, KryoSerializers.as(Object[].class, split, join));
    }

    private static String tagOf(Locale locale) {
        String tag = locale.toLanguageTag();
        if (!Locale.forLanguageTag(tag).equals(locale)) {
            throw UnstorableException.because(
                    Locale.class, "no language tag stands for " + locale, "Create it with Locale.forLanguageTag");
        }
        return tag;
    }

    private static Object[] flatten(Map<?, ?> map) {
        List<Object> parts = new ArrayList<>();
        map.forEach((key, value) -> Collections.addAll(parts, key, value));
        return parts.toArray();
    }

    private static Map<?, ?> unflatten(Object[] parts) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < parts.length; i += 2) {
            map.put(parts[i], parts[i + 1]);
        }
        return Collections.unmodifiableMap(map);
    }

    private static Object[] split(Map.Entry<?, ?> entry) {
        return new Object[] {entry.getKey(), entry.getValue()};
    }

    private static Object[] split(Collection<?> collection) {
        return collection.toArray(new Object[0]);
    }

    /** Kryo has no default for these, or one that loses something: a locale's script, the offset in a repeated hour. */
    private static final Map<Class<?>, Serializer<?>> OWN = Map.ofEntries(
            Map.entry(UUID.class, new DefaultSerializers.UUIDSerializer()),
            Map.entry(URI.class, new DefaultSerializers.URISerializer()),
            Map.entry(AtomicInteger.class, new DefaultSerializers.AtomicIntegerSerializer()),
            Map.entry(AtomicLong.class, new DefaultSerializers.AtomicLongSerializer()),
            Map.entry(Locale.class, KryoSerializers.as(String.class, BuiltIns::tagOf, Locale::forLanguageTag)),
            BuiltIns.<ZonedDateTime>parts(
                    ZonedDateTime.class,
                    time -> new Object[] {time.toInstant(), time.getZone()},
                    parts -> ((Instant) parts[0]).atZone((ZoneId) parts[1])),
            BuiltIns.<List<?>>parts(
                    List.class, BuiltIns::split, parts -> Collections.unmodifiableList(Arrays.asList(parts))),
            BuiltIns.<List<?>>parts(AbstractList.class, BuiltIns::split, Arrays::asList),
            BuiltIns.<Set<?>>parts(
                    Set.class,
                    BuiltIns::split,
                    parts -> Collections.unmodifiableSet(new LinkedHashSet<>(Arrays.asList(parts)))),
            parts(Map.class, BuiltIns::flatten, BuiltIns::unflatten),
            BuiltIns.<Map.Entry<?, ?>>parts(
                    Map.Entry.class,
                    BuiltIns::split,
                    parts -> new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1])),
            BuiltIns.<Map.Entry<?, ?>>parts(
                    AbstractMap.SimpleEntry.class,
                    BuiltIns::split,
                    parts -> new AbstractMap.SimpleEntry<>(parts[0], parts[1])),
            BuiltIns.<Comparator<?>>parts(
                    Comparator.class, reverse -> new Object[0], none -> Collections.reverseOrder()),
            Map.entry(
                    TimeWindow.class,
                    KryoSerializers.as(
                            long[].class,
                            (TimeWindow window) -> new long[] {window.getStart(), window.getEnd()},
                            bounds -> new TimeWindow(bounds[0], bounds[1]))),
            parts(GlobalWindow.class, window -> new Object[0], none -> GlobalWindow.get()));
}
