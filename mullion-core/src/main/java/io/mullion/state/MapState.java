package io.mullion.state;

import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * State that is a map. It iterates in order of insertion, and entries can be removed through its iterators.
 *
 * @param <UK> the type of the map's keys
 * @param <UV> the type of the map's values
 */
public interface MapState<UK, UV> extends State {
    /** Returns the value of a key, or null. */
    @Nullable
    UV get(UK key) throws Exception;

    /** Sets the value of a key. */
    void put(UK key, @Nullable UV value) throws Exception;

    /** Sets the values of several keys. */
    void putAll(Map<UK, UV> map) throws Exception;

    /** Removes a key. */
    void remove(UK key) throws Exception;

    /** Tells whether a key is present. */
    boolean contains(UK key) throws Exception;

    /** Returns the entries. */
    Iterable<Map.Entry<UK, UV>> entries() throws Exception;

    /** Returns the keys. */
    Iterable<UK> keys() throws Exception;

    /** Returns the values. */
    Iterable<UV> values() throws Exception;

    /** Iterates over the entries. */
    Iterator<Map.Entry<UK, UV>> iterator() throws Exception;

    /** Tells whether the map has no entry. */
    boolean isEmpty() throws Exception;
}
