package io.mullion.checkpoint;

/** An element whose class no test registers. */
record Reading(String key, long value, long time) {}
