package io.mullion.conformance;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TrailingWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.PackableAggregate;
import io.mullion.functions.TimestampedAggregateFunction;
import io.mullion.windows.TrailingResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** Seeded trailing windows and their input, with what brute force makes of them. It keeps every element for ever. */
final class TrailingCase {
    enum Function {
        /** A primitive accumulator. */
        SUM,
        /** One that is an object, sees timestamps, and spoils its accumulator when it gives a result. */
        SPOILING_SUM,
        /** Several words. */
        SUM_AND_COUNT,
        /** One that can be packed for some sums only. */
        PARTLY_PACKED_SUM,
        /** Not combinable: it depends on the order. */
        HASH
    }

    /** An element, or without a key, a watermark. */
    record Move(String key, long time, long value) {}

    final Function function;
    final TrailingWindows windows;
    final List<Move> moves = new ArrayList<>();

    private final long[] lengths;
    private final boolean counted;
    private final boolean excluding;
    private final boolean immediate;
    private final long bound;
    private final long expiry;

    /** Those that were not late, in order of arrival. */
    private final List<Move> taken = new ArrayList<>();

    private long watermark = Long.MIN_VALUE;

    TrailingCase(long seed, int steps) {
        var random = new Random(new Random(seed).nextLong());
        function = Function.values()[random.nextInt(Function.values().length)];
        lengths = random.longs(1 + random.nextInt(3), 1, random.nextBoolean() ? 8 : steps / 2)
                .toArray();
        counted = random.nextInt(3) == 0;
        excluding = random.nextInt(3) == 0;
        immediate = !counted && random.nextBoolean();
        bound = immediate ? random.nextLong(2) * random.nextInt(steps / 4) : 0;
        expiry = counted && random.nextBoolean() ? 1 + random.nextInt(12) : Long.MAX_VALUE;
        windows = windows();
        int keys = 1 + random.nextInt(3);
        int disorder = List.of(1, 4, 30, steps).get(random.nextInt(4));
        int perTick = List.of(1, 3, 60).get(random.nextInt(3));
        long now = -steps / 4;
        for (int i = 0; i < steps; i++) {
            now += random.nextInt(steps / 2) == 0 ? random.nextInt(steps) : random.nextInt(perTick) == 0 ? 1 : 0;
            long time =
                    now - random.nextLong(2) * random.nextInt(disorder) + (random.nextInt(steps) == 0 ? 1_000_000 : 0);
            moves.add(
                    random.nextInt(5) == 0
                            ? new Move(null, now - 1 - random.nextInt(disorder) - disorder / 2, 0)
                            : new Move("k" + random.nextInt(keys), time, random.nextInt(1000)));
        }
    }

    private TrailingWindows windows() {
        long[] more = Arrays.copyOfRange(lengths, 1, lengths.length);
        TrailingWindows made = counted
                ? TrailingWindows.ofElements(lengths[0], more)
                : TrailingWindows.of(
                        Duration.ofMillis(lengths[0]),
                        LongStream.of(more).mapToObj(Duration::ofMillis).toArray(Duration[]::new));
        made = excluding ? made.excludingPresent() : made;
        made = immediate ? made.immediate(Duration.ofMillis(bound)) : made;
        return expiry == Long.MAX_VALUE ? made : made.withExpiry(Duration.ofMillis(expiry));
    }

    AggregateFunction<Element, ?, Long> aggregate() {
        return switch (function) {
            case SUM -> Aggregates.sumLong(Element::value);
            case SPOILING_SUM -> new SpoilingSum();
            case SUM_AND_COUNT ->
                Aggregates.<Element, Long, Long, Long>combine(
                        Aggregates.sumLong(Element::value), Aggregates.count(), (sum, count) -> sum + 1000 * count);
            case PARTLY_PACKED_SUM -> new PartlyPackedSum();
            case HASH -> new Hash();
        };
    }

    private static final class PartlyPackedSum extends SpoilingSum implements PackableAggregate<long[]> {
        @Override
        public int packedLength() {
            return 1;
        }

        @Override
        public boolean pack(long[] sum, long[] words, int at) {
            boolean fits = sum[0] % 61 != 1;
            words[at] = fits ? sum[0] : -1;
            return fits;
        }

        @Override
        public void unpack(long[] words, int at, long[] sum) {
            sum[0] = words[at];
        }
    }

    private static class SpoilingSum implements TimestampedAggregateFunction<Element, long[], Long>, Combinable {
        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        @Override
        public long[] add(Element element, long timestamp, long[] sum) {
            sum[0] += element.value() + 1000 * timestamp;
            return sum;
        }

        @Override
        public Long getResult(long[] sum) {
            return sum[0]++;
        }

        @Override
        public long[] merge(long[] a, long[] b) {
            a[0] += b[0];
            return a;
        }
    }

    private static final class Hash implements AggregateFunction<Element, Long, Long> {
        @Override
        public Long createAccumulator() {
            return 0L;
        }

        @Override
        public Long add(Element element, Long hash) {
            return 31 * hash + element.value();
        }

        @Override
        public Long getResult(Long hash) {
            return hash;
        }

        @Override
        public Long merge(Long a, Long b) {
            throw new UnsupportedOperationException();
        }
    }

    static String describe(TrailingResult<Element, Long> result) {
        return line(
                new Move(
                        result.element().key(),
                        result.timestamp(),
                        result.element().value()),
                result.values());
    }

    private static String line(Move element, Object what) {
        return element.time + " " + element.key + " " + element.value + " " + what;
    }

    static String describeLate(Element element) {
        return "late " + element.key() + " " + element.value();
    }

    /** Keys that share a time may come in any order. Nothing else may. */
    static List<String> withKeysSorted(List<String> lines) {
        List<String> sorted = new ArrayList<>(lines);
        for (int from = 0, to = 0; from < sorted.size(); from = to) {
            while (to < sorted.size() && word(sorted.get(to), 0).equals(word(sorted.get(from), 0))) {
                to++;
            }
            sorted.subList(from, to).sort(Comparator.comparing(line -> word(line, 1)));
        }
        return sorted;
    }

    private static String word(String line, int index) {
        return line.split(" ", -1)[index];
    }

    private boolean isLate(long time) {
        return time + bound <= watermark;
    }

    /** Makes a move, and returns the results and the late elements that it must give. */
    List<String> expect(Move move) {
        if (move.key == null) {
            long before = watermark;
            watermark = Math.max(watermark, move.time);
            return taken.stream()
                    .filter(each -> !immediate && each.time > before && each.time <= watermark)
                    .sorted(Comparator.comparingLong(Move::time).thenComparing(Move::key))
                    .map(each -> line(each, valuesOf(each)))
                    .toList();
        }
        if (isLate(move.time)) {
            String late = describeLate(new Element(move.key, move.value));
            return immediate ? List.of(late, line(move, List.of())) : List.of(late);
        }
        taken.add(move);
        return immediate ? List.of(line(move, valuesOf(move))) : List.of();
    }

    private List<Move> upTo(String key, long time) {
        return taken.stream()
                .filter(each -> each.key.equals(key) && each.time <= time)
                .sorted(Comparator.comparingLong(Move::time))
                .toList();
    }

    @SuppressWarnings("ReferenceEquality") // Two elements may be alike.
    private List<Long> valuesOf(Move element) {
        if (!counted) {
            return valuesAt(element.key, element.time);
        }
        List<Move> before = new ArrayList<>(upTo(element.key, element.time).stream()
                .takeWhile(each -> each != element)
                .toList());
        if (!excluding) {
            before.add(element);
        }
        return lastOf(before, element.time);
    }

    /** What a look at a key must give. */
    List<Long> valuesAt(String key, long time) {
        List<Move> all = upTo(key, excluding ? time - 1 : time);
        if (counted) {
            return lastOf(all, time);
        }
        return LongStream.of(lengths)
                .mapToObj(length -> fold(
                        all.stream().filter(each -> each.time >= time - length).toList()))
                .toList();
    }

    List<Long> expectLook(String key, long time) {
        return isLate(time) ? List.of() : valuesAt(key, time);
    }

    private List<Long> lastOf(List<Move> all, long time) {
        int first = all.size();
        for (long next = time; first > 0 && next - all.get(first - 1).time < expiry; ) {
            next = all.get(--first).time;
        }
        List<Move> live = all.subList(first, all.size());
        return LongStream.of(lengths)
                .mapToObj(length ->
                        fold(live.subList((int) Math.max(0, live.size() - length + (excluding ? 1 : 0)), live.size())))
                .toList();
    }

    private long fold(List<Move> elements) {
        long result = 0;
        for (Move each : elements) {
            result = switch (function) {
                case SUM -> result + each.value;
                case SUM_AND_COUNT -> result + each.value + 1000;
                case SPOILING_SUM, PARTLY_PACKED_SUM -> result + each.value + 1000 * each.time;
                case HASH -> 31 * result + each.value;
            };
        }
        return result;
    }

    /** The keys that may still have state: all for counts without an expiry, and else those with a recent element. */
    long mostLiveKeys() {
        long kept = counted ? expiry - 1 : LongStream.of(lengths).max().orElseThrow() + bound;
        return taken.stream()
                .filter(each -> each.time > watermark || watermark - each.time < kept)
                .map(Move::key)
                .distinct()
                .count();
    }

    @Override
    public String toString() {
        return windows + " " + function + " bound " + bound + " expiry " + expiry;
    }
}
