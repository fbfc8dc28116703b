package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.Serializable;

/** Which assigner a scenario uses. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
sealed interface AssignerSpec extends Serializable {
    Domain time();

    default boolean merges() {
        return this instanceof Session || this instanceof DynamicSession || this instanceof BlockSession;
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

    /** Extension: the user-written {@link NestedWindows}. */
    record Nested(Domain time, long size) implements AssignerSpec {}

    /** Extension: the user-written {@link BlockSessions}. */
    record BlockSession(Domain time, long size) implements AssignerSpec {}
}
