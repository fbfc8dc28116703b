package io.mullion.table.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.mullion.table.error.DataException;
import io.mullion.table.input.BlockText;
import io.mullion.table.input.Bookmark;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RecordParser;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.RowScanner;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object after another, or an array of them, perhaps inside a wrapper.
 *
 * <p>Where each object has a line to itself, a line that is not JSON is a bad row, and a new parser starts after it.
 * Elsewhere nothing tells where the next row starts, so it ends the run.
 */
final class JsonFileParser implements RowParser {
    private static final String ARRAYS = "arrays";
    private static final String MAY_BE_CSV = "may-be-csv";
    private static final String SPANS_LINES = "spans-lines";
    private static final String OPENING = "opening";

    private final String source;
    private final RewindableReader text;
    private final RowBuilder builder;
    private final FieldNames names;
    private final JsonObjects objects;
    private final boolean needsOriginals;
    private final boolean arrays;
    private final @Nullable JsonWrapper wrapper;
    private JsonParser parser;
    private boolean inArray;
    private boolean spansLines;
    private final long firstRow;
    private final Charset charset;
    private JsonScanner.@Nullable Shape shape;

    /** Whether the parser is looking for the start of a row. */
    private boolean betweenRows;

    /** Until a row has been read, only its name or first character says that the input is JSON. */
    private boolean mayBeCsv;

    /** How many lines precede the parser's first. */
    private long linesBefore;

    /** Where the last row ended. */
    private long line;

    /** What brings a new parser into the array of rows: the way there and an empty row. Empty outside it. */
    private String opening;

    /** Whether the next row is that empty one. */
    private boolean reopens;

    // The end of the last whole row, or of the last whole array.
    private long markedOffset;
    private long markedLine;
    private String markedOpening;

    /** @param text starts with the {@linkplain #opening(Bookmark) opening} */
    JsonFileParser(
            String source, RewindableReader text, Bookmark from, RowBuilder builder, FieldNames names, InputSpec spec)
            throws IOException {
        RunPosition known = from.parser();
        this.source = source;
        this.text = text;
        this.builder = builder;
        this.names = names;
        this.firstRow = builder.position();
        this.charset = spec.dialect().encoding();
        this.objects = new JsonObjects(builder, names);
        objects.resume(known);
        this.needsOriginals = spec.keepOriginals() || spec.badRows() != null;
        String root = spec.dialect().jsonRoot();
        this.wrapper = root == null ? null : new JsonWrapper(source, root);
        this.arrays = known.flag(ARRAYS);
        this.mayBeCsv = known.flag(MAY_BE_CSV);
        this.spansLines = known.flag(SPANS_LINES);
        this.line = from.line();
        this.opening = opening(from);
        this.reopens = !opening.isEmpty();
        this.markedOpening = opening;
        builder.startInput(false, 0);
        this.parser = restart();
        this.markedLine = line;
        this.markedOffset = text.rewindOffset() + opening.length();
    }

    static JsonFileParser atStart(InputText source, RowBuilder builder, FieldNames names, InputSpec spec)
            throws IOException {
        boolean wrapped = spec.dialect().jsonRoot() != null;
        RunPosition known =
                state(source.first() == '[' || wrapped, spec.dialect().format() == null && !wrapped, false);
        return new JsonFileParser(source.name(), source.text(), new Bookmark(1, "", known), builder, names, spec);
    }

    private static RunPosition state(boolean arrays, boolean mayBeCsv, boolean spansLines) {
        var known = new RunPosition();
        known.put(ARRAYS, arrays);
        known.put(MAY_BE_CSV, mayBeCsv);
        known.put(SPANS_LINES, spansLines);
        return known;
    }

    static boolean made(Bookmark bookmark) {
        return bookmark.parser().has(ARRAYS);
    }

    @Override
    public boolean hasAllFields() {
        return false;
    }

    /** Returns what must precede the unparsed text of a bookmark. */
    static String opening(Bookmark from) {
        return from.parser().has(OPENING) ? from.parser().text(OPENING) : "";
    }

    @Override
    public Bookmark bookmark(BlockText block) {
        RunPosition known = state(arrays, mayBeCsv, spansLines);
        known.put(OPENING, markedOpening);
        objects.save(known);
        return new Bookmark(markedLine, block.from(markedOffset), known);
    }

    private void mark() {
        markedOffset = text.rewindOffset();
        markedLine = line;
        markedOpening = inArray ? opening : "";
    }

    private void markIfOutside() {
        if (parser.getParsingContext().inRoot()) {
            mark();
        }
    }

    private void enterArray() {
        inArray = true;
        var way = new StringBuilder("{}");
        for (JsonStreamContext level = parser.getParsingContext(); !level.inRoot(); level = level.getParent()) {
            way.insert(
                    0,
                    level.inArray()
                            ? "["
                            : "{\""
                                    + String.valueOf(
                                            JsonStringEncoder.getInstance().quoteAsString(level.getCurrentName()))
                                    + "\":");
        }
        opening = way.toString();
    }

    private JsonParser restart() throws IOException {
        text.rewind();
        linesBefore = line - 1;
        return JsonObjects.JSON.createParser(text);
    }

    @Override
    public String header() {
        return "";
    }

    @Override
    public boolean next() throws IOException {
        while (true) {
            RowFlaw flaw;
            try {
                JsonToken token = nextToken();
                if (token == null) {
                    return false;
                }
                if (wrapper != null && !inArray) {
                    takeUpToHere(0, false);
                    if (wrapper.startsRows(parser, line)) {
                        enterArray();
                    }
                    markIfOutside();
                    continue;
                }
                if (arrays && token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                    if (inArray) {
                        inArray = false;
                    } else {
                        enterArray();
                    }
                    takeUpToHere(parser.currentTokenLocation().getCharOffset(), false);
                    markIfOutside();
                    continue;
                }
                if (reopens) {
                    reopens = false;
                    parser.skipChildren();
                    takeUpToHere(0, false);
                    continue;
                }
                if (inArray || token == JsonToken.START_OBJECT) {
                    row();
                    return true;
                }
                flaw = JsonObjects.notAnObject(parser);
            } catch (JsonProcessingException e) {
                flaw = new RowFlaw(RowFlaw.Kind.SHAPE, JsonObjects.explain(e) + ".");
            }
            if (mayBeCsv) {
                flaw = new RowFlaw(flaw.kind, flaw.reason() + " If this is CSV, add --input-format csv.");
            }
            if (recover(flaw)) {
                return true;
            }
        }
    }

    private @Nullable JsonToken nextToken() throws IOException {
        betweenRows = true;
        try {
            return parser.nextToken();
        } finally {
            betweenRows = false;
        }
    }

    private void row() throws IOException {
        JsonLocation start = parser.currentTokenLocation();
        try {
            objects.read(parser);
        } catch (RewindableReader.RowTooLongException e) {
            String advice = names.rootAdvice();
            throw advice == null ? e : new RewindableReader.RowTooLongException(advice);
        }
        parser.finishToken();
        mayBeCsv = false;
        names.requireTimeAtOnce(source);
        names.requireAllEarly(source);
        String original = takeUpToHere(start.getCharOffset(), needsOriginals);
        long first = linesBefore + start.getLineNr();
        spansLines |= line > first;
        // In JSON a line break can only be white space.
        builder.build(source, first, RecordParser.onOneLine(original));
        mark();
    }

    private String takeUpToHere(long from, boolean wanted) {
        JsonLocation end = parser.currentLocation();
        line = linesBefore + end.getLineNr();
        text.endRow();
        return text.take(wanted ? from : end.getCharOffset(), end.getCharOffset());
    }

    /** Gives the builder a bad row, unless the parser has only met the byte-order mark of a file joined to this one. */
    private boolean recover(RowFlaw flaw) throws IOException {
        JsonLocation at = parser.currentLocation();
        String place = "line " + (linesBefore + at.getLineNr()) + ", character " + at.getColumnNr();
        line += text.skipWhiteSpace();
        boolean bad = inArray || (wrapper != null && !parser.getParsingContext().inRoot()) || !text.skipByteOrderMark();
        if (bad) {
            String rest = inArray || spansLines || wrapper != null ? null : text.takeLines(1);
            if (rest == null || rest.strip().equals("{")) {
                throw new DataException(flaw.at(source, place));
            }
            builder.begin();
            builder.refuse(flaw);
            builder.build(source, line, rest);
        }
        parser.close();
        parser = restart();
        mark();
        return bad;
    }

    @Override
    public RowScanner.@Nullable RowShape shape() {
        if (arrays || !names.hasSampled()) {
            return null;
        }
        List<String> spellings = new ArrayList<>();
        builder.fields().forEach(field -> spellings.add(objects.spellingSince(firstRow, field)));
        if (shape == null || !shape.spellings().equals(spellings)) {
            shape = new JsonScanner.Shape(
                    builder.fields().stream().map(field -> field.folded).toList(), spellings, charset);
        }
        return shape;
    }

    /** No token goes on beyond a line feed. */
    @Override
    public boolean isBetweenRows(long linesFed) {
        return betweenRows;
    }

    @Override
    public void skipLines(int count) {
        linesBefore += count;
        markedLine += count;
        line += count;
    }

    @Override
    public long line() {
        return line;
    }
}
