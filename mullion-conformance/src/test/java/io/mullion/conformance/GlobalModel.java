package io.mullion.conformance;

import io.mullion.windows.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Count windows, and the window that fires at the end of the input, with expiry and flushing. */
final class GlobalModel extends Model {
    private final Map<String, List<Long>> values = new TreeMap<>();
    private final Map<String, Long> lastSeen = new HashMap<>();
    private final Scenario.CountWindow count;
    private final long every;

    GlobalModel(Scenario scenario) {
        super(scenario);
        count = scenario.countWindow();
        every = count == null ? Long.MAX_VALUE : Objects.requireNonNullElse(count.slide(), count.size());
    }

    @Override
    boolean add(Step element, long unused) {
        String key = element.key();
        long time = quiet.byClock() ? clock : Math.max(element.ts(), watermark + 1);
        if (isQuiet(key, time)) {
            end(key);
        }
        lastSeen.merge(key, time, Math::max);
        List<Long> all = values.computeIfAbsent(key, k -> new ArrayList<>());
        all.add(element.value());
        if (all.size() % every == 0) {
            fire(key, all, Timing.EARLY);
            if (count.slide() == null) {
                end(key);
            }
        }
        return true;
    }

    private boolean isQuiet(String key, long time) {
        return quiet.expiry() > 0 && lastSeen.containsKey(key) && time >= lastSeen.get(key) + quiet.expiry();
    }

    private void fire(String key, List<Long> all, Timing timing) {
        int from = count == null ? 0 : (int) Math.max(0, all.size() - count.size());
        emit(key, null, all.subList(from, all.size()), timing);
    }

    private void end(String key) {
        List<Long> all = values.remove(key);
        lastSeen.remove(key);
        if (count == null) {
            fire(key, all, Timing.ON_TIME);
        } else if (quiet.flush() && all.size() % every != 0) {
            fire(key, all, Timing.ON_TIME);
        }
    }

    @Override
    void pass(Domain domain, long time, boolean again) {
        for (String key : List.copyOf(values.keySet())) {
            if (quiet.byClock() == (domain == Domain.PROCESSING) && isQuiet(key, time + 1)) {
                end(key);
            }
        }
    }

    @Override
    void endInput() {
        List.copyOf(values.keySet()).forEach(this::end);
    }
}
