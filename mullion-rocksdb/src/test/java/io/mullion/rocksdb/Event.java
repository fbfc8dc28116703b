package io.mullion.rocksdb;

record Event(Object key, long value, String text) {
    Event(Object key, long value) {
        this(key, value, "");
    }
}
