package io.mullion.state;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import java.util.List;

/**
 * Names a {@link ListState}.
 *
 * @param <T> the type of the values
 */
public final class ListStateDescriptor<T> extends StateDescriptor<ListState<T>, List<T>> {
    /** Describes a list by the class of its values. */
    public ListStateDescriptor(String name, Class<T> elementType) {
        super(name, StoredType.of(elementType));
    }

    /** Describes a list by the codec of its values. */
    public ListStateDescriptor(String name, Codec<T> elementCodec) {
        super(name, StoredType.of(elementCodec));
    }
}
