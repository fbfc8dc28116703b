package io.mullion.internal.user;

import io.mullion.state.MapState;
import java.io.IOException;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The handle on map state. The state is removed with its last entry, also when an iterator removes that. */
final class MapStateHandle<K, V> extends StateHandle<Map<K, V>> implements MapState<K, V> {
    MapStateHandle(Address address) {
        super(address);
    }

    private Map<K, V> map() throws IOException {
        Map<K, V> map = load();
        return map == null ? new LinkedHashMap<>() : map;
    }

    private void save(Map<K, V> map) {
        store(map.isEmpty() ? null : map);
    }

    @Override
    public @Nullable V get(K key) throws IOException {
        return map().get(key);
    }

    @Override
    public void put(K key, @Nullable V value) throws IOException {
        beforeChange();
        Map<K, V> map = map();
        map.put(Objects.requireNonNull(key, "The key of map state is null. Use a value that stands for none."), value);
        save(map);
    }

    @Override
    public void putAll(Map<K, V> entries) throws IOException {
        for (Map.Entry<K, V> entry : entries.entrySet()) {
            put(entry.getKey(), entry.getValue());
        }
    }

    @Override
    public void remove(K key) throws IOException {
        beforeChange();
        Map<K, V> map = map();
        map.remove(key);
        save(map);
    }

    @Override
    public boolean contains(K key) throws IOException {
        return map().containsKey(key);
    }

    @Override
    public Iterable<Map.Entry<K, V>> entries() throws IOException {
        return view(Map::entrySet);
    }

    @Override
    public Iterable<K> keys() throws IOException {
        return view(Map::keySet);
    }

    @Override
    public Iterable<V> values() throws IOException {
        return view(Map::values);
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() throws IOException {
        return entries().iterator();
    }

    @Override
    public boolean isEmpty() throws IOException {
        return load() == null;
    }

    private <E> Iterable<E> view(Function<Map<K, V>, Collection<E>> part) throws IOException {
        Map<K, V> map = map();
        return () -> new Iterator<>() {
            private final Iterator<E> inner = part.apply(map).iterator();

            @Override
            public boolean hasNext() {
                return inner.hasNext();
            }

            @Override
            public E next() {
                return inner.next();
            }

            @Override
            public void remove() {
                beforeChange();
                inner.remove();
                save(map);
            }
        };
    }
}
