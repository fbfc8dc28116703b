package io.mullion.cli.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes maps, lists and plain values as JSON that is ASCII, and cannot end the script element that holds it. */
final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            // Its digits are the same on every Java.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private Json() {}

    /** Returns null while there is no watermark. */
    static @Nullable Long watermark(long watermark) {
        return watermark == Long.MIN_VALUE ? null : watermark;
    }

    static int length(long number) {
        return Long.toString(number).length();
    }

    /** Returns an upper bound for the length of a text's JSON. */
    static int length(@Nullable String text) {
        if (text == null) {
            return "null".length();
        }
        return 2
                + text.chars()
                        .map(c -> c < ' ' || c > '~' || "<\"\\".indexOf(c) >= 0 ? 6 : 1)
                        .sum();
    }

    static String of(Object value) {
        var text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().replace("<", "\\u003c");
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            // Sorted, so that the same run gives the same bytes.
            for (Map.Entry<?, ?> entry : new TreeMap<>(map).entrySet()) {
                out.writeFieldName(entry.getKey().toString());
                write(entry.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof List<?> list) {
            out.writeStartArray();
            for (Object item : list) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value instanceof Enum<?> constant) {
            out.writeString(constant.name());
        } else if (value instanceof Double number && !Double.isFinite(number)) {
            out.writeNull();
        } else {
            out.writeObject(value);
        }
    }
}
