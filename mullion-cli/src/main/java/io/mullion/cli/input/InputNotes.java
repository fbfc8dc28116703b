package io.mullion.cli.input;

import java.util.List;

/**
 * What reading all inputs brought to light, besides their rows.
 *
 * @param emptyRows lines of bare separators, which are not among the rows read
 * @param absentFields a sentence for each field that one JSON input lacks throughout
 */
public record InputNotes(long emptyRows, List<String> absentFields) {}
