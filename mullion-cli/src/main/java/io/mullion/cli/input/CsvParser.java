package io.mullion.cli.input;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.error.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Comma-separated rows under a header. Fields that the run does not use never become strings. */
final class CsvParser implements RowParser {
    private static final int MAX_FIELD_CHARS = 4 << 20;
    private static final int MAX_COLUMNS = 100_000;
    private static final String OTHER_SEPARATOR = "[;\t|]";
    private static final Pattern QUOTE_THEN_OTHER_SEPARATOR = Pattern.compile('"' + OTHER_SEPARATOR);
    private static final String ONLY_COMMAS = " Only commas separate columns: save the file with commas.";

    private final String source;
    private final RowBuilder builder;
    private final Recorder text;
    private final @Nullable Recorder recorder;
    private final Handler handler = new Handler();
    private final CsvReader<Handler> reader;
    private final Iterator<Handler> records;
    private final List<String> names = new ArrayList<>();

    /** By position; null for an unused column. */
    private @Nullable Field[] fields = {};

    private @Nullable String firstLine;
    private boolean inHeader = true;
    private long line = 1;
    private int width;
    private int lines;
    private boolean blank;
    private String original = "";
    private long emptyRows;

    CsvParser(Source input, RowBuilder builder, io.mullion.cli.spec.InputSpec spec) {
        this.source = input.name();
        this.text = input.text();
        text.rewind();
        if (!spec.keepOriginals()) {
            text.stopRecording();
        }
        this.builder = builder;
        this.recorder = spec.keepOriginals() ? text : null;
        this.reader = CsvReader.builder()
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(MAX_FIELD_CHARS)
                .build(handler, text);
        this.records = reader.iterator();
    }

    @Override
    public String header() throws IOException {
        if (!advance()) {
            return "";
        }
        inHeader = false;
        if (width > MAX_COLUMNS) {
            throw failure("the header has more than " + Text.count(MAX_COLUMNS, "column") + ".");
        }
        fields = new Field[width];
        for (Field field : builder.fields()) {
            int index = names.indexOf(field.name);
            if (index < 0) {
                throw unknownColumn(field.name);
            }
            if (index != names.lastIndexOf(field.name)) {
                throw failure("two columns are named " + Text.quote(field.name) + ". Rename one.");
            }
            fields[index] = field;
        }
        return original;
    }

    private UsageException unknownColumn(String name) {
        String hint = "";
        if (width == 1 && names.get(0).split(OTHER_SEPARATOR).length > 1) {
            hint = ONLY_COMMAS;
        } else if (width == 1 || names.contains("")) {
            hint = " The header must be the first line that is not blank.";
        }
        return new UsageException(source + " has no column " + Text.quote(name) + ". Its columns, on line " + line
                + ", are " + Text.list(names) + "." + hint);
    }

    @Override
    public boolean next() throws IOException {
        if (!advance()) {
            return false;
        }
        if (width != fields.length) {
            throw failure("the row has " + Text.count(width, "field") + ", but the header has " + fields.length + ". "
                    + (width > fields.length
                            ? "Put values that hold commas in double quotes."
                            : "It ends before column " + Text.quote(names.get(width)) + "."));
        }
        builder.build(source, line, original);
        return true;
    }

    /** Moves to the next record that is not blank. */
    private boolean advance() throws IOException {
        try {
            if (firstLine == null) {
                reader.skipLines(this::keepFirstLine, 1);
            }
            while (records.hasNext()) {
                records.next();
                text.endRow();
                if (recorder != null) {
                    original = String.valueOf(recorder.takeLines(lines));
                }
                if (!blank) {
                    return true;
                }
                emptyRows += width > 1 ? 1 : 0;
            }
            return false;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw malformed(e);
        }
    }

    /** Skips nothing: this is only the way to see a header that may not parse. */
    private boolean keepFirstLine(String text) {
        firstLine = text;
        return true;
    }

    private RuntimeException malformed(CsvParseException e) {
        if (inHeader
                && firstLine != null
                && QUOTE_THEN_OTHER_SEPARATOR.matcher(firstLine).find()) {
            List<String> found = List.of(firstLine.replace("\"", "").split(OTHER_SEPARATOR));
            return new UsageException(source + " seems to have the columns " + Text.list(found) + "." + ONLY_COMMAS);
        }
        String column = !inHeader && width < names.size() ? Text.quote(names.get(width)) : "number " + (width + 1);
        String message = String.valueOf(e.getMessage());
        String problem;
        if (message.startsWith("Unclosed")) {
            problem = "a quote is never closed. Close it, and write a quote inside quotes as two.";
        } else if (message.startsWith("Unexpected character after")) {
            problem =
                    "text follows a closing quote. Separate columns with commas, and write a quote inside quotes as two.";
        } else if (message.startsWith("The maximum buffer")) {
            problem = "the field is longer than 4 million characters. Look for a quote that is never closed.";
        } else {
            problem = message;
        }
        return new DataException(source + ", line " + line + ", column " + column + ": " + problem, e);
    }

    private DataException failure(String problem) {
        return new DataException(source + ", line " + line + ": " + problem);
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public long emptyRows() {
        return emptyRows;
    }

    private final class Handler extends AbstractBaseCsvCallbackHandler<Handler> {
        @Override
        protected void handleBegin(long startingLine) {
            line = startingLine;
            width = 0;
            lines = 1;
            blank = true;
            builder.begin();
            if (inHeader) {
                names.clear();
            }
        }

        @Override
        protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
            width = index + 1;
            if (quoted && recorder != null) {
                lines += Recorder.lineBreaks(text, offset, offset + length);
            }
            Field field = index < fields.length ? fields[index] : null;
            if (field == null && !blank && !inHeader) {
                return;
            }
            if (field != null && length > 0 && text[offset] > '"' && text[offset] < 0x7F) {
                // The usual field starts with neither a space nor a quote. Its converter trims the end.
                blank = false;
                builder.set(field, text, offset, offset + length);
                return;
            }
            int from = Spaces.start(text, offset, offset + length);
            int to = Spaces.end(text, from, offset + length);
            blank &= from == to && !quoted;
            if (!quoted && to - from >= 2 && text[from] == '"' && text[to - 1] == '"') {
                // After a space the parser takes quotes for data.
                char[] inner = new String(text, from + 1, to - from - 2)
                        .replace("\"\"", "\"")
                        .toCharArray();
                accept(field, inner, 0, inner.length);
            } else {
                accept(field, text, from, to);
            }
        }

        private void accept(@Nullable Field field, char[] text, int from, int to) {
            if (field != null) {
                builder.set(field, text, from, to);
            } else if (inHeader && width <= MAX_COLUMNS) {
                names.add(new String(text, from, to - from));
            }
        }

        @Override
        protected Handler buildRecord() {
            return this;
        }
    }
}
