package io.mullion.table.source;

import io.mullion.connect.Source;
import io.mullion.connect.file.FileBlock;
import io.mullion.table.input.BadRow;
import io.mullion.table.input.BlockText;
import io.mullion.table.input.Bookmark;
import io.mullion.table.input.ChunkedInput;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputNotes;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RawRows;
import io.mullion.table.input.RewindableReader;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.RowProcessor;
import io.mullion.table.input.TextFormat;
import io.mullion.table.input.WorkerPool;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Parses the blocks of files that grow, each at once, with a new parser that starts at its file's {@link Bookmark}.
 *
 * <p>Invariant: between two blocks, all that reading has to remember is in what {@link #save} stores. So the rows do
 * not depend on where blocks, or runs, end.
 */
final class BlockRows implements AutoCloseable {
    private static final int FEWEST_SCANNED_BYTES = 4096;
    private static final String FILE = "parse/";
    private static final String ROWS = "rows-converted";

    private final InputSpec spec;
    private final RowBuilder builder;
    private final FieldNames names;
    private final RowProcessor processor;
    private final WorkerPool workers;
    private final Map<Long, Bookmark> bookmarks = new HashMap<>();
    private final LateOutputHeader layout = new LateOutputHeader();
    private long rows;
    private long emptyRows;
    private long titleLines;

    BlockRows(InputSpec spec, int threads, Consumer<BadRow> badRows) {
        this.spec = spec;
        this.builder = new RowBuilder(spec);
        this.names = new FieldNames(builder, spec);
        this.processor = new RowProcessor(spec, badRows, "line");
        this.workers = processor.newWorkers(spec, threads);
    }

    /** Gives the rows of a block. If it throws, the rows before the fault have been given, and nothing may be saved. */
    void parse(FileBlock block, Source.Batch<Row> out) {
        if (block.bytes().hasRemaining() || block.isEndOfFile()) {
            bookmarks.put(block.fileId(), parse(block, bookmarkOf(block), out));
        }
        if (block.isLast()) {
            bookmarks.remove(block.fileId());
        }
    }

    private Bookmark bookmarkOf(FileBlock block) {
        if (!block.isFirst()) {
            return Objects.requireNonNull(bookmarks.get(block.fileId()));
        }
        InputText.requireText(block.fileName(), block.bytes());
        if (block.previousFileId().isEmpty()) {
            return Bookmark.atStart("");
        }
        long id = block.previousFileId().getAsLong();
        Bookmark previous = Objects.requireNonNull(bookmarks.get(id));
        bookmarks.put(
                id, new Bookmark(previous.line(), previous.isInRow() ? "" : previous.unparsed(), previous.parser()));
        boolean otherColumns = !previous.isInRow()
                && TextFormats.of(previous)
                        .filter(format -> format.startsAfresh(
                                previous, BlockText.firstLineOf(block), builder.fields(), spec.dialect()))
                        .isPresent();
        return otherColumns ? Bookmark.atStart("") : previous.inSuccessor();
    }

    private Bookmark parse(FileBlock block, Bookmark from, Source.Batch<Row> out) {
        TextFormat format = TextFormats.of(from).orElse(null);
        InputStream bytes = BlockText.bytesOf(block);
        var chunks = new ChunkedInput(bytes, () -> false, workers, /* recycles= */ false);
        chunks.follow(from.line(), from.unparsed());
        // A file that is followed mostly gains a few lines at a time.
        boolean large = block.bytes().remaining() >= FEWEST_SCANNED_BYTES;
        var text = new BlockText(
                (format == null ? "" : format.opening(from)) + from.unparsed(), block, large ? chunks : bytes);
        // They are converted afterwards, since a failure must not pass through the parser.
        List<RawRows> parsed = new ArrayList<>();
        RowParser parser = null;
        try {
            parser = format == null
                    ? start(block.fileName(), text)
                    : format.resume(block.fileName(), new RewindableReader(text), from, builder, names, spec);
            if (parser != null) {
                chunks.serve(parser, workers.scannersOf(block.fileName(), builder.hasSemicolons()), run -> {
                    builder.addPlain(block.fileName(), run);
                    parsed.add(builder.take());
                });
            }
            while (parser != null && parser.next()) {
                if (builder.isFull()) {
                    parsed.add(builder.take());
                }
            }
        } catch (BlockText.ExhaustedException e) {
            // The next block goes on from the last whole row.
        } catch (IOException e) {
            throw InputReader.failure(block.fileName(), parser, e, spec.dialect());
        } finally {
            parsed.add(builder.take());
            parsed.forEach(raw -> convert(raw, out));
        }
        if (parser == null) {
            return Bookmark.atStart(text.from(0));
        }
        emptyRows += parser.emptyRows();
        return parser.bookmark(text);
    }

    private @Nullable RowParser start(String name, BlockText text) throws IOException {
        var source = new InputText(name, text);
        RowParser parser =
                source.isEmpty() ? null : TextFormats.of(source, spec.dialect()).start(source, builder, names, spec);
        if (parser != null) {
            layout.check(name, parser);
            titleLines += parser.titleLines();
            if (parser.hasAllFields()) {
                names.sawHeader();
            }
        }
        return parser;
    }

    private void convert(RawRows raw, Source.Batch<Row> out) {
        for (int index = 0; index < raw.size; index++) {
            Row row = processor.take(raw, index);
            if (row != null) {
                rows++;
                out.add(row);
            }
        }
        if (raw.plain != null) {
            List<Row> plain = processor.takePlain(raw, raw.plain);
            rows += plain.size();
            out.addAll(plain);
        }
        builder.recycle(raw);
    }

    @Override
    public void close() {
        workers.close();
    }

    /** Says that the next blocks come from another source, which numbers its files anew. */
    void forgetFiles() {
        bookmarks.clear();
    }

    /** The header as it came, if originals are kept and the input has one; otherwise empty. */
    String header() {
        return layout.header();
    }

    /** What reading has brought to light so far. */
    InputNotes notes(List<String> furtherWarnings) {
        List<String> warnings = new ArrayList<>(furtherWarnings);
        warnings.addAll(
                names.absentSoFar(spec.files().size() == 1 ? spec.files().get(0) : "the input"));
        for (Bookmark bookmark : bookmarks.values()) {
            if (bookmark.isInRow()) {
                TextFormats.of(bookmark)
                        .flatMap(format -> format.warnOfOpenRow(bookmark))
                        .ifPresent(warnings::add);
            }
        }
        return processor.notes(emptyRows, titleLines, 0, warnings);
    }

    void save(RunPosition position) {
        processor.notes(emptyRows, titleLines, 0, List.of()).save(position);
        position.put(ROWS, rows);
        processor.save(position);
        names.save(position);
        builder.save(position);
        layout.save(position);
        bookmarks.forEach((id, bookmark) -> position.putPart(FILE + id, bookmark.toMap()));
    }

    void resume(RunPosition position) {
        InputNotes notes = InputNotes.read(position);
        emptyRows = notes.emptyRows();
        titleLines = notes.titleLines();
        rows = position.number(ROWS);
        processor.resume(notes, rows);
        processor.resume(position);
        names.resume(position);
        builder.resume(position);
        layout.resume(position);
        Map<Long, Map<String, String>> stored = new HashMap<>();
        position.toMap().forEach((key, value) -> {
            if (key.startsWith(FILE)) {
                String[] parts = key.split("/", 3);
                stored.computeIfAbsent(Long.valueOf(parts[1]), id -> new HashMap<>())
                        .put(parts[2], value);
            }
        });
        stored.forEach((id, bookmark) -> bookmarks.put(id, Bookmark.of(bookmark)));
    }
}
