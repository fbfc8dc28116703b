package io.mullion.state;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import java.util.Map;

/**
 * Names a {@link MapState}.
 *
 * @param <UK> the type of the map's keys
 * @param <UV> the type of the map's values
 */
public final class MapStateDescriptor<UK, UV> extends StateDescriptor<MapState<UK, UV>, Map<UK, UV>> {
    private final StoredType<UK> keyType;

    /** Describes a map by the classes of its keys and values. */
    public MapStateDescriptor(String name, Class<UK> keyType, Class<UV> valueType) {
        super(name, StoredType.of(valueType));
        this.keyType = StoredType.of(keyType);
    }

    /** Describes a map by the codecs of its keys and values. */
    public MapStateDescriptor(String name, Codec<UK> keyCodec, Codec<UV> valueCodec) {
        super(name, StoredType.of(valueCodec));
        this.keyType = StoredType.of(keyCodec);
    }

    /** Returns the type of the map's keys. */
    public StoredType<UK> getKeyType() {
        return keyType;
    }
}
