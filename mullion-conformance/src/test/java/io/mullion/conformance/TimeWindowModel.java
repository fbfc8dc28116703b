package io.mullion.conformance;

import io.mullion.windows.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Windows on a grid and sessions with a maximum length, with early and late firings, filling and flushing. */
final class TimeWindowModel extends Model {
    private static final long NEVER = Long.MAX_VALUE;

    private static final class Open {
        String key;
        long start;
        long end;
        final List<Long> values = new ArrayList<>();
        long unseen;
        long tick = NEVER;
    }

    private final List<Open> open = new ArrayList<>();
    private final Map<String, NavigableSet<Long>> endsWithElements = new TreeMap<>();
    private final TriggerSpec.WindowEnd trigger;
    private final Domain own;
    private final Domain ticks;

    TimeWindowModel(Scenario scenario) {
        super(scenario);
        trigger = scenario.trigger() instanceof TriggerSpec.WindowEnd given
                ? given
                : new TriggerSpec.WindowEnd(0, 0, false, 0);
        own = scenario.assigner().time();
        ticks = trigger.byClock() ? Domain.PROCESSING : own;
    }

    /** Returns the start of the window that has this end, or null. */
    private Long startOf(long end) {
        if (scenario.assigner() instanceof AssignerSpec.Cumulative c) {
            long length = Math.floorMod(end - 1 - c.offset(), c.size()) + 1;
            return length == c.size() || length % c.step() == 0 ? end - length : null;
        }
        var s = (AssignerSpec.Sliding) scenario.assigner();
        return Math.floorMod(end - s.size() - s.offset(), s.slide()) == 0 ? end - s.size() : null;
    }

    @Override
    boolean add(Step element, long time) {
        if (scenario.assigner() instanceof AssignerSpec.CappedSession sessions) {
            return addToSession(element, time, sessions);
        }
        boolean taken = false;
        for (long end = time + 1; end < time + 100; end++) {
            Long start = startOf(end);
            if (start != null && start <= time && !hasExpired(end)) {
                long wanted = end;
                Open window =
                        of(element.key()).filter(w -> w.end == wanted).findAny().orElse(null);
                addTo(window != null ? window : open(element.key(), start, end), element);
                endsWithElements
                        .computeIfAbsent(element.key(), key -> new TreeSet<>())
                        .add(end);
                taken = true;
            }
        }
        return taken || !hasExpired(time + 1);
    }

    private boolean addToSession(Step element, long time, AssignerSpec.CappedSession spec) {
        List<Open> parts = new ArrayList<>(of(element.key())
                .filter(s -> s.start <= time && time <= s.end && time < s.start + spec.maxLength())
                .sorted(Comparator.comparingLong(s -> -s.start))
                .limit(1)
                .toList());
        long start = parts.isEmpty() ? time : parts.get(0).start;
        long cap = start + spec.maxLength();
        long end = Math.min(cap, Math.max(time + spec.gap(), parts.isEmpty() ? time : parts.get(0).end));
        for (Open later : of(element.key()).filter(s -> s.start > time).toList()) {
            if (later.start <= end && later.end <= cap) {
                parts.add(later);
                end = Math.max(end, later.end);
            } else {
                end = Math.min(end, later.start);
            }
        }
        if (hasExpired(end)) {
            return !hasExpired(time + 1);
        }
        open.removeAll(parts);
        Open session = open(element.key(), start, end);
        for (Open part : parts) {
            session.values.addAll(part.values);
            session.unseen += part.unseen;
            session.tick = Math.min(session.tick, part.tick);
        }
        addTo(session, element);
        return true;
    }

    private Stream<Open> of(String key) {
        return open.stream().filter(window -> window.key.equals(key)).sorted(Comparator.comparingLong(w -> w.start));
    }

    private Open open(String key, long start, long end) {
        Open window = new Open();
        window.key = key;
        window.start = start;
        window.end = end;
        open.add(window);
        return window;
    }

    private void addTo(Open window, Step element) {
        window.values.add(element.value());
        window.unseen++;
        if (eventTime && window.end - 1 <= watermark) {
            if (window.unseen >= trigger.lateCount()) {
                fire(window, Timing.LATE);
            }
        } else if (trigger.earlyCount() > 0 && window.unseen >= trigger.earlyCount()) {
            fire(window, Timing.EARLY);
        } else if (trigger.interval() > 0) {
            long tick = ticks == Domain.EVENT ? Math.max(element.ts(), watermark + 1) : clock;
            while ((tick + 1) % trigger.interval() != 0) {
                tick++;
            }
            window.tick = ticks == own && tick >= window.end - 1 ? window.tick : Math.min(window.tick, tick);
        }
    }

    private void fire(Open window, Timing timing) {
        emit(window.key, List.of(window.start, window.end), window.values, timing);
        window.unseen = 0;
        window.tick = NEVER;
    }

    @Override
    void pass(Domain domain, long time, boolean again) {
        long lateness = eventTime ? scenario.allowedLateness() : 0;
        for (Open window : List.copyOf(open)) {
            if (domain == ticks && window.tick == time && (eventTime ? watermark : clock) < window.end - 1) {
                fire(window, Timing.EARLY);
            }
            if (domain == own && window.end - 1 == time) {
                fire(window, Timing.ON_TIME);
            }
            if (domain == own && window.end - 1 + lateness == time) {
                if (window.unseen > 0) {
                    fire(window, Timing.LATE);
                }
                open.remove(window);
            }
        }
        if (quiet.fill() && domain == own && !again && startOf(time + 1) != null) {
            endsWithElements.forEach((key, ends) -> fill(key, ends, time + 1));
        }
    }

    private void fill(String key, NavigableSet<Long> ends, long end) {
        Long before = ends.floor(end);
        if (before != null
                && before < end
                && (quiet.expiry() == 0 || end - before <= quiet.expiry())
                && (watermark != Long.MAX_VALUE || ends.last() > end)) {
            emit(key, List.of(startOf(end), end), List.of(), Timing.ON_TIME);
        }
    }

    @Override
    void endInput() {
        open.stream()
                .filter(window -> quiet.flush() && window.unseen > 0)
                .forEach(window -> fire(window, Timing.EARLY));
    }
}
