package io.mullion.table.log;

import io.mullion.table.input.Bookmark;
import io.mullion.table.input.Field;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RecordParser;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.TextFormat;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.NamedPattern;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Logs. No input is taken for one unless a flag says so. */
public final class LogFormat implements TextFormat {
    @Override
    public boolean reads(Dialect.Format format) {
        return format == Dialect.Format.LOG;
    }

    @Override
    public boolean recognises(InputText source) {
        return false;
    }

    @Override
    public RowParser start(InputText source, RowBuilder builder, FieldNames names, InputSpec spec) {
        return new LogParser(source.name(), source.text(), 1, splitters(builder, spec), builder, names, spec);
    }

    @Override
    public boolean made(Bookmark bookmark) {
        return LogParser.made(bookmark);
    }

    @Override
    public RowParser resume(
            String source, RewindableReader text, Bookmark from, RowBuilder builder, FieldNames names, InputSpec spec) {
        return new LogParser(source, text, from.line(), splitters(builder, spec), builder, names, spec);
    }

    @Override
    public Optional<RecordParser> records(RowBuilder builder, FieldNames names, InputSpec spec) {
        return Optional.of(new LogRows(splitters(builder, spec).get(), builder, names, spec));
    }

    private static Supplier<LineSplitter> splitters(RowBuilder builder, InputSpec spec) {
        List<Field> fields = builder.fields();
        Dialect.Log log = spec.dialect().log();
        NamedPattern pattern = log.regex();
        if (pattern != null) {
            return () -> new PatternSplitter(pattern, fields);
        }
        return log.pattern() == null ? () -> new LogfmtSplitter(fields) : () -> new AccessLogSplitter(fields);
    }
}
