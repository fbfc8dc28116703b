package io.mullion.table.source;

import io.mullion.table.csv.CsvFormat;
import io.mullion.table.input.Bookmark;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RecordParser;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.TextFormat;
import io.mullion.table.json.JsonFormat;
import io.mullion.table.log.LogFormat;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The formats whose rows are text. A new one needs only its line here. */
final class TextFormats {
    /** In the order in which they are asked whether they recognise an input. */
    private static final List<TextFormat> ALL = List.of(new JsonFormat(), new CsvFormat(), new LogFormat());

    private TextFormats() {}

    static TextFormat of(InputText source, Dialect dialect) throws IOException {
        for (TextFormat format : ALL) {
            if (dialect.format() == null ? format.recognises(source) : format.reads(dialect.format())) {
                return format;
            }
        }
        throw new IllegalStateException("No format reads " + dialect.format());
    }

    /** A topic holds JSON, unless the flags name another format that has records. */
    static RecordParser records(RowBuilder builder, FieldNames names, InputSpec spec) {
        Dialect.Format named = spec.dialect().format();
        return ALL.stream()
                .filter(format -> named != null && format.reads(named))
                .findFirst()
                .flatMap(format -> format.records(builder, names, spec))
                .or(() -> new JsonFormat().records(builder, names, spec))
                .orElseThrow();
    }

    /** Empty for a bookmark at the start of a file. */
    static Optional<TextFormat> of(Bookmark bookmark) {
        return ALL.stream().filter(format -> format.made(bookmark)).findFirst();
    }
}
