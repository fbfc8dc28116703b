package io.mullion.table.log;

import io.mullion.table.input.BlockText;
import io.mullion.table.input.Bookmark;
import io.mullion.table.input.Field;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.RowScanner;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The lines of one log. */
final class LogParser implements RowParser {
    private static final String LOG = "log";

    private final String source;
    private final RewindableReader text;
    private final RowBuilder builder;
    private final FieldNames names;
    private final InputSpec spec;
    private final Supplier<LineSplitter> splitters;
    private final LogRows rows;
    private final long firstRow;
    private LogScanner.@Nullable Shape shape;

    /** The last line that is done with. */
    private long line;

    // Where the text starts that a bookmark keeps.
    private long markedOffset;
    private long markedLine;

    /** @param firstLine the number of the line on which the text starts */
    LogParser(
            String source,
            RewindableReader text,
            long firstLine,
            Supplier<LineSplitter> splitters,
            RowBuilder builder,
            FieldNames names,
            InputSpec spec) {
        this.source = source;
        this.text = text;
        this.builder = builder;
        this.names = names;
        this.spec = spec;
        this.splitters = splitters;
        this.rows = new LogRows(splitters.get(), builder, names, spec);
        this.firstRow = builder.position();
        this.line = firstLine - 1;
        this.markedLine = firstLine;
        this.markedOffset = text.rewindOffset();
        builder.startInput(false, 0);
    }

    static boolean made(Bookmark bookmark) {
        return bookmark.parser().has(LOG);
    }

    @Override
    public Bookmark bookmark(BlockText block) {
        var known = new RunPosition();
        known.put(LOG, true);
        return new Bookmark(markedLine, block.from(markedOffset), known);
    }

    @Override
    public String header() {
        return "";
    }

    @Override
    public boolean hasAllFields() {
        return rows.hasAllFields();
    }

    @Override
    public boolean next() throws IOException {
        for (String next = takeLine(); next != null; next = takeLine()) {
            line++;
            markedLine = line;
            markedOffset = text.rewindOffset();
            if (rows.readLine(next)) {
                names.requireTimeAtOnce(source);
                names.requireAllEarly(source);
                builder.build(source, line, spec.keepOriginals() || spec.badRows() != null ? next : "");
                return true;
            }
        }
        return false;
    }

    private @Nullable String takeLine() throws IOException {
        try {
            return text.takeLines(1);
        } catch (RewindableReader.RowTooLongException e) {
            line++;
            throw new RewindableReader.RowTooLongException("Look for lost line ends");
        }
    }

    @Override
    public RowScanner.@Nullable RowShape shape() {
        if (!hasAllFields() && !names.hasSampled()) {
            return null;
        }
        List<Field> unseen = builder.fields().stream()
                .filter(field -> !hasAllFields() && field.lastRow < firstRow)
                .toList();
        if (shape == null
                || !shape.calendar().equals(builder.calendar())
                || !shape.unseen().equals(unseen)) {
            shape = new LogScanner.Shape(spec, builder.fields(), splitters, builder.calendar(), unseen);
        }
        return shape;
    }

    @Override
    public boolean isBetweenRows(long linesFed) {
        return line == linesFed;
    }

    @Override
    public void skipLines(int count) {
        line += count;
        markedLine += count;
    }

    @Override
    public long line() {
        return Math.max(1, line);
    }
}
