package io.mullion.internal.user;

import io.mullion.state.ListStateDescriptor;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.state.StateDescriptor;
import io.mullion.state.ValueStateDescriptor;
import java.util.Locale;

/** The kinds of named state. Their names are stored. */
enum StateKind {
    VALUE,
    LIST,
    MAP,
    REDUCING,
    AGGREGATING;

    static StateKind of(StateDescriptor<?, ?> descriptor) {
        if (descriptor instanceof ValueStateDescriptor) {
            return VALUE;
        }
        if (descriptor instanceof ListStateDescriptor) {
            return LIST;
        }
        if (descriptor instanceof MapStateDescriptor) {
            return MAP;
        }
        return descriptor instanceof ReducingStateDescriptor ? REDUCING : AGGREGATING;
    }

    /** Refuses a descriptor of another kind. */
    void require(StateDescriptor<?, ?> descriptor) {
        if (of(descriptor) != this) {
            throw new IllegalArgumentException("The state \"" + descriptor.getName() + "\" is "
                    + name().toLowerCase(Locale.ROOT) + " state, but is asked for as "
                    + of(descriptor).name().toLowerCase(Locale.ROOT) + " state. Give each its own name.");
        }
    }
}
