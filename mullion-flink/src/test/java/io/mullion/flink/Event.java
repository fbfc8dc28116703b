package io.mullion.flink;

/** The element of most tests. To Flink it is a POJO. */
public record Event(String key, long time, long value) {}
