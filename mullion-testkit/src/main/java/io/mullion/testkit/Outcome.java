package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import io.mullion.functions.OutputTag;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a step causes, or is expected to. */
sealed interface Outcome {
    /** Outcomes of one group, such as the results of one key, come in a fixed order. Groups may interleave. */
    Object lane();

    /** Tells whether an actual outcome of the same group is the one that this expects. */
    boolean isMetBy(Outcome actual, Likeness<?> comparison);

    String text();

    /** A firing. An expected one may leave its window and its timing open. */
    record Result(
            Object key,
            @Nullable Window window,
            Object value,
            @Nullable Timing timing) implements Outcome {
        public Result {
            requireNonNull(key, "key");
            requireNonNull(value, "value");
        }

        @Override
        public Object lane() {
            return List.of(Result.class, key);
        }

        @Override
        public boolean isMetBy(Outcome actual, Likeness<?> comparison) {
            return actual instanceof Result other
                    && (window == null || window.equals(other.window))
                    && (timing == null || timing == other.timing)
                    && comparison.areSameResults(value, other.value);
        }

        @Override
        public String text() {
            return ValueText.of(key)
                    + (window == null ? "" : " " + ValueText.of(window))
                    + " " + ValueText.of(value)
                    + (timing == null ? "" : " " + timing);
        }
    }

    record Side(OutputTag<?> tag, Object value) implements Outcome {
        @Override
        public Object lane() {
            return tag;
        }

        @Override
        public boolean isMetBy(Outcome actual, Likeness<?> comparison) {
            return actual instanceof Side other && comparison.areSame(value, other.value);
        }

        @Override
        public String text() {
            return "to \"" + tag.getId() + "\": " + ValueText.of(value);
        }
    }

    record Late() implements Outcome {
        @Override
        public Object lane() {
            return this;
        }

        @Override
        public boolean isMetBy(Outcome actual, Likeness<?> comparison) {
            return actual instanceof Late;
        }

        @Override
        public String text() {
            return "late";
        }
    }
}
