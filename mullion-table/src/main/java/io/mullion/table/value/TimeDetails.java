package io.mullion.table.value;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;

/**
 * What the last time that was read says beyond its epoch milliseconds. Each reading overwrites it, to save an object.
 */
public final class TimeDetails {
    /** Epoch time has no leap seconds, so the milliseconds of one share the last nanosecond of its minute. */
    static final int LEAP_PICOS = 999_999_000;

    int picos;
    boolean repeated;

    TimeDetails() {}

    /** The picoseconds within the millisecond. */
    public int picos() {
        return picos;
    }

    /** Whether it had no offset, and the clocks of its zone showed it twice. */
    public boolean isRepeated() {
        return repeated;
    }

    /** Gives the offset of a local time. In a gap or an overlap, that is the one before the change. */
    ZoneOffset place(LocalDateTime time, ZoneRules zone) {
        List<ZoneOffset> offsets = zone.getValidOffsets(time);
        repeated = offsets.size() > 1;
        return offsets.isEmpty() ? zone.getOffset(time) : offsets.get(0);
    }
}
