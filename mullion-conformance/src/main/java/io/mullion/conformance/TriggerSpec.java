package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Which trigger a scenario uses. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
sealed interface TriggerSpec {
    record Default() implements TriggerSpec {}

    record EventTime() implements TriggerSpec {}

    record ProcessingTime() implements TriggerSpec {}

    record Count(long count) implements TriggerSpec {}

    record ContinuousEventTime(long interval) implements TriggerSpec {}

    record ContinuousProcessingTime(long interval) implements TriggerSpec {}

    record Delta(long threshold, Distance delta) implements TriggerSpec {}

    record ProcessingTimeout(TriggerSpec inner, long timeout, boolean resetOnElement, boolean clearOnTimeout)
            implements TriggerSpec {}

    record Purging(TriggerSpec inner) implements TriggerSpec {}

    /** Extension: a count or an interval of 0 is not set. */
    record WindowEnd(long earlyCount, long interval, boolean byClock, long lateCount) implements TriggerSpec {}

    /** Extension. */
    record Composite(boolean all, TriggerSpec first, TriggerSpec second) implements TriggerSpec {}

    /** Extension: the user-written {@link BudgetTrigger}. */
    record Budget(long limit) implements TriggerSpec {}

    /** Extension: the user-written {@link AlarmTrigger}. */
    record Alarm(long delay) implements TriggerSpec {}
}
