package io.mullion.table.csv;

import io.mullion.table.error.Text;
import io.mullion.table.input.Bookmark;
import io.mullion.table.input.Field;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.TextFormat;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CSV, with any delimiter. It takes every input that no other format recognises. */
public final class CsvFormat implements TextFormat {
    @Override
    public boolean reads(Dialect.Format format) {
        return format == Dialect.Format.CSV;
    }

    @Override
    public boolean recognises(InputText source) {
        return true;
    }

    @Override
    public @Nullable RowParser start(InputText source, RowBuilder builder, FieldNames names, InputSpec spec)
            throws IOException {
        var search = new HeaderSearch(source, builder.fields(), spec);
        Header found = search.find();
        return found == null ? null : CsvParser.under(found, search, source, builder, spec);
    }

    @Override
    public boolean made(Bookmark bookmark) {
        return CsvState.isIn(bookmark);
    }

    @Override
    public RowParser resume(
            String source, RewindableReader text, Bookmark from, RowBuilder builder, FieldNames names, InputSpec spec) {
        return new CsvParser(source, text, from, builder, spec, true);
    }

    @Override
    public boolean startsAfresh(Bookmark previous, String firstLine, List<Field> fields, Dialect dialect) {
        return CsvState.of(previous.parser()).isReplacedBy(firstLine, fields, dialect);
    }

    @Override
    public Optional<String> warnOfOpenRow(Bookmark bookmark) {
        return Optional.of("The row " + Text.quote(bookmark.unparsed().strip())
                + " has a quote that is still open, and waits for its end.");
    }
}
