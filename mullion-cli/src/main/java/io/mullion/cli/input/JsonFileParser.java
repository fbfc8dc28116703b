package io.mullion.cli.input;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.mullion.cli.error.DataException;
import io.mullion.cli.spec.InputSpec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object after another, or an array of them, perhaps inside a wrapper.
 *
 * <p>Where each object has a line to itself, a line that is not JSON is a bad row, and a new parser starts after it.
 * Elsewhere nothing tells where the next row starts, so it ends the run.
 */
final class JsonFileParser implements RowParser {
    private final String source;
    private final Recorder text;
    private final RowBuilder builder;
    private final FieldNames names;
    private final JsonObjects objects;
    private final boolean needsOriginals;
    private final boolean arrays;
    private final @Nullable JsonWrapper wrapper;
    private JsonParser parser;
    private boolean inArray;
    private boolean spansLines;

    /** Until a row has been read, only its name or first character says that the input is JSON. */
    private boolean mayBeCsv;

    /** How many lines precede the parser's first. */
    private long linesBefore;

    /** Where the last row ended. */
    private long line = 1;

    JsonFileParser(InputText source, RowBuilder builder, FieldNames names, InputSpec spec) throws IOException {
        this.source = source.name();
        this.text = source.text();
        this.builder = builder;
        this.names = names;
        this.objects = new JsonObjects(builder, names);
        this.needsOriginals = spec.keepOriginals() || spec.badRows() != null;
        String root = spec.dialect().jsonRoot();
        this.wrapper = root == null ? null : new JsonWrapper(this.source, root);
        this.arrays = source.startsArray() || root != null;
        this.mayBeCsv = spec.dialect().format() == null && root == null;
        builder.startInput(false, 0);
        this.parser = restart();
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
            Flaw flaw;
            try {
                JsonToken token = parser.nextToken();
                if (token == null) {
                    return false;
                }
                if (wrapper != null && !inArray) {
                    takeUpToHere(0, false);
                    inArray = wrapper.startsRows(parser, line);
                    continue;
                }
                if (arrays && token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                    inArray = !inArray;
                    takeUpToHere(parser.currentTokenLocation().getCharOffset(), false);
                    continue;
                }
                if (inArray || token == JsonToken.START_OBJECT) {
                    row();
                    return true;
                }
                flaw = JsonObjects.notAnObject(parser);
            } catch (JsonProcessingException e) {
                flaw = new Flaw(Flaw.Kind.SHAPE, JsonObjects.explain(e) + ".");
            }
            if (mayBeCsv) {
                flaw = new Flaw(flaw.kind, flaw.reason() + " If this is CSV, add --input-format csv.");
            }
            if (recover(flaw)) {
                return true;
            }
        }
    }

    private void row() throws IOException {
        JsonLocation start = parser.currentTokenLocation();
        try {
            objects.read(parser);
        } catch (Recorder.RowTooLongException e) {
            String advice = names.rootAdvice();
            throw advice == null ? e : new Recorder.RowTooLongException(advice);
        }
        parser.finishToken();
        mayBeCsv = false;
        names.requireTimeAtOnce(source);
        names.requireAllEarly(source);
        String original = takeUpToHere(start.getCharOffset(), needsOriginals);
        long first = linesBefore + start.getLineNr();
        spansLines |= line > first;
        builder.build(source, first, JsonObjects.onOneLine(original));
    }

    private String takeUpToHere(long from, boolean wanted) {
        JsonLocation end = parser.currentLocation();
        line = linesBefore + end.getLineNr();
        text.endRow();
        return text.take(wanted ? from : end.getCharOffset(), end.getCharOffset());
    }

    /** Gives the builder a bad row, unless the parser has only met the byte-order mark of a file joined to this one. */
    private boolean recover(Flaw flaw) throws IOException {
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
        return bad;
    }

    @Override
    public long line() {
        return line;
    }
}
