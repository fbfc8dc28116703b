package io.mullion.table.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.LogFormatAdvice;
import io.mullion.table.input.RecordParser;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowFlaw;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Records that each hold one JSON object. */
final class JsonRecordParser implements RecordParser {
    private final RowBuilder builder;
    private final JsonObjects objects;

    JsonRecordParser(RowBuilder builder, FieldNames names) {
        this.builder = builder;
        this.objects = new JsonObjects(builder, names);
    }

    @Override
    public void read(String value) {
        try (JsonParser parser = JsonObjects.JSON.createParser(value)) {
            if (parser.nextToken() == null) {
                refuse("the record is empty. Each record must hold one JSON object.");
            } else {
                objects.read(parser);
                if (parser.nextToken() != null) {
                    refuse("the record has more text after its first value. Each record must hold one JSON object.");
                }
            }
        } catch (JsonProcessingException e) {
            String advice = LogFormatAdvice.advice(RecordParser.onOneLine(value));
            refuse(advice == null ? JsonObjects.explain(e) + "." : "not JSON. It looks like " + advice);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void refuse(String reason) {
        builder.begin();
        builder.refuse(new RowFlaw(RowFlaw.Kind.SHAPE, reason));
    }
}
