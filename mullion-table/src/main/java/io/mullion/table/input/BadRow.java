package io.mullion.table.input;

/**
 * A row that cannot be used.
 *
 * @param source its file, or its topic and partition
 * @param place such as "line 7" or "offset 12"
 * @param reason what is wrong with it
 * @param text the row as it came
 */
public record BadRow(String source, String place, String reason, String text) {}
