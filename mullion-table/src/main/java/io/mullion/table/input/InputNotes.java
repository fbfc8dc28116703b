package io.mullion.table.input;

import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * What reading has brought to light, besides the rows that reached the windows. Filtered rows, those set aside and
 * tombstones count as rows read. Empty rows, titles, repeated headers and unmatched lines do not.
 *
 * @param fillThrough the watermark that {@code --fill} must reach for the rows that {@code --where} left out
 * @param emptyRows lines of bare separators
 * @param repeatedTimes rows whose time has no offset, and lies in an hour that the clocks repeated
 * @param missing for each column that has lacked a value, how often, among the rows that reached the windows
 * @param warnings whole sentences
 */
public record InputNotes(
        long fillThrough,
        long filtered,
        long setAside,
        long tombstones,
        long emptyRows,
        long titleLines,
        long repeatedHeaders,
        long unmatchedLines,
        long repeatedTimes,
        Map<String, Long> missing,
        List<String> warnings) {

    private static final String FILL_THROUGH = "fill-through";

    /** Counts the rows that were read and did not reach the windows. */
    public long rowsLeftOut() {
        return filtered + setAside + tombstones;
    }

    /** The summary's lines on them. */
    public List<String> lines(InputSpec spec) {
        var lines = new ArrayList<String>();
        add(lines, spec.filterFlags() + " left out ", filtered, "row", ".");
        add(lines, "Skipped ", tombstones, "tombstone", " (a record without a value).");
        add(lines, "Skipped ", titleLines, "line", " above a header.");
        add(lines, "Skipped ", repeatedHeaders, "repeated header", ".");
        add(lines, "Skipped ", emptyRows, "line", " with nothing but separators.");
        add(lines, "Skipped ", unmatchedLines, "unmatched line", ".");
        if (!missing.isEmpty()) {
            var counts = new StringJoiner(", ", "Missing: ", ".");
            for (Map.Entry<String, Long> column : missing.entrySet()) {
                counts.add(Text.count(column.getValue(), "value") + " of " + Text.quote(column.getKey()));
            }
            lines.add(counts.toString());
        }
        String file = spec.badRows();
        add(lines, "WARNING: Set aside ", setAside, "bad row", file == null ? "." : " in " + Text.escape(file) + ".");
        add(
                lines,
                "WARNING: Found ",
                repeatedTimes,
                "row",
                " with a local time that happened twice, because the clocks of " + spec.zone()
                        + " went back. Each was read as the earlier of the two times. To tell them apart, write times"
                        + " with an offset.");
        for (String sentence : warnings) {
            lines.add("WARNING: " + Text.escape(sentence));
        }
        return lines;
    }

    private static void add(List<String> lines, String before, long count, String noun, String after) {
        if (count > 0) {
            lines.add(before + Text.count(count, noun) + after);
        }
    }

    /** Gives each value that a checkpoint must hold, by name. */
    public void save(RunPosition position) {
        if (fillThrough != Long.MIN_VALUE) {
            position.put(FILL_THROUGH, fillThrough);
        }
        position.put("filtered-rows", filtered);
        position.put("set-aside-rows", setAside);
        position.put("tombstones", tombstones);
        position.put("empty-rows", emptyRows);
        position.put("title-lines", titleLines);
        position.put("repeated-headers", repeatedHeaders);
        if (unmatchedLines > 0) {
            position.put("unmatched-lines", unmatchedLines);
        }
        if (repeatedTimes > 0) {
            position.put("repeated-times", repeatedTimes);
        }
        position.putAll("missing-column", List.copyOf(missing.keySet()));
        position.putAll("missing-count", List.copyOf(missing.values()));
        position.putAll("absent-field", warnings);
    }

    /** A count that the position lacks is zero. */
    public static InputNotes read(RunPosition position) {
        Map<String, Long> missing = new LinkedHashMap<>();
        for (String column : position.texts("missing-column")) {
            missing.put(column, position.number("missing-count." + (missing.size() + 1)));
        }
        return new InputNotes(
                position.number(FILL_THROUGH, Long.MIN_VALUE),
                position.number("filtered-rows", 0),
                position.number("set-aside-rows", 0),
                position.number("tombstones", 0),
                position.number("empty-rows", 0),
                position.number("title-lines", 0),
                position.number("repeated-headers", 0),
                position.number("unmatched-lines", 0),
                position.number("repeated-times", 0),
                missing,
                position.texts("absent-field"));
    }
}
