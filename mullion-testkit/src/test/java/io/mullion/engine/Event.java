package io.mullion.engine;

record Event(String key, long value) {}
