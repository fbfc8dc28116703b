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
    private final int index;

    Input(Pipeline pipeline, Port<T> port, String name, int index) {
        super(pipeline, port, StoredType.unknown());
        this.name = name;
        this.index = index;
    }

    /** Returns the name that the input was given. */
    public String name() {
        return name;
    }

    /** Returns this input's place in a job that was started from a pipeline with so many inputs. */
    int indexIn(Pipeline started, int inputs) {
        if (pipeline != started || index >= inputs) {
            throw new IllegalArgumentException("The input \"" + name + "\" is no part of this job. Use an input"
                    + " that its pipeline had when it was started.");
        }
        return index;
    }
}
