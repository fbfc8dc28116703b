package io.mullion.conformance;

import static java.util.Objects.requireNonNull;

import io.mullion.conformance.FunctionSpec.Counter;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps each window's elements as a twin job tells of them, and works out the results so far from those by brute force. */
final class CurrentResultsModel implements WindowListener, Evictor.EvictorContext {
    private static final class Held {
        final List<TimestampedValue<Element>> elements = new ArrayList<>();
        long firings;
        long sinceFiring;
    }

    private final Scenario scenario;
    private final FunctionSpec function;
    private final Map<Object, Map<Window, Held>> keys = new HashMap<>();
    private final Map<Object, Long> globalCounters = new HashMap<>();
    private long watermark = Long.MIN_VALUE;
    long clock;

    CurrentResultsModel(Scenario scenario) {
        this.scenario = scenario;
        this.function = scenario.function();
    }

    private Map<Window, Held> windows(Object key) {
        return keys.computeIfAbsent(key, unused -> new LinkedHashMap<>());
    }

    private Held held(Object key, Window window) {
        return windows(key).computeIfAbsent(window, unused -> new Held());
    }

    @Override
    public void onAssigned(Object key, Object element, long timestamp, Window window) {
        if (scenario.assigner() instanceof AssignerSpec.Batch) {
            // The one open batch may start earlier than it did.
            onMerged(key, List.copyOf(windows(key).keySet()), window);
        }
        held(key, window).elements.add(new TimestampedValue<>((Element) element, timestamp));
        held(key, window).sinceFiring++;
    }

    @Override
    public void onMerged(Object key, List<? extends Window> sources, Window result) {
        Held merged = new Held();
        sources.stream().sorted(Comparator.comparingLong(Window::maxTimestamp)).forEach(source -> {
            merged.elements.addAll(held(key, source).elements);
            windows(key).remove(source);
        });
        windows(key).put(result, merged);
    }

    @Override
    public void onFired(Object key, Window window, Timing timing) {
        held(key, window).sinceFiring = 0;
    }

    @Override
    public void onResult(Object key, Window window, Object result) {
        held(key, window).firings++;
        globalCounters.merge(key, 1L, Long::sum);
    }

    @Override
    public void onEvicted(Object key, Object element, long timestamp, Window window) {
        held(key, window).elements.removeIf(each -> each.getValue().equals(element));
    }

    @Override
    public void onPurged(Object key, Window window) {
        held(key, window).elements.clear();
    }

    @Override
    public void onCleanedUp(Object key, Window window) {
        windows(key).remove(window);
        globalCounters.merge(key, 100L, Long::sum);
    }

    @Override
    public void onWatermark(long raised) {
        watermark = raised;
    }

    @Override
    public long getCurrentWatermark() {
        return watermark;
    }

    @Override
    public long getCurrentProcessingTime() {
        return clock;
    }

    /**
     * Returns the results of a key's earliest windows, each as its window, its text and its timing.
     *
     * @param filled the windows that will fire although they are empty
     */
    List<String> results(String key, List<Window> filled, int limit) throws Exception {
        List<Window> open = new ArrayList<>(windows(key).keySet());
        open.removeIf(window -> held(key, window).elements.isEmpty() || hasLeaked(window));
        open.addAll(filled);
        open.sort(Comparator.comparingLong(Window::maxTimestamp));
        List<String> results = new ArrayList<>();
        for (Window window : open.subList(0, Math.min(limit, open.size()))) {
            Held held = windows(key).getOrDefault(window, new Held());
            String text = text(evict(held, window), filled.contains(window));
            if (text != null) {
                results.add(window + " " + text + counters(key, held) + (hasEnded(window) ? " LATE" : " EARLY"));
            }
        }
        return results;
    }

    /** As in Flink, a trigger can delete the timer that would clean its window up. It takes no more elements all the same. */
    private boolean hasLeaked(Window window) {
        return hasEnded(window)
                && !scenario.assigner().merges()
                && Times.plus(window.maxTimestamp(), scenario.allowedLateness()) <= watermark;
    }

    private boolean hasEnded(Window window) {
        return scenario.assigner().time() == Domain.EVENT
                && window instanceof TimeWindow
                && window.maxTimestamp() <= watermark;
    }

    @SuppressWarnings("unchecked") // Each evictor takes elements.
    private List<Element> evict(Held held, Window window) throws Exception {
        List<TimestampedValue<Element>> left = new ArrayList<>(held.elements);
        if (scenario.assigner() instanceof AssignerSpec.Global
                && scenario.evictor() instanceof EvictorSpec.Count count
                && !count.after()) {
            long group = BigInteger.valueOf(count.count())
                    .gcd(BigInteger.valueOf(slide()))
                    .longValue();
            long keep = Math.max(0, count.count() - Math.floorMod(-held.sinceFiring, group));
            left.subList(0, (int) Math.max(0, left.size() - keep)).clear();
        } else if (!(scenario.evictor() instanceof EvictorSpec.None)) {
            ((Evictor<Element, Window>) MullionParts.evictor(scenario.evictor()))
                    .evictBefore(left, left.size(), window, this);
        }
        return left.stream().map(TimestampedValue::getValue).toList();
    }

    private long slide() {
        TriggerSpec trigger =
                scenario.trigger() instanceof TriggerSpec.Purging purging ? purging.inner() : scenario.trigger();
        QuietKeys quiet = scenario.quietKeys();
        return trigger instanceof TriggerSpec.Count count && (quiet == null || !quiet.flush()) ? count.count() : 1;
    }

    private @Nullable String text(List<Element> elements, boolean filled) throws Exception {
        if (function.buffersElements()) {
            return ResultTexts.ofContents(function, elements);
        }
        if (function.reduce() != null) {
            Element reduced = null;
            for (Element element : elements) {
                Element own = new Element(element.key(), element.value());
                reduced = reduced == null
                        ? own
                        : NamedReducers.of(function.reduce(), false).reduce(reduced, own);
            }
            return reduced == null ? null : ResultTexts.of(reduced);
        }
        Aggregator aggregator = new Aggregator(requireNonNull(function.aggregate()), function.sorted());
        long[] accumulator = aggregator.createAccumulator();
        for (Element element : elements) {
            accumulator = aggregator.add(element, accumulator);
        }
        Object result = aggregator.getResult(accumulator);
        boolean nullIsPassedOn = function.window() != FunctionSpec.Kind.NONE
                && (filled || !(scenario.evictor() instanceof EvictorSpec.None));
        return result != null || nullIsPassedOn ? ResultTexts.of(result) : null;
    }

    private String counters(String key, Held held) {
        return (function.counts(Counter.WINDOW) ? " w=" + (held.firings + 1) : "")
                + (function.counts(Counter.GLOBAL) ? " g=" + (globalCounters.getOrDefault(key, 0L) + 1) : "")
                + (function.counters() != null ? " wm=" + watermark : "");
    }
}
