package io.mullion.testkit;

import io.mullion.DataStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.functions.OutputTag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The definition, the steps and the settings of a {@link Timeline}. */
final class Script<T, R> {
    final Function<DataStream<T>, ? extends WindowResults<R, ?, ?>> definition;
    final List<ScriptStep<T>> steps = new ArrayList<>();
    final Set<OutputTag<?>> tags = new LinkedHashSet<>();
    final Set<String> keptStates = new HashSet<>();
    final Likeness<R> comparison = new Likeness<>();
    Consumer<Pipeline> setUp = pipeline -> {};
    boolean restores = true;
    boolean mayLeaveWindowsOpen;

    Script(Function<DataStream<T>, ? extends WindowResults<R, ?, ?>> definition) {
        this.definition = definition;
    }

    void add(ScriptStep<T> step) {
        if (!steps.isEmpty() && last().ends) {
            throw new IllegalStateException("The job has ended or failed at \"" + last().text
                    + "\", so no step can follow. Start another timeline.");
        }
        steps.add(step);
    }

    ScriptStep<T> last() {
        if (steps.isEmpty()) {
            throw new IllegalStateException(
                    "An expectation comes before the first step. Write it after its cause, such as an element.");
        }
        return steps.get(steps.size() - 1);
    }
}
