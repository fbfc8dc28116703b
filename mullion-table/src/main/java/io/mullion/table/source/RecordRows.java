package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.input.BadRow;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputNotes;
import io.mullion.table.input.RawRows;
import io.mullion.table.input.RecordParser;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.input.RowProcessor;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Spaces;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads records that each hold one row in UTF-8: a JSON object or a line of a log, as in a file. Not thread-safe. */
public final class RecordRows {
    private final InputSpec spec;
    private final boolean needsRecordTime;
    private final RowBuilder builder;
    private final FieldNames names;
    private final RecordParser parser;
    private final RowProcessor processor;
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private long tombstones;

    /** Whether an earlier run has read enough to show that the fields exist. */
    private boolean namesChecked;

    /** Whether an earlier run has read some of the records. */
    private boolean resumed;

    /**
     * @param badRows gets the records that are set aside, from within {@link #parse}
     * @param needsRecordTime whether, without a time column, a record must have a time of its own
     */
    public RecordRows(InputSpec spec, Consumer<BadRow> badRows, boolean needsRecordTime) {
        if (spec.dialect().jsonRoot() != null) {
            throw new UsageException(
                    "Each record of a topic is one row, so --json-root does not apply. Leave it out, and"
                            + " name a nested field like a.b.");
        }
        this.spec = spec;
        this.needsRecordTime = needsRecordTime && spec.columns().time() == null;
        this.builder = new RowBuilder(spec);
        this.names = new FieldNames(builder, spec);
        this.parser = TextFormats.records(builder, names, spec);
        this.processor = new RowProcessor(spec, badRows, "offset");
    }

    /**
     * Returns null for a record that is filtered out, set aside, unmatched, or a tombstone.
     *
     * @param value null for a tombstone
     * @param recordTime the row's time if there is no time column; negative if the record has none
     */
    public @Nullable Row parse(byte @Nullable [] value, String source, long offset, long recordTime) {
        if (value == null) {
            tombstones++;
            return null;
        }
        String text = split(value);
        if (needsRecordTime && recordTime < 0) {
            builder.refuse(new RowFlaw(RowFlaw.Kind.VALUE, "the record has no timestamp. Name a field with --time."));
        }
        if (!namesChecked) {
            names.requireTimeAtOnce(source);
            names.requireAllEarly(source);
        }
        builder.build(source, offset, RecordParser.onOneLine(spec.dialect().isLog() ? text.stripTrailing() : text));
        RawRows rows = builder.take();
        try {
            processor.setRecordTime(recordTime);
            Row row = processor.take(rows, 0);
            return row == null || !spec.columns().times().isEmpty() || recordTime < 0 ? row : row.at(recordTime);
        } finally {
            builder.recycle(rows);
        }
    }

    /** Begins a row, and returns its text. */
    private String split(byte[] value) {
        String text;
        try {
            text = Spaces.withoutByteOrderMark(
                    decoder.decode(ByteBuffer.wrap(value)).toString());
        } catch (CharacterCodingException e) {
            refuse("the bytes are not UTF-8 text");
            return new String(value, UTF_8);
        }
        if (text.length() > RewindableReader.LONGEST_ROW) {
            refuse("a row may have at most " + Text.count(RewindableReader.LONGEST_ROW, "character"));
            return text;
        }
        parser.read(text);
        return text;
    }

    private void refuse(String reason) {
        builder.begin();
        builder.refuse(new RowFlaw(RowFlaw.Kind.SHAPE, reason + "."));
    }

    /** To be called after the last record. */
    public void end() {
        if (!resumed) {
            names.requireAll();
        }
    }

    /** What reading has brought to light so far. */
    public InputNotes notes() {
        return processor.notes(0, 0, tombstones, namesChecked ? List.of() : names.absentSince(0, "the input"));
    }

    /** Stores the notes, and all else that reading must remember. */
    public void save(RunPosition position) {
        notes().save(position);
        processor.currencies().save(position);
        builder.save(position);
    }

    /** Goes on from the position of an earlier run, in which so many rows were returned. */
    public void resume(RunPosition position, long rows) {
        InputNotes notes = InputNotes.read(position);
        processor.currencies().resume(position);
        builder.resume(position);
        processor.resume(notes, rows);
        tombstones = notes.tombstones();
        resumed = rows + notes.filtered() + notes.setAside() > 0;
        namesChecked = rows > 0 && notes.warnings().isEmpty();
    }
}
