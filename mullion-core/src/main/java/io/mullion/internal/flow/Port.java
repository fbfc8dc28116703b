package io.mullion.internal.flow;

import java.util.Arrays;
import java.util.List;

/**
 * Stands for one stream of a pipeline, until a job wires its readers to its writer. No port equals another.
 *
 * @param <T> the type of the elements
 */
@SuppressWarnings("UnusedTypeParameter") // It ties the readers of a stream to its writer.
public final class Port<T> {
    /** The indexes of the inputs that feed the stream. */
    final int[] inputs;

    private Port(int[] inputs) {
        this.inputs = inputs;
    }

    /** Returns the stream of the input with this index. */
    public static <T> Port<T> ofInput(int index) {
        return new Port<>(new int[] {index});
    }

    /** Returns a stream that leaves a step which reads these. */
    public static <T> Port<T> after(List<? extends Port<?>> upstream) {
        return new Port<>(upstream.stream()
                .flatMapToInt(port -> Arrays.stream(port.inputs))
                .distinct()
                .toArray());
    }
}
