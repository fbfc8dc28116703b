package io.mullion.internal.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stands for one stream of a pipeline, until a job wires its readers to its writer. No port equals another.
 *
 * @param <T> the type of the elements
 */
@SuppressWarnings("UnusedTypeParameter") // It ties the readers of a stream to its writer.
public final class Port<T> {
    /** The indexes of the inputs that feed the stream. */
    final int[] inputs;

    /** The streams whose watermarks reach this one, or null if it has its own. */
    private final @Nullable Set<Port<?>> timeSources;

    private Port(int[] inputs, @Nullable Set<Port<?>> timeSources) {
        this.inputs = inputs;
        this.timeSources = timeSources;
    }

    /** Returns the stream of the input with this index. */
    public static <T> Port<T> ofInput(int index) {
        return new Port<>(new int[] {index}, null);
    }

    /** Returns a stream that leaves a step which reads these. */
    public static <T> Port<T> after(List<? extends Port<?>> upstream) {
        return new Port<>(
                upstream.stream()
                        .flatMapToInt(port -> Arrays.stream(port.inputs))
                        .distinct()
                        .toArray(),
                upstream.stream()
                        .flatMap((Port<?> port) -> port.timeSources().stream())
                        .collect(Collectors.toSet()));
    }

    /** Returns the port of a stream that replaces the watermarks of another. */
    public static <T> Port<T> withOwnTime(Port<T> upstream) {
        return new Port<>(upstream.inputs, null);
    }

    private Set<Port<?>> timeSources() {
        return timeSources == null ? Set.of(this) : timeSources;
    }

    boolean takesTimeFrom(Port<?> source) {
        return timeSources().contains(source);
    }
}
