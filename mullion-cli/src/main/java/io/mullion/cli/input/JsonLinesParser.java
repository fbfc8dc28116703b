package io.mullion.cli.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** One JSON object after another. A field that is absent or null is a missing value, or an empty key. */
final class JsonLinesParser implements RowParser {
    // Python writes NaN without quotes.
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final String source;
    private final RowBuilder builder;
    private final FieldNames names;
    private final @Nullable Recorder recorder;
    private final JsonParser parser;
    private long line = 1;
    private boolean inRow;

    JsonLinesParser(String source, Reader text, RowBuilder builder, FieldNames names, boolean keepOriginals)
            throws IOException {
        this.source = source;
        this.builder = builder;
        this.names = names;
        this.recorder = keepOriginals ? new Recorder(text) : null;
        this.parser = JSON.createParser(recorder != null ? recorder : text);
    }

    @Override
    public String header() {
        return "";
    }

    @Override
    public boolean next() throws IOException {
        try {
            JsonToken token = parser.nextToken();
            if (token != null) {
                row(token);
            }
            return token != null;
        } catch (JsonProcessingException e) {
            throw malformed(e);
        }
    }

    private void row(JsonToken first) throws IOException {
        JsonLocation start = parser.currentTokenLocation();
        line = start.getLineNr();
        if (first != JsonToken.START_OBJECT) {
            throw new DataException(source + ", line " + line + ": found " + Text.quote(parser.getText())
                    + " where an object should start. Write one JSON object on each line, with no array around them.");
        }
        inRow = true;
        builder.begin();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            Field field = builder.field(name);
            names.saw(name, builder.position());
            if (field != null) {
                set(field, value);
            }
            parser.skipChildren();
        }
        inRow = false;
        if (builder.position() == 0) {
            names.requireTime(source, builder);
        }
        String original = recorder == null
                ? ""
                : recorder.take(
                        start.getCharOffset(), parser.currentTokenLocation().getCharOffset() + 1);
        builder.build(source, line, original);
    }

    private void set(Field field, JsonToken value) throws IOException {
        if (field.lastRow == builder.position()) {
            builder.refuse(field.name, "the object has this field twice. Remove one");
        } else if (value.isStructStart()) {
            builder.refuse(field.name, "the value is an object or an array. Name a field that holds a single value");
        } else if (value == JsonToken.VALUE_NULL) {
            field.lastRow = builder.position();
        } else {
            char[] text = parser.getTextCharacters();
            int from = parser.getTextOffset();
            builder.set(field, text, from, from + parser.getTextLength());
        }
    }

    private DataException malformed(JsonProcessingException e) {
        JsonLocation at = parser.currentLocation();
        // A row that is cut short is noticed only in the next one.
        String where = inRow && at.getLineNr() != line
                ? "line " + line + " to " + at.getLineNr()
                : "line " + at.getLineNr() + ", character " + at.getColumnNr();
        // What Jackson adds after these marks is advice to programmers.
        String detail = e instanceof JsonEOFException
                ? "the input ends inside an object"
                : String.valueOf(e.getOriginalMessage()).split(", from `|: enable `| \\(for | \\(not recognized", 2)[0];
        return new DataException(source + ", " + where + ": not valid JSON: " + detail + ".", e);
    }

    @Override
    public long line() {
        return line;
    }
}
