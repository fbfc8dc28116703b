package io.mullion.internal.collections;

final class Named extends KeyEntry {
    Named(Object key) {
        bind(key);
    }
}
