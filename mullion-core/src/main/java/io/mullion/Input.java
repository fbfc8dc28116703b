package io.mullion;

import io.mullion.codec.StoredType;
import io.mullion.internal.flow.Port;

/**
 * A stream that is fed through {@link Job#push}.
 *
 * @param <T> the type of the elements
 */
public final class Input<T> extends DataStream<T> {
    private final String name;
    final int index;

    Input(Pipeline pipeline, Port<T> port, String name, int index) {
        super(pipeline, port, StoredType.unknown());
        this.name = name;
        this.index = index;
    }

    /** Returns the name that the input was given. */
    public String name() {
        return name;
    }
}
