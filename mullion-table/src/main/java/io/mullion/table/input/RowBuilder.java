package io.mullion.table.input;

import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Gathers the used fields of one row after another, whatever the format, for a {@link RowProcessor}. */
public final class RowBuilder {
    private final List<Field> fields;
    private final Queue<RawRows> spares = new ConcurrentLinkedQueue<>();
    private RawRows rows;
    private LogCalendar calendar;

    public RowBuilder(InputSpec spec) {
        fields = Field.allOf(spec);
        rows = new RawRows(fields.size());
        calendar = LogCalendar.startingIn(spec.timeFormat().year());
    }

    public List<Field> fields() {
        return fields;
    }

    /** Says how the input is laid out whose rows follow. Those of the one before must have been taken. */
    public void startInput(boolean semicolons, int titleLines) {
        rows.semicolons = semicolons;
        rows.titleLines = titleLines;
        rows.typed = false;
        rows.typedTime = false;
    }

    /** Says that the next rows come from a {@link TypedFile}, whose time may be a column of timestamps or dates. */
    void startTypedInput(boolean typedTime) {
        startInput(false, 0);
        rows.typed = true;
        rows.typedTime = typedTime;
    }

    /** Where the rows so far have brought a log whose times have no year. */
    public LogCalendar calendar() {
        return calendar;
    }

    /** Takes the month of such a time, and returns its year. */
    public int advanceCalendar(int month) {
        calendar = calendar.next(month);
        return calendar.year();
    }

    /** Stores what later rows depend on. */
    public void save(RunPosition position) {
        calendar.save(position);
    }

    public void resume(RunPosition position) {
        calendar = calendar.resume(position);
    }

    /** How many rows have been built. */
    public long position() {
        return rows.firstPosition + rows.size;
    }

    /** Starts a row in which every field is absent. */
    public void begin() {
        rows.begin();
    }

    public void set(Field field, char[] text, int from, int to) {
        rows.set(field.index, text, from, to);
    }

    /** Sets a field, and whether JSON has written it as a number and not as a string. */
    public void setJson(Field field, char[] text, int from, int to, boolean number) {
        rows.set(field.index, text, from, to);
        if (number) {
            rows.markJsonNumber(field.index);
        }
    }

    /** A field of the row that has been begun, without the spaces around it. */
    public String string(Field field) {
        return rows.string(rows.size, field.index);
    }

    public void unset(Field field) {
        rows.unset(field.index);
    }

    /** Marks the row as bad. Its first flaw is the one reported. */
    public void refuse(RowFlaw flaw) {
        if (rows.flaws[rows.size] == null) {
            rows.flaws[rows.size] = flaw;
        }
    }

    public void build(String source, long line, String original) {
        rows.end(source, line, original);
    }

    /** Lets plain rows follow those that have been built. All must be taken next. */
    public void addPlain(String source, PlainRun run) {
        rows.source = source;
        rows.plain = run;
    }

    public boolean hasSemicolons() {
        return rows.semicolons;
    }

    public boolean hasRows() {
        return rows.size > 0 || rows.plain != null;
    }

    /** Whether the rows must be taken before the next is begun. */
    public boolean isFull() {
        return rows.isFull();
    }

    /** Gives up the rows that have been built. A row that has only been begun stays. */
    public RawRows take() {
        RawRows built = rows;
        RawRows spare = spares.poll();
        rows = spare == null ? new RawRows(fields.size()) : spare;
        built.continueIn(rows);
        return built;
    }

    /** Takes back rows that are no longer needed, from any thread, to fill them again. */
    public void recycle(RawRows used) {
        used.clear();
        spares.add(used);
    }
}
