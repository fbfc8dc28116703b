package io.mullion;

record Event(String key, long value) {}
