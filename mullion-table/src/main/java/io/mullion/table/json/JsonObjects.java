package io.mullion.table.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.mullion.table.error.Text;
import io.mullion.table.input.Field;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.json.JsonPaths.Path;
import io.mullion.table.resume.RunPosition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the used fields of JSON objects to a builder. One that is absent or null is a missing value, or an empty key.
 *
 * <p>Of several paths that spell a field, the one in its own letter case wins, and then the least nested.
 */
final class JsonObjects {
    private static final String SPELLING = "spelling";
    private static final String IGNORED = "other-field";
    private static final int DEEPEST = 1000;
    private static final int LONGEST_NAME = 50_000;

    static final JsonFactory JSON = JsonFactory.builder()
            // Python writes NaN without quotes.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxNameLength(LONGEST_NAME)
                    // Numbers stay text here, and those that are used have a limit of their own.
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final RowBuilder builder;
    private final FieldNames names;
    private final JsonPaths paths;
    private final List<Match> matches = new ArrayList<>();

    /** What has been found for one field. */
    private static final class Match {
        /** Where the current object has the field. */
        @Nullable
        Path path;

        /** Another path in the current object that spells the field in another letter case. */
        @Nullable
        Path rival;

        @Nullable
        String complaint;

        /** The field's spelling in the first object that had it. */
        @Nullable
        String spelling;
    }

    JsonObjects(RowBuilder builder, FieldNames names) {
        this.builder = builder;
        this.names = names;
        this.paths = new JsonPaths(builder.fields());
        builder.fields().forEach(field -> matches.add(new Match()));
    }

    /** Begins a row with the value whose first token the parser is at, and stops at its last. */
    void read(JsonParser parser) throws IOException {
        builder.begin();
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            builder.refuse(notAnObject(parser));
            parser.skipChildren();
            return;
        }
        for (Match match : matches) {
            match.path = null;
            match.rival = null;
        }
        walk(parser, paths.root);
        for (Field field : builder.fields()) {
            checkSpelling(field, matches.get(field.index));
        }
        names.sawObject();
    }

    private void walk(JsonParser parser, Path parent) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            Path path = paths.child(parent, name);
            if (path.field != null) {
                offer(path.field, path, parser);
            }
            if (value == JsonToken.START_OBJECT && (path.leadsOn || names.wants(path.depth + 1))) {
                walk(parser, path);
            } else {
                names.saw(path.spelling);
                if (value == JsonToken.START_ARRAY && names.wantsRoot()) {
                    skipArray(parser, path);
                } else {
                    parser.skipChildren();
                }
            }
        }
    }

    private void skipArray(JsonParser parser, Path path) throws IOException {
        for (JsonToken item = parser.nextToken(); item != JsonToken.END_ARRAY; item = parser.nextToken()) {
            if (item == JsonToken.START_OBJECT) {
                names.sawObjectsIn(path.spelling);
            }
            parser.skipChildren();
        }
    }

    private void offer(Field field, Path path, JsonParser parser) throws IOException {
        Match match = matches.get(field.index);
        Path earlier = match.path;
        if (earlier != null) {
            boolean alike = earlier.spelling.equals(path.spelling);
            if (!alike) {
                match.rival = path.exact ? earlier : path;
            } else if (earlier.depth == path.depth) {
                match.complaint = "the object has this field twice. Remove one";
            }
            if (alike ? earlier.depth <= path.depth : !path.exact) {
                return;
            }
            builder.unset(field);
        }
        match.path = path;
        match.complaint = null;
        JsonToken value = parser.currentToken();
        if (value.isStructStart()) {
            match.complaint = "the value is an object or an array. Name a field that holds a single value, like a.b";
        } else if (value != JsonToken.VALUE_NULL) {
            char[] text = parser.getTextCharacters();
            int from = parser.getTextOffset();
            builder.setJson(field, text, from, from + parser.getTextLength(), value.isNumeric());
        }
    }

    /** Some feeds mean different things by p and P, so neither may stand in for the other unnoticed. */
    private void checkSpelling(Field field, Match match) {
        Path path = match.path;
        if (path == null) {
            return;
        }
        field.lastRow = builder.position();
        if (match.spelling == null) {
            match.spelling = path.spelling;
        }
        String other = match.spelling;
        if (match.rival != null && path.exact) {
            paths.ignore(match.rival);
        } else if (match.rival != null) {
            other = match.rival.spelling;
        }
        if (!other.equals(path.spelling)) {
            match.complaint = "the input has both " + Text.quote(other) + " and " + Text.quote(path.spelling)
                    + ", and it is unclear whether they are the same field. Spell the field the same way in every row";
        }
        if (match.complaint != null) {
            builder.refuse(RowFlaw.inColumn(RowFlaw.Kind.VALUE, field.name, match.complaint));
        }
    }

    /** Stores how the fields have been spelled. */
    void save(RunPosition position) {
        position.putAll(
                SPELLING,
                matches.stream()
                        .map(match -> Objects.toString(match.spelling, ""))
                        .toList());
        position.putAll(IGNORED, List.copyOf(paths.ignored));
    }

    void resume(RunPosition position) {
        List<String> spellings = position.texts(SPELLING);
        for (int i = 0; i < Math.min(spellings.size(), matches.size()); i++) {
            matches.get(i).spelling = spellings.get(i).isEmpty() ? null : spellings.get(i);
        }
        paths.ignored.addAll(position.texts(IGNORED));
    }

    /** Returns how the rows from this position on have spelled a field, or nothing if none has had it. */
    String spellingSince(long firstRow, Field field) {
        String spelling = matches.get(field.index).spelling;
        return spelling == null || field.lastRow < firstRow ? "" : spelling;
    }

    static RowFlaw notAnObject(JsonParser parser) throws IOException {
        return new RowFlaw(
                RowFlaw.Kind.SHAPE,
                "found " + Text.quote(parser.getText())
                        + " where an object should start. Each row is one JSON object.");
    }

    /** Says, without a full stop, what the parser has met. */
    static String explain(JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
            return "JSON may be nested at most " + Text.count(DEEPEST, "level") + " deep, and a name may have at most "
                    + Text.count(LONGEST_NAME, "character");
        }
        // What Jackson adds after these marks is advice to programmers.
        return "not valid JSON: "
                + (e instanceof JsonEOFException
                        ? "it is cut short"
                        : String.valueOf(e.getOriginalMessage())
                                .split(", from `|: enable `| \\(for | \\(not recognized| \\(start marker", 2)[0]);
    }
}
