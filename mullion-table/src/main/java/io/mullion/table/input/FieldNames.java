package io.mullion.table.input;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the header that JSON lacks. Any row may leave a field out, so a misspelled name shows only in that
 * no row has it.
 */
public final class FieldNames {
    private static final String OBJECTS = "json-objects";
    private static final String FOUND = "found-field";
    private static final String SAMPLE = "sampled-field";
    private static final int SAMPLED_ROWS = 100;
    private static final int SAMPLED_DEPTH = 4;
    private static final int MOST_NAMES = 200;

    private final RowBuilder builder;
    private final InputSpec spec;
    private final Set<String> sample = new LinkedHashSet<>();
    private long objects;

    /** The first array of objects in the first object, which may thus be a wrapper. */
    private @Nullable String likelyRoot;

    public FieldNames(RowBuilder builder, InputSpec spec) {
        this.builder = builder;
        this.spec = spec;
    }

    /** Whether names at this depth are still gathered for messages. */
    public boolean wants(int depth) {
        return objects < SAMPLED_ROWS && sample.size() < MOST_NAMES && depth <= SAMPLED_DEPTH;
    }

    public void saw(String name) {
        if (wants(0)) {
            sample.add(name);
        }
    }

    /** Whether it matters if an array holds objects. */
    public boolean wantsRoot() {
        return objects == 0 && likelyRoot == null && spec.dialect().jsonRoot() == null;
    }

    public void sawObjectsIn(String array) {
        likelyRoot = array;
    }

    /** A sentence without its full stop, or null. */
    @Nullable
    public String rootAdvice() {
        if (likelyRoot == null) {
            return null;
        }
        // The advice may be pasted into a shell, so it holds only plain words.
        return "If the rows are in the array " + Text.quote(likelyRoot) + ", add --json-root "
                + (likelyRoot.matches("\\w[\\w.-]{0,99}") ? likelyRoot : "with that name");
    }

    /** Whether further rows can change no check and no message, unless they have a field for the first time. */
    public boolean hasSampled() {
        return objects > SAMPLED_ROWS;
    }

    public void sawObject() {
        objects++;
    }

    /** The time cannot be left out, so the first row must have it, unless that row may be left out itself. */
    public void requireTimeAtOnce(String source) {
        if (objects == 1 && spec.badRows() == null && !spec.filters()) {
            for (Field field : builder.fields()) {
                if (field.isTime && field.lastRow < 0) {
                    throw unknown("The first row of " + source + " has no", field, "");
                }
            }
        }
    }

    /** To be called after each row. It acts only on an input that may never end. */
    public void requireAllEarly(String source) {
        if (objects == SAMPLED_ROWS && !spec.dialect().sparse()) {
            requireAll(
                    "None of the first " + SAMPLED_ROWS + " rows (the last from " + source + ") has the",
                    " If the field is just rare, add --sparse.");
        }
    }

    /** To be called after the last row. */
    public void requireAll() {
        requireAll("No row has the", "");
    }

    private void requireAll(String opening, String cure) {
        for (Field field : builder.fields()) {
            if (field.lastRow < 0 && objects > 0) {
                throw unknown(opening, field, cure);
            }
        }
    }

    /** Names the fields that no row of one input had. That is no error, since the field may just be rare. */
    public List<String> absentSince(long firstRow, String source) {
        return builder.position() > firstRow ? absent(firstRow, source) : List.of();
    }

    /** Names the fields that no row has had, in this run or an earlier one. */
    public List<String> absentSoFar(String source) {
        return absent(0, source);
    }

    private List<String> absent(long firstRow, String source) {
        List<String> sentences = new ArrayList<>();
        for (Field field : builder.fields()) {
            if (field.lastRow < firstRow && objects > 0) {
                sentences.add("No row of " + source + " has the field " + Text.quote(field.name)
                        + ", so it counted as " + (field.key >= 0 ? "the empty key" : "missing")
                        + " there. Check its name in that input.");
            }
        }
        return sentences;
    }

    /** A header has all the fields, or else is refused. */
    public void sawHeader() {
        builder.fields().forEach(field -> field.lastRow = builder.position());
    }

    public void save(RunPosition position) {
        position.put(OBJECTS, objects);
        position.putAll(
                FOUND,
                builder.fields().stream()
                        .filter(field -> field.lastRow >= 0)
                        .map(field -> field.name)
                        .toList());
        position.putAll(SAMPLE, objects < SAMPLED_ROWS ? List.copyOf(sample) : List.of());
    }

    public void resume(RunPosition position) {
        objects = position.number(OBJECTS);
        List<String> found = position.texts(FOUND);
        builder.fields().forEach(field -> field.lastRow = found.contains(field.name) ? 0 : -1);
        sample.addAll(position.texts(SAMPLE));
    }

    private UsageException unknown(String opening, Field field, String cure) {
        String advice = rootAdvice();
        return field.unknown(
                opening + " field " + Text.quote(field.name) + ". "
                        + (sample.isEmpty()
                                ? "The first rows are empty objects."
                                : "The fields found are " + Text.list(sample) + "."),
                sample,
                cure + (advice == null ? "" : " " + advice + "."));
    }
}
