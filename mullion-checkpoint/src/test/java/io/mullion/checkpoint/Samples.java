package io.mullion.checkpoint;

import io.mullion.NoKey;
import io.mullion.windows.Firing;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.Month;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A value of each built-in class that has an {@code equals}. A fixture holds these, so add only at the end. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate"})
public final class Samples {
    private Samples() {}

    public static List<Object> all() {
        // The clocks went back at 03:00, and this is the second 02:30.
        ZonedDateTime repeated = ZonedDateTime.of(2024, 10, 27, 2, 30, 0, 7, ZoneId.of("Europe/Berlin"))
                .withLaterOffsetAtOverlap();
        Map<String, Integer> sorted = new TreeMap<>(Comparator.reverseOrder());
        sorted.putAll(Map.of("a", 1, "b", 2));
        return List.of(
                1,
                -2L,
                (short) 3,
                (byte) 4,
                'c',
                true,
                1.5f,
                -0.0,
                Double.NaN,
                "",
                "x",
                "é€" + Character.toString(0x1F600) + (char) 0xD800,
                "long".repeat(2000),
                new long[] {Long.MIN_VALUE},
                new double[] {0.1},
                new int[] {-1},
                new float[] {2},
                new short[] {3},
                new char[] {'d'},
                new byte[] {5},
                new boolean[] {true},
                new Object[] {1L, null, new long[] {2}},
                new String[] {"s", null},
                new long[][] {{1}, {2, 3}},
                BigInteger.TEN.pow(30),
                new BigDecimal("1.10"),
                BigDecimal.ZERO.setScale(2),
                new UUID(1, 2),
                BitSet.valueOf(new long[] {5}),
                Locale.forLanguageTag("zh-Hant-TW"),
                Currency.getInstance("EUR"),
                URI.create("urn:example:a"),
                new Date(5),
                Optional.of("o"),
                Optional.empty(),
                OptionalInt.of(1),
                OptionalLong.empty(),
                OptionalDouble.of(2),
                repeated,
                repeated.withEarlierOffsetAtOverlap(),
                repeated.toInstant(),
                Instant.MIN,
                repeated.toLocalDate(),
                repeated.toLocalTime(),
                repeated.toLocalDateTime(),
                repeated.toOffsetDateTime(),
                repeated.toOffsetDateTime().toOffsetTime(),
                repeated.getZone(),
                repeated.getOffset(),
                ZoneOffset.ofTotalSeconds(61),
                repeated.withZoneSameInstant(ZoneOffset.UTC),
                Duration.ofNanos(-1),
                Period.of(1, -2, 3),
                Year.of(-1),
                YearMonth.of(2024, 2),
                MonthDay.of(2, 29),
                DayOfWeek.MONDAY,
                Month.MAY,
                new ArrayList<>(Arrays.asList(1, null, "mixed")),
                new LinkedList<>(List.of(1L, 2L)),
                Arrays.asList("a", "b"),
                List.of(),
                List.of(1),
                List.of(1, 2, 3),
                Stream.of(1, null).toList(),
                Collections.emptyList(),
                Collections.singletonList(1),
                Collections.unmodifiableList(new ArrayList<>(List.of(1))),
                new HashSet<>(Set.of(1)),
                new LinkedHashSet<>(List.of(3, 1, 2)),
                new TreeSet<>(Set.of("b", "a")),
                Set.of(),
                Set.of(1, 2, 3),
                EnumSet.of(Month.MAY),
                EnumSet.noneOf(Month.class),
                new HashMap<>(Map.of("k", List.of(1))),
                new LinkedHashMap<>(Map.of(1, 2)),
                sorted,
                new ConcurrentHashMap<>(Map.of(1, 2)),
                Map.of(),
                Map.of(1, 2, 3, 4),
                Map.entry("k", 1),
                new AbstractMap.SimpleEntry<>("k", null),
                List.of(List.of(1), List.of(2)),
                new ArrayList<>(List.of(List.of(1), List.of(2), List.of())),
                new TimeWindow(-5, 5),
                GlobalWindow.get(),
                NoKey.NONE,
                new Firing<>("k", new TimeWindow(0, 1), 2L, Timing.LATE));
    }
}
