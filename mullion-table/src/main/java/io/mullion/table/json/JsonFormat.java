package io.mullion.table.json;

import io.mullion.table.input.Bookmark;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RecordParser;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.TextFormat;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** JSON Lines, and arrays of objects. */
public final class JsonFormat implements TextFormat {
    @Override
    public boolean reads(Dialect.Format format) {
        return format == Dialect.Format.JSON;
    }

    @Override
    public boolean recognises(InputText source) throws IOException {
        String plain = source.name().toLowerCase(Locale.ROOT).replaceAll("\\.(gz|zstd?)", "");
        if (source.first() == '{' || plain.endsWith(".json") || plain.endsWith(".jsonl") || plain.endsWith(".ndjson")) {
            return true;
        }
        // A header may start with a bracket too, as in [time],[shop].
        return source.first() == '[' && "{]".indexOf(source.second()) >= 0;
    }

    @Override
    public RowParser start(InputText source, RowBuilder builder, FieldNames names, InputSpec spec) throws IOException {
        return JsonFileParser.atStart(source, builder, names, spec);
    }

    @Override
    public boolean made(Bookmark bookmark) {
        return JsonFileParser.made(bookmark);
    }

    @Override
    public RowParser resume(
            String source, RewindableReader text, Bookmark from, RowBuilder builder, FieldNames names, InputSpec spec)
            throws IOException {
        return new JsonFileParser(source, text, from, builder, names, spec);
    }

    @Override
    public Optional<RecordParser> records(RowBuilder builder, FieldNames names, InputSpec spec) {
        return Optional.of(new JsonRecordParser(builder, names));
    }

    @Override
    public String opening(Bookmark from) {
        return JsonFileParser.opening(from);
    }
}
