package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.mullion.assigners.CalendarWindows;
import java.io.Serializable;

/** Which assigner a scenario uses. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
sealed interface AssignerSpec extends Serializable {
    Domain time();

    default boolean merges() {
        return this instanceof Session
                || this instanceof DynamicSession
                || this instanceof BlockSession
                || this instanceof CappedSession;
    }

    /** Extension: {@code staggered} stands for {@code WindowStagger.NATURAL}. */
    record Tumbling(Domain time, long size, @MayBeAbsent long offset, boolean staggered) implements AssignerSpec {}

    record Sliding(
            Domain time, long size, long slide, @MayBeAbsent long offset) implements AssignerSpec {}

    record Session(Domain time, long gap) implements AssignerSpec {}

    record DynamicSession(Domain time) implements AssignerSpec {}

    record Global(boolean endOfStream) implements AssignerSpec {
        @Override
        public Domain time() {
            return Domain.PROCESSING;
        }
    }

    /** Extension: calendar windows, which are cumulative if the step is above 0. */
    record Calendar(Domain time, CalendarWindows.Unit unit, int count, String zone, long step)
            implements AssignerSpec {}

    /** Extension. */
    record Cumulative(Domain time, long size, long step, long offset) implements AssignerSpec {}

    /** Extension. */
    record Batch(Domain time, long count, long timeout) implements AssignerSpec {}

    /** Extension. */
    record CappedSession(Domain time, long gap, long maxLength) implements AssignerSpec {}

    /** Extension: the user-written {@link NestedWindows}. */
    record Nested(Domain time, long size) implements AssignerSpec {}

    /** Extension: the user-written {@link BlockSessions}. */
    record BlockSession(Domain time, long size) implements AssignerSpec {}
}
