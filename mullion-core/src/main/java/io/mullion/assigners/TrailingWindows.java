package io.mullion.assigners;

import io.mullion.internal.util.Times;
import io.mullion.windows.TrailingResult;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Windows that end at each element, in event time. Give them to {@code KeyedStream.trailing}.
 *
 * <pre>{@code
 * TrailingWindows.of(ofMinutes(10), ofHours(1), ofHours(24))
 * }</pre>
 *
 * <p>Each element gets one result, with a value for each length. Results come in order of time, when the watermark reaches
 * their element. An element at or behind the watermark is late. All lengths share one copy of the elements.
 */
public final class TrailingWindows implements Serializable {
    private static final long NEVER = Long.MAX_VALUE;
    private static final long NOT_IMMEDIATE = -1;

    private final List<Long> lengths;
    private final boolean counted;
    private final boolean excludesPresent;
    private final long bound;
    private final long expiry;

    private TrailingWindows(List<Long> lengths, boolean counted, boolean excludesPresent, long bound, long expiry) {
        this.lengths = List.copyOf(lengths);
        this.counted = counted;
        this.excludesPresent = excludesPresent;
        this.bound = bound;
        this.expiry = expiry;
    }

    /**
     * For an element at the time {@code t}, each length {@code d} covers its key's elements from {@code t - d} to {@code t},
     * both included. That is SQL's {@code RANGE BETWEEN d PRECEDING AND CURRENT ROW}, so equal times share their values.
     */
    public static TrailingWindows of(Duration length, Duration... more) {
        List<Long> lengths = Stream.concat(Stream.of(length), Stream.of(more))
                .map(each -> Times.positive(each, "The length of a trailing window"))
                .toList();
        return new TrailingWindows(lengths, false, false, NOT_IMMEDIATE, NEVER);
    }

    /**
     * Each count {@code n} covers an element and the {@code n - 1} of its key before it. That is SQL's {@code ROWS n - 1
     * PRECEDING}. Equal times are in order of arrival. A key is kept for ever, unless it has {@link #withExpiry an expiry}.
     */
    public static TrailingWindows ofElements(long count, long... more) {
        List<Long> counts = LongStream.concat(LongStream.of(count), LongStream.of(more))
                .boxed()
                .toList();
        for (long each : counts) {
            if (each <= 0) {
                throw new IllegalArgumentException("A trailing window's count is " + each + ". Make it at least 1.");
            }
        }
        return new TrailingWindows(counts, true, false, NOT_IMMEDIATE, NEVER);
    }

    /**
     * Returns these windows without the element itself, as features for training a model need. A window of a duration
     * then ends just before the element's time, so it also leaves out other elements of that time. A window of {@code
     * n} elements covers only the {@code n - 1} before the element. Such a window can be empty.
     */
    public TrailingWindows excludingPresent() {
        return new TrailingWindows(lengths, counted, true, bound, expiry);
    }

    /**
     * Answers each element at once, from those that have arrived, and waits for no watermark. An element that is behind the
     * watermark by the bound or more gets a result that {@linkplain TrailingResult#isLate says so}, and counts in no other.
     *
     * @param bound how far behind the watermark an element can still be answered. Elements are kept that much longer
     */
    public TrailingWindows immediate(Duration bound) {
        if (counted) {
            throw new UnsupportedOperationException("Which elements are the last few is known only when the watermark"
                    + " has passed them. For immediate answers, use TrailingWindows.of with a duration.");
        }
        return new TrailingWindows(lengths, false, excludesPresent, Times.notNegative(bound, "The bound"), expiry);
    }

    /** Forgets a key's elements when it has had none for so long in event time. Its next element starts afresh. */
    public TrailingWindows withExpiry(Duration quiet) {
        if (!counted) {
            throw new UnsupportedOperationException(
                    "A key is already forgotten once its longest duration has passed. Leave the expiry out.");
        }
        return new TrailingWindows(lengths, true, excludesPresent, bound, Times.positive(quiet, "The expiry"));
    }

    /** Returns the lengths, in milliseconds or in elements, in the order of a result's values. */
    public List<Long> getLengths() {
        return lengths;
    }

    /** Tells whether the lengths count elements. */
    public boolean isCounted() {
        return counted;
    }

    /** Tells whether the present is left out. */
    public boolean isExcludingPresent() {
        return excludesPresent;
    }

    /** Returns the bound of windows that answer at once, and nothing for those that wait for the watermark. */
    public Optional<Duration> getImmediateBound() {
        return bound == NOT_IMMEDIATE ? Optional.empty() : Optional.of(Duration.ofMillis(bound));
    }

    /** Returns the expiry, if there is one. */
    public Optional<Duration> getExpiry() {
        return expiry == NEVER ? Optional.empty() : Optional.of(Duration.ofMillis(expiry));
    }

    @Override
    public String toString() {
        return lengths.stream()
                .map(length -> counted ? length.toString() : Times.show(length))
                .collect(Collectors.joining(
                        ", ",
                        "TrailingWindows(",
                        (excludesPresent ? ", excluding the present" : "")
                                + (bound == NOT_IMMEDIATE ? ")" : ", immediate)")));
    }
}
