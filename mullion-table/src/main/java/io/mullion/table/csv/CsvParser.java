package io.mullion.table.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.input.BlockText;
import io.mullion.table.input.Bookmark;
import io.mullion.table.input.Field;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.RowScanner;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Spaces;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows under a CSV header with FastCSV, and knows every rule that {@link CsvScanner} leaves out. Fields that
 * the run does not use never become strings.
 */
final class CsvParser implements RowParser {
    private final String source;
    private final RewindableReader text;
    private final RowBuilder builder;
    private final Header header;
    private final int titleLines;
    private final boolean keepsOriginals;
    private final boolean needsOriginals;
    private final boolean grows;
    private boolean recording;
    private char quote;

    /** Null unless quotes may yet turn out to be text. */
    private @Nullable TabQuotes tabQuotes;

    /** A header of one name shows no delimiter, and may be a title. */
    private final boolean guessesDelimiter;

    /** By position; null for an unused column. */
    private final @Nullable Field[] fields;

    private final HeaderAndTotalDetector detector;
    private final RowWidths widths;
    private final Handler handler = new Handler();
    private Iterator<Handler> records;

    /** How many lines precede the first of the records. */
    private long linesBefore;

    private long emptyRows;

    // The end of the last whole record.
    private long markedOffset;
    private long markedLine;
    /** The last line of the last record that is done with. */
    private long linesDone = -1;

    private final InputSpec spec;
    private CsvScanner.@Nullable Shape shape;

    // The record that is being read.
    private long line;
    private int lines;
    private int width;
    private boolean blank;
    private boolean quotedBlank;
    private boolean overflows;
    private boolean hasQuotes;
    private boolean usesQuoted;

    /** @param grows whether a bookmark will be asked for */
    CsvParser(String source, RewindableReader text, Bookmark from, RowBuilder builder, InputSpec spec, boolean grows) {
        var known = CsvState.of(from.parser());
        this.source = source;
        this.text = text;
        this.builder = builder;
        this.header = known.header();
        this.titleLines = known.titleLines();
        this.line = from.line();
        this.spec = spec;
        this.keepsOriginals = spec.keepOriginals();
        this.needsOriginals = keepsOriginals || spec.badRows() != null;
        this.grows = grows;
        this.quote = known.quotesAreText() ? CsvSyntax.NO_QUOTE : CsvSyntax.quote(spec.dialect());
        this.tabQuotes = known.quotesAreText() ? null : TabQuotes.of(source, header, spec, known.reliesOnQuotes());
        this.guessesDelimiter = known.guessesDelimiter();
        this.fields = header.bind(builder.fields(), source);
        this.detector = new HeaderAndTotalDetector(source, header, fields, builder, spec);
        this.widths = new RowWidths(header, fields.length == 0 ? null : fields[fields.length - 1], known.usualWidth());
        builder.startInput(header.delimiter() == ';', titleLines);
        this.records = restart();
    }

    /** Takes over where the search has found the header. */
    static CsvParser under(Header header, HeaderSearch search, InputText source, RowBuilder builder, InputSpec spec) {
        var known = new CsvState(
                header, search.titleLines(), header.names().size() == 1 && !search.knowsDelimiter(), false, false, 0);
        var parser = new CsvParser(
                source.name(),
                source.text(),
                new Bookmark(search.line(), "", known.toPosition()),
                builder,
                spec,
                source.grows());
        parser.emptyRows = search.emptyRows();
        return parser;
    }

    @Override
    public Bookmark bookmark(BlockText block) {
        var known = new CsvState(
                header,
                titleLines,
                guessesDelimiter,
                quote == CsvSyntax.NO_QUOTE,
                tabQuotes != null && tabQuotes.areReliedOn(),
                widths.usual());
        return new Bookmark(markedLine, block.from(markedOffset), known.toPosition());
    }

    private void mark(long lastLine) {
        markedLine = lastLine;
        markedOffset = text.rewindOffset();
    }

    private Iterator<Handler> restart() {
        recording = needsOriginals || grows || tabQuotes != null;
        if (!recording) {
            text.stopRecording();
        }
        text.rewind();
        linesBefore = line - 1;
        mark(line);
        return CsvSyntax.reader(header.delimiter(), quote, header.isPadded(quote))
                .build(handler, text)
                .iterator();
    }

    @Override
    public String header() {
        return keepsOriginals && header.isInInput() ? header.text() : "";
    }

    @Override
    public String layout() {
        return keepsOriginals && !header.isInInput() ? String.valueOf(header.delimiter()) : header();
    }

    @Override
    public boolean next() throws IOException {
        try {
            while (records.hasNext()) {
                records.next();
                text.endRow();
                String original = recording ? takeLines(lines) : "";
                if (hasQuotes && tabQuotes != null && tabQuotes.areTextIn(original, line, fits(), usesQuoted)) {
                    return rereadWithoutQuotes(original);
                }
                linesDone = line + lines - 1;
                mark(linesDone);
                if (!blank || (quotedBlank && width == 1)) {
                    check();
                    builder.build(source, line, original);
                    return true;
                }
                emptyRows += width > 1 ? 1 : 0;
            }
            return false;
        } catch (UncheckedIOException e) {
            if (tabQuotes != null && e.getCause() instanceof RewindableReader.RowTooLongException) {
                String firstLine = takeLines(1);
                if (tabQuotes.areTextIn(firstLine)) {
                    return rereadWithoutQuotes(firstLine);
                }
            }
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            if (tabQuotes != null) {
                String firstLine = takeLines(1);
                if (tabQuotes.areTextIn(firstLine)) {
                    return rereadWithoutQuotes(firstLine);
                }
                text.giveBack(firstLine);
            }
            recover(e);
            return true;
        }
    }

    private boolean rereadWithoutQuotes(String taken) throws IOException {
        text.giveBack(taken);
        quote = CsvSyntax.NO_QUOTE;
        tabQuotes = null;
        shape = null;
        records = restart();
        return next();
    }

    private boolean fits() {
        return width >= fields.length && !overflows;
    }

    private String takeLines(int count) throws IOException {
        return Objects.requireNonNullElse(text.takeLines(count), "");
    }

    private void check() {
        RowFlaw flaw = detector.verdict(fits(), line);
        if (flaw != null && flaw.kind == RowFlaw.Kind.HEADER) {
            widths.forget();
        } else {
            RowFlaw misfit = widths.check(width, overflows);
            if (misfit != null && quote == CsvSyntax.NO_QUOTE) {
                misfit = misfit.and(" Quotes are read as text here. If they enclose fields, add --quote '\"'.");
            } else if (misfit != null && hasQuotes && tabQuotes != null) {
                misfit = misfit.and(TabQuotes.CURE);
            }
            flaw = misfit != null ? misfit : flaw;
        }
        if (flaw != null) {
            builder.refuse(flaw);
        }
    }

    /** A fault within one line is a bad row. After a quote that is left open, nothing tells where rows start. */
    private void recover(CsvParseException e) throws IOException {
        RowFlaw flaw = width < fields.length
                ? RowFlaw.inColumn(RowFlaw.Kind.SHAPE, header.names().get(width), CsvSyntax.explain(e))
                : new RowFlaw(RowFlaw.Kind.SHAPE, CsvSyntax.explain(e) + ".");
        if (tabQuotes != null) {
            flaw = flaw.and(TabQuotes.CURE);
        }
        String original = needsOriginals && CsvSyntax.isTextAfterQuote(e) ? takeLines(1) : null;
        if (original == null || CsvSyntax.leavesQuoteOpen(original, header.delimiter(), quote)) {
            throw new DataException(flaw.at(source, "line " + line), e);
        }
        builder.refuse(flaw);
        builder.build(source, line, original);
        records = restart();
    }

    @Override
    public RowScanner.@Nullable RowShape shape() {
        boolean ascii = header.delimiter() <= '~' && ((quote >= ' ' && quote <= '?') || quote == CsvSyntax.NO_QUOTE);
        if (!ascii || guessesDelimiter || widths.usual() == 0) {
            return null;
        }
        if (shape == null || shape.width() != widths.usual()) {
            shape = new CsvScanner.Shape(
                    Arrays.stream(fields)
                            .map(field -> field == null ? -1 : field.index)
                            .toList(),
                    widths.usual(),
                    (byte) header.delimiter(),
                    (byte) (quote == CsvSyntax.NO_QUOTE ? '\n' : quote),
                    tabQuotes == null,
                    timeTellsRows() ? Set.of() : detector.suspects(),
                    spec.dialect().encoding());
        }
        return shape;
    }

    /** Whether each row's time is read, and no name of a column can pass for one. */
    private boolean timeTellsRows() {
        return !spec.timeColumns().isEmpty()
                && !spec.filters()
                && String.join("", header.names()).chars().noneMatch(Character::isDigit);
    }

    @Override
    public boolean isBetweenRows(long linesFed) {
        return linesDone == linesFed;
    }

    @Override
    public void skipLines(int count) {
        linesBefore += count;
        linesDone += count;
        markedLine += count;
        line += count;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public long emptyRows() {
        return emptyRows;
    }

    @Override
    public int titleLines() {
        return titleLines;
    }

    private final class Handler extends AbstractBaseCsvCallbackHandler<Handler> {
        @Override
        protected void handleBegin(long startingLine) {
            line = linesBefore + startingLine;
            width = 0;
            lines = 1;
            blank = true;
            overflows = false;
            hasQuotes = false;
            usesQuoted = false;
            builder.begin();
            detector.begin();
        }

        @Override
        protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
            width = index + 1;
            if (quoted) {
                lines += RewindableReader.lineBreaks(chars, offset, offset + length);
                hasQuotes = true;
                usesQuoted |= index < fields.length && fields[index] != null;
            }
            if (length > 0 && index < fields.length && detector.isPlain(chars[offset])) {
                // Its converter trims the end.
                blank = false;
                Field field = fields[index];
                if (field != null) {
                    builder.set(field, chars, offset, offset + length);
                }
            } else {
                tidy(index, chars, offset, offset + length, quoted);
            }
        }

        private void tidy(int index, char[] chars, int start, int end, boolean quoted) {
            boolean marked = index == 0 && start < end && chars[start] == Spaces.BYTE_ORDER_MARK;
            int from = Spaces.start(chars, marked ? start + 1 : start, end);
            int to = Spaces.end(chars, from, end);
            quotedBlank = quoted;
            if (!quoted && guessesDelimiter) {
                requireOneValue(chars, from, to);
            }
            if (!quoted && to - from >= 2 && chars[from] == quote && chars[to - 1] == quote) {
                // After a space or a byte-order mark the parser takes quotes for data.
                char[] inner = new String(chars, from + 1, to - from - 2)
                        .replace("" + quote + quote, "" + quote)
                        .toCharArray();
                accept(index, inner, 0, inner.length);
            } else {
                accept(index, chars, from, to);
            }
        }

        private void requireOneValue(char[] chars, int from, int to) {
            for (int i = from; i < to; i++) {
                if (chars[i] == ';' || chars[i] == '\t') {
                    builder.refuse(new RowFlaw(
                            RowFlaw.Kind.SHAPE,
                            Text.quote(new String(chars, from, to - from))
                                    + " seems to have several columns, but the header on line " + header.line()
                                    + " has only one. If that line is a title, give the header's line with"
                                    + " --header-line N. If the row is a single value, add --delimiter ','."));
                    return;
                }
            }
        }

        private void accept(int index, char[] chars, int from, int to) {
            detector.see(index, chars, from, to, blank);
            blank &= from == to;
            Field field = index < fields.length ? fields[index] : null;
            if (field != null) {
                builder.set(field, chars, from, to);
            }
            overflows |= index >= fields.length && from < to;
        }

        @Override
        protected Handler buildRecord() {
            return this;
        }
    }
}
