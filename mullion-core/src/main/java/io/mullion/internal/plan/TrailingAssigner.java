package io.mullion.internal.plan;

import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.StoredId;
import io.mullion.codec.StoredType;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.Times;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.TrailingResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Lets trailing windows stand in a {@link Definition}. Users have no such assigner, since no trigger or evictor applies to them. */
public final class TrailingAssigner extends WindowAssigner<Object, TimeWindow> {
    final TrailingWindows windows;

    private TrailingAssigner(TrailingWindows windows) {
        this.windows = windows;
    }

    /** Returns how such windows group elements. */
    public static <T> Windowing<T, TimeWindow> windowing(TrailingWindows windows, StoredType<T> elementType) {
        return Windowing.<T, TimeWindow>of(
                        new TrailingAssigner(Objects.requireNonNull(windows, "windows")), elementType)
                .withLateness(windows.getImmediateBound().orElse(Duration.ZERO));
    }

    /** Returns a reduction as what it is under trailing windows, whose algorithm gathers its values with their element. */
    @SuppressWarnings("unchecked") // Only that algorithm sees the values themselves.
    public static <T, V> Reduction<T, TrailingResult<T, V>> gathering(Reduction<T, V> reduction) {
        return (Reduction<T, TrailingResult<T, V>>) (Reduction<T, ?>) reduction;
    }

    /** Returns a function of all the elements as a reduction. */
    public static <T, V> Reduction<T, V> applying(Accessor<? super List<T>, V> function) {
        return new Reduction.Aggregate<>(
                new AllElements<T, V>(Objects.requireNonNull(function, "function")), StoredType.unknown());
    }

    private record AllElements<T, V>(Accessor<? super List<T>, V> function)
            implements AggregateFunction<T, List<T>, V> {
        @Override
        public List<T> createAccumulator() {
            return new ArrayList<>();
        }

        @Override
        public List<T> add(T element, List<T> elements) {
            elements.add(element);
            return elements;
        }

        @Override
        public V getResult(List<T> elements) throws Exception {
            return function.get(elements);
        }

        @Override
        public List<T> merge(List<T> a, List<T> b) {
            a.addAll(b);
            return a;
        }
    }

    @Override
    public List<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        throw new UnsupportedOperationException("Trailing windows run only on their own algorithm.");
    }

    @Override
    public Trigger<Object, TimeWindow> getDefaultTrigger() {
        return EventTimeTrigger.create();
    }

    @Override
    public boolean isEventTime() {
        return true;
    }

    /** Partial results are not stored, so all that does not change which elements are kept may change. */
    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.trailing")
                .with("counted", windows.isCounted())
                .with("immediate", windows.getImmediateBound().isPresent())
                .with("longest", Collections.max(windows.getLengths()).longValue());
    }

    @Override
    public String toString() {
        return windows.toString();
    }

    @Override
    public String describe() {
        return windows.getLengths().stream()
                .map(length -> windows.isCounted() ? Phrases.elements(length) : Times.show(length))
                .collect(Collectors.joining(
                        " and ",
                        "for each element, the last ",
                        (windows.isExcludingPresent() ? " without the present" : "") + ", in event time"));
    }

    String describeFirings() {
        return windows.getImmediateBound()
                        .map(bound -> "answers each element at once, unless it is " + Times.show(bound.toMillis())
                                + " or more behind the watermark")
                        .orElse("fires when the watermark reaches the element")
                + windows.getExpiry()
                        .map(expiry ->
                                "; a key is forgotten after " + Times.show(expiry.toMillis()) + " without an element")
                        .orElse("");
    }
}
