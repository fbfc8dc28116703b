package io.mullion.internal.seam;

import static io.mullion.internal.util.TimeDomain.EVENT;
import static io.mullion.internal.util.TimeDomain.PROCESSING;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.DataOutput;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Pins what a host hears from the driver, and in which order. */
class KeyDriverTest {
    private final List<String> calls = new ArrayList<>();
    private final Wishes key = new Wishes();
    private final Map<TimeDomain, Long> alarms = new EnumMap<>(TimeDomain.class);
    private final KeyDriver<TimeDomain, Wishes, Wishes> driver = new KeyDriver<>(new Reminders(), new OneKeyHost());

    @Test
    void alarmMovesOnlyToAnEarlierTime() throws Exception {
        driver.add("a", EVENT, 20);
        expect("begin", "add 20", "set EVENT 20", "keep");
        driver.add("a", EVENT, 10);
        expect("begin", "add 10", "cancel EVENT", "set EVENT 10", "keep");
        driver.add("a", EVENT, 10);
        expect("begin", "add 10", "keep");
        key.in(EVENT).remove(10L);
        driver.add("a", PROCESSING, 30);
        expect("begin", "add 30", "set PROCESSING 30", "keep");
        driver.wake(key, EVENT, alarms.remove(EVENT));
        expect("begin", "wake 10", "set EVENT 20", "keep");
    }

    @Test
    void emptyKeyLosesItsOtherAlarmAndIsDropped() throws Exception {
        addAll(EVENT, 10);
        addAll(PROCESSING, 30);
        key.in(PROCESSING).clear();
        driver.wake(key, EVENT, alarms.remove(EVENT));
        expect("begin", "wake 10", "cancel PROCESSING", "drop");
    }

    @Test
    void overdueWakeUpsComeBeforeTheElement() throws Exception {
        addAll(PROCESSING, 10, 19, 20);
        driver.catchUpAndAdd("a", 10, PROCESSING, 40);
        expect("begin", "add 40", "keep");
        driver.catchUpAndAdd("a", 20, PROCESSING, 50);
        expect("begin", "cancel PROCESSING", "wake 10", "wake 19", "add 50", "set PROCESSING 20", "keep");
    }

    @Test
    void keyThatHasEndedGetsAllItsWakeUpsInOneChange() throws Exception {
        addAll(EVENT, 10, 20, Long.MAX_VALUE);
        driver.wakeToTheEnd(key, EVENT, alarms.remove(EVENT));
        expect("begin", "wake 10", "wake 20", "wake " + Long.MAX_VALUE, "drop");
    }

    private void addAll(TimeDomain domain, long... times) throws Exception {
        for (long time : times) {
            driver.add("a", domain, time);
        }
        calls.clear();
    }

    private void expect(String... expected) {
        assertThat(calls).containsExactly(expected);
        calls.clear();
    }

    /** The times at which a key wants waking. */
    private static final class Wishes extends KeyState {
        private final Map<TimeDomain, SortedSet<Long>> times = new EnumMap<>(TimeDomain.class);

        SortedSet<Long> in(TimeDomain domain) {
            return times.computeIfAbsent(domain, unused -> new TreeSet<>());
        }
    }

    /** An element is a kind of time, and asks for a wake-up at its timestamp. The driver must not call the rest. */
    private final class Reminders implements Algorithm<TimeDomain, Wishes> {
        @Override
        public boolean add(Wishes state, TimeDomain domain, long timestamp) {
            calls.add("add " + timestamp);
            state.in(domain).add(timestamp);
            return state.in(domain).first() == timestamp;
        }

        @Override
        public void wake(Wishes state, TimeDomain domain, long time) {
            calls.add("wake " + time);
            state.in(domain).remove(time);
        }

        @Override
        public long nextWake(Wishes state, TimeDomain domain) {
            return state.in(domain).isEmpty() ? NEVER : state.in(domain).first();
        }

        @Override
        public boolean isEmpty(Wishes state) {
            return state.in(EVENT).isEmpty() && state.in(PROCESSING).isEmpty();
        }

        @Override
        public Wishes newKey() {
            throw new AssertionError();
        }

        @Override
        public void close(Wishes state) {
            throw new AssertionError();
        }

        @Override
        public long unreported(Wishes state) {
            throw new AssertionError();
        }

        @Override
        public void preview(Wishes key, Preview preview) {}

        @Override
        public void list(Wishes state, WindowListing listing) {
            throw new AssertionError();
        }

        @Override
        public void write(Wishes state, DataOutput out, Storage<TimeDomain> storage) {
            throw new AssertionError();
        }

        @Override
        public Wishes read(DataInput in, Storage<TimeDomain> storage) {
            throw new AssertionError();
        }
    }

    private final class OneKeyHost implements Host<Wishes, Wishes> {
        @Override
        public Wishes find(Object name) {
            return key;
        }

        @Override
        public Wishes beginChange(Wishes entry) {
            calls.add("begin");
            return entry;
        }

        @Override
        public long alarmTime(Wishes entry, TimeDomain domain) {
            return alarms.getOrDefault(domain, Algorithm.NEVER);
        }

        @Override
        public void setAlarm(Wishes entry, TimeDomain domain, long time) {
            calls.add("set " + domain.name() + " " + time);
            alarms.put(domain, time);
        }

        @Override
        public void cancelAlarm(Wishes entry, TimeDomain domain) {
            calls.add("cancel " + domain.name());
            alarms.remove(domain);
        }

        @Override
        public void keep(Wishes entry) {
            calls.add("keep");
        }

        @Override
        public void drop(Wishes entry) {
            calls.add("drop");
        }
    }
}
