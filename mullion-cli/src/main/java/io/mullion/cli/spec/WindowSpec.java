package io.mullion.cli.spec;

import io.mullion.assigners.CalendarWindows.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The value of {@code --window}. */
public sealed interface WindowSpec {
    /** As it is typed, in one spelling. Checkpoints hold this text, so it may not change. */
    String spelling();

    /** Windows on a grid: tumbling ones if {@code slide} equals {@code size}. */
    record Fixed(Duration size, Duration slide) implements WindowSpec {
        @Override
        public String spelling() {
            return size.equals(slide)
                    ? "tumbling:" + Durations.spell(size)
                    : "sliding:" + Durations.spell(size) + "/" + Durations.spell(slide);
        }
    }

    /** Periods of the calendar in {@code --zone}. With a step, cumulative windows within them. */
    record Calendar(Unit unit, int count, @Nullable Duration step) implements WindowSpec {
        @Override
        public String spelling() {
            String period = (count == 1 ? "" : Integer.toString(count)) + word(unit);
            return step == null ? "calendar:" + period : "cumulative:" + period + "/" + Durations.spell(step);
        }

        static String word(Unit unit) {
            return unit.name().toLowerCase(Locale.ROOT);
        }
    }

    record Cumulative(Duration size, Duration step) implements WindowSpec {
        @Override
        public String spelling() {
            return "cumulative:" + Durations.spell(size) + "/" + Durations.spell(step);
        }
    }

    record Session(Duration gap, @Nullable Duration maxLength) implements WindowSpec {
        @Override
        public String spelling() {
            return "session:" + Durations.spell(gap) + (maxLength == null ? "" : "/" + Durations.spell(maxLength));
        }
    }

    record Batch(long size, Duration timeout) implements WindowSpec {
        @Override
        public String spelling() {
            return "batch:" + size + "/" + Durations.spell(timeout);
        }
    }

    record Count(long size) implements WindowSpec {
        @Override
        public String spelling() {
            return "count:" + size;
        }
    }

    record SlidingCount(long size, long slide) implements WindowSpec {
        @Override
        public String spelling() {
            return "count:" + size + "/" + slide;
        }
    }

    /**
     * A window that ends at each row.
     *
     * @param lengths in milliseconds, or in rows if they are counted
     * @param labels each length as it was typed, which the names of the results' columns end in
     */
    record Trailing(List<Long> lengths, List<String> labels, boolean counted) implements WindowSpec {
        @Override
        public String spelling() {
            return "trailing:" + String.join(",", labels);
        }
    }

    record Global() implements WindowSpec {
        @Override
        public String spelling() {
            return "global";
        }
    }

    /** Whether windows have a start and an end in time, which their results show. */
    default boolean isTimed() {
        return endsInTime() && !(this instanceof Trailing);
    }

    /** Whether the watermark ends them, so that a row can be late. */
    default boolean endsInTime() {
        return !isCounted() && !(this instanceof Global);
    }

    /** Whether their bounds are the same for all keys, whatever the rows. */
    default boolean isAligned() {
        return this instanceof Fixed || this instanceof Calendar || this instanceof Cumulative;
    }

    default boolean isCounted() {
        return this instanceof Count || this instanceof SlidingCount;
    }

    /** Whether they fire when they are full, and so take no other trigger. */
    default boolean firesWhenFull() {
        return isCounted() || this instanceof Batch;
    }

    /** The step from one start to the next, on a grid that aligns to UTC; otherwise null. */
    default @Nullable Duration utcStep() {
        if (this instanceof Fixed fixed) {
            return fixed.slide();
        }
        return this instanceof Cumulative cumulative ? cumulative.size() : null;
    }

    /** Whether a row can be in more than one. */
    default boolean overlaps() {
        return (this instanceof Fixed fixed && fixed.size().compareTo(fixed.slide()) > 0)
                || (this instanceof SlidingCount count && count.size() > count.slide())
                || this instanceof Trailing
                || windowsPerRow() > 1;
    }

    /** About how many windows a row is in at most. */
    default long windowsPerRow() {
        if (this instanceof Fixed fixed) {
            return fixed.size().dividedBy(fixed.slide());
        }
        if (this instanceof Calendar calendar && calendar.step() != null) {
            long hours = switch (calendar.unit()) {
                case HOUR -> 1;
                case DAY -> 24;
                case WEEK -> 7 * 24;
                case MONTH -> 31 * 24;
                case QUARTER -> 92 * 24;
                case YEAR -> 366 * 24;
            };
            return Duration.ofHours(hours * calendar.count()).dividedBy(calendar.step());
        }
        return this instanceof Cumulative cumulative ? cumulative.size().dividedBy(cumulative.step()) : 1;
    }
}
