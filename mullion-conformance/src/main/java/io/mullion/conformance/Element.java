package io.mullion.conformance;

import java.io.Serializable;

/** A key and a value. Mutable, so that a reduce function can work in place. */
final class Element implements Serializable {
    private final String key;
    private long value;

    Element(String key, long value) {
        this.key = key;
        this.value = value;
    }

    String key() {
        return key;
    }

    long value() {
        return value;
    }

    Element add(long amount) {
        value += amount;
        return this;
    }
}
