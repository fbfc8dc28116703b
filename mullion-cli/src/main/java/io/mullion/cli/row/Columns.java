package io.mullion.cli.row;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The input columns that a run uses, by role. A column may have several roles, and its place in a list is its
 * index in a {@link Row}.
 */
public record Columns(@Nullable String time, List<String> keys, List<String> numbers, List<String> texts) {}
