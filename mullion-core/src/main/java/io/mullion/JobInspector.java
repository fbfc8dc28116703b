package io.mullion;

import io.mullion.codec.Codec;
import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.WindowInspector;
import io.mullion.internal.seam.WindowListing;
import io.mullion.windows.Firing;
import io.mullion.windows.Window;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Puts what a flow shows of itself into the public records. */
final class JobInspector {
    private static final int LARGEST_KEYS = 10;

    private static final Comparator<Inspection.LargeKey> BY_SIZE = Comparator.comparingLong(
                    Inspection.LargeKey::bufferedElements)
            .thenComparingLong(Inspection.LargeKey::bytes);

    private JobInspector() {}

    static Inspection inspect(Flow flow) {
        List<Inspection.InputState> inputs = IntStream.range(0, flow.inputs())
                .mapToObj(i -> new Inspection.InputState(flow.nameOf(i), flow.watermarkOf(i), flow.isIdle(i)))
                .toList();
        return new Inspection(
                inputs,
                flow.inspectors().stream()
                        .map(inspector -> describe(inspector, inputs))
                        .toList());
    }

    private static Inspection.DefinitionState describe(WindowInspector inspector, List<Inspection.InputState> inputs) {
        PriorityQueue<Inspection.LargeKey> largest = new PriorityQueue<>(BY_SIZE);
        long[] keysAndWindows = new long[2];
        inspector.measure((size, windows) -> {
            keysAndWindows[0]++;
            keysAndWindows[1] += windows;
            largest.add(new Inspection.LargeKey(size.key(), windows, size.elements(), size.bytes()));
            if (largest.size() > LARGEST_KEYS) {
                largest.remove();
            }
        });
        return new Inspection.DefinitionState(
                inspector.name(),
                inspector.progress().watermark,
                Arrays.stream(inspector.heldBackBy())
                        .mapToObj(index -> inputs.get(index).name())
                        .toList(),
                keysAndWindows[0],
                keysAndWindows[1],
                largest.stream().sorted(BY_SIZE.reversed()).toList());
    }

    static List<OpenWindow> openWindows(Flow flow, Object key, ZoneId zone, int limit) {
        List<OpenWindow> windows = new ArrayList<>();
        for (WindowInspector inspector : flow.inspectors()) {
            WindowListing listing = new WindowListing(limit, zone);
            inspector.list(key, listing);
            listing.entries()
                    .forEach(entry -> windows.add(new OpenWindow(inspector.name(), entry.window(), entry.waitsFor())));
        }
        return List.copyOf(windows);
    }

    @SuppressWarnings("unchecked") // The caller knows the types of the definition.
    static <K, W extends Window, R> List<Firing<K, W, R>> currentResults(
            WindowInspector inspector, K key, int limit, Map<Class<?>, Codec<?>> classCodecs) {
        return inspector.preview(key, limit, classCodecs).stream()
                .map(result -> (Firing<K, W, R>) result)
                .toList();
    }
}
