package io.mullion.conformance;

import static java.util.Objects.requireNonNull;

import io.mullion.JobStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One action on a job, and its answer.
 *
 * @param stats extension: the job's counts after the step, compared only where they are given
 */
record Step(
        Op op,
        @MayBeAbsent @Nullable String key,
        @MayBeAbsent @Nullable Long value,
        @MayBeAbsent @Nullable Long ts,
        @MayBeAbsent @Nullable Long to,
        @MayBeAbsent List<FiringResult> out,
        @MayBeAbsent List<Late> late,
        @MayBeAbsent @Nullable StepError error,
        @MayBeAbsent @Nullable JobStats stats) {

    enum Op {
        ELEMENT,
        WATERMARK,
        CLOCK,
        RESTORE,
        /** Extension: ends the job. */
        FINISH
    }

    /** An element that went to the late side output. */
    record Late(
            String key, long value, @MayBeAbsent @Nullable Long ts) {}

    Step {
        out = out == null ? List.of() : List.copyOf(out);
        late = late == null ? List.of() : List.copyOf(late);
        if (op == Op.ELEMENT && (key == null || value == null)) {
            throw new IllegalArgumentException("an element step needs 'key' and 'value'");
        }
        if ((op == Op.WATERMARK || op == Op.CLOCK) && to == null) {
            throw new IllegalArgumentException("a watermark or clock step needs 'to'");
        }
    }

    static Step element(String key, long value, @Nullable Long ts) {
        return new Step(Op.ELEMENT, key, value, ts, null, List.of(), List.of(), null, null);
    }

    static Step watermark(long to) {
        return new Step(Op.WATERMARK, null, null, null, to, List.of(), List.of(), null, null);
    }

    static Step clock(long to) {
        return new Step(Op.CLOCK, null, null, null, to, List.of(), List.of(), null, null);
    }

    static Step restore() {
        return new Step(Op.RESTORE, null, null, null, null, List.of(), List.of(), null, null);
    }

    static Step finish() {
        return new Step(Op.FINISH, null, null, null, null, List.of(), List.of(), null, null);
    }

    /** A new object on each call, because some functions change their elements. */
    Element newElement() {
        return new Element(requireNonNull(key), requireNonNull(value));
    }

    long target() {
        return requireNonNull(to);
    }

    Step answered(List<FiringResult> results, List<Late> lateElements, @Nullable JobStats counts) {
        return new Step(op, key, value, ts, to, results, lateElements, null, counts);
    }

    Step failed(StepError kind) {
        return new Step(op, key, value, ts, to, List.of(), List.of(), kind, null);
    }

    /** The action alone, for reports. */
    String action() {
        return switch (op) {
            case ELEMENT -> "element " + key + "=" + value + (ts == null ? " without a timestamp" : " at " + ts);
            case WATERMARK -> "watermark " + to;
            case CLOCK -> "clock " + to;
            case RESTORE -> "restore";
            case FINISH -> "finish";
        };
    }
}
