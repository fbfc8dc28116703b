package io.mullion.testkit;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobStats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One call on a job, and what it must cause. */
final class ScriptStep<T> {
    record Count(ToLongFunction<JobStats> of, long expected) {}

    final String text;
    final BiConsumer<Job, Input<T>> action;
    final List<Outcome> expected = new ArrayList<>();
    final List<Count> counts = new ArrayList<>();

    /** Checks the exception, where one is expected. */
    @Nullable
    Consumer<? super JobFailedException> failure;

    /** Whether the job takes nothing after it. */
    boolean ends;

    private final @Nullable T element;
    private final String elementAtFirst;

    ScriptStep(String text, @Nullable T element, BiConsumer<Job, Input<T>> action) {
        this.text = text;
        this.element = element;
        this.elementAtFirst = ValueText.ofFields(element);
        this.action = action;
    }

    boolean elementHasChanged() {
        return !elementAtFirst.equals(ValueText.ofFields(element));
    }
}
