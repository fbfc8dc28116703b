package io.mullion.conformance;

import io.mullion.windows.Timing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Batches by count or timeout. */
final class BatchModel extends Model {
    private record Batch(long end, List<Long> times, List<Long> values) {}

    private final Map<String, Batch> open = new TreeMap<>();

    BatchModel(Scenario scenario) {
        super(scenario);
    }

    @Override
    boolean add(Step element, long time) {
        var spec = (AssignerSpec.Batch) scenario.assigner();
        String key = element.key();
        if (hasExpired(time + spec.timeout())) {
            return false;
        }
        if (open.containsKey(key)
                && (time >= open.get(key).end || time + spec.timeout() <= Collections.min(open.get(key).times))) {
            close(key, Timing.ON_TIME);
        }
        Batch batch =
                open.computeIfAbsent(key, k -> new Batch(time + spec.timeout(), new ArrayList<>(), new ArrayList<>()));
        batch.times.add(time);
        batch.values.add(element.value());
        if (eventTime && batch.end - 1 <= watermark) {
            close(key, Timing.LATE);
        } else if (batch.values.size() == spec.count()) {
            close(key, Timing.ON_TIME);
        }
        return true;
    }

    private void close(String key, Timing timing) {
        Batch batch = open.remove(key);
        emit(key, List.of(Collections.min(batch.times), batch.end), batch.values, timing);
    }

    @Override
    void pass(Domain domain, long time, boolean again) {
        for (String key : List.copyOf(open.keySet())) {
            if (domain == scenario.assigner().time() && open.get(key).end - 1 == time) {
                close(key, Timing.ON_TIME);
            }
        }
    }

    @Override
    void endInput() {
        if (quiet.flush()) {
            List.copyOf(open.keySet()).forEach(key -> close(key, Timing.EARLY));
        }
    }
}
