package io.mullion.table.source;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.input.ChunkReader;
import io.mullion.table.input.ChunkedInput;
import io.mullion.table.input.Field;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RawRows;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowParser;
import io.mullion.table.input.TypedRows;
import io.mullion.table.input.ValueParser;
import io.mullion.table.input.WorkerPool;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads all inputs, one after another, as one sequence of rows. */
final class InputReader {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final InputSpec spec;
    private final InputOpener opener;
    private final Consumer<RawRows> sink;
    private final WorkerPool workers;
    private final RowBuilder builder;
    private final FieldNames names;
    private final LateOutputHeader layout = new LateOutputHeader();
    private volatile long emptyRows;
    private volatile long titleLines;
    private volatile List<String> absentFields = List.of();
    private volatile @Nullable Object waiting;

    /** Brings the notes up to date with the input that is being read. */
    private @Nullable Tally tally;

    InputReader(InputSpec spec, InputOpener opener, Consumer<RawRows> sink) {
        this(spec, opener, sink, new WorkerPool(spec, new ValueParser(spec), 1));
    }

    InputReader(InputSpec spec, InputOpener opener, Consumer<RawRows> sink, WorkerPool workers) {
        this.workers = workers;
        this.sink = sink;
        this.spec = spec;
        this.opener = opener;
        this.builder = new RowBuilder(spec);
        this.names = new FieldNames(builder, spec);
    }

    /** Hands the rows over in batches: when one is full, before a read that may wait, and before a failure. */
    void readAll() {
        for (String file : spec.files()) {
            try {
                read(file);
            } finally {
                handOver();
                tally = null;
            }
        }
        names.requireAll();
    }

    private void handOver() {
        if (tally != null) {
            tally.publish();
        }
        if (builder.hasRows()) {
            sink.accept(builder.take());
        }
    }

    private void read(String file) {
        boolean standard = file.equals(InputSpec.STANDARD_STREAM);
        String name = standard ? "standard input" : file;
        boolean isFile = !standard && Files.isRegularFile(Path.of(file));
        try (InputStream bytes = opener.open(file)) {
            var buffered = new BufferedInputStream(new Watched(bytes), BUFFER_BYTES);
            try (BufferedInputStream unpacked = InputText.unpack(name, buffered)) {
                boolean packed = !unpacked.equals(buffered);
                Dialect.Format typed = TypedFormats.of(name, unpacked, spec.dialect());
                if (typed != null) {
                    readTyped(name, typed, new TypedInput(name, unpacked, isFile && !packed ? Path.of(file) : null));
                } else {
                    // How many bytes a compressed pipe needs for its next text, nobody knows.
                    readText(name, unpacked, packed ? () -> !isFile : () -> buffered.available() == 0);
                }
            }
        } catch (IOException e) {
            throw failure(name, null, e, spec.dialect());
        }
    }

    private void readTyped(String name, Dialect.Format format, TypedInput input) throws IOException {
        // Late rows are written as JSON, which has no header.
        layout.check(name, "", "");
        long before = builder.position();
        input.read(format, new TypedRows(spec, workers, builder, this::handOver));
        if (builder.position() > before) {
            builder.fields().forEach(field -> field.lastRow = builder.position() - 1);
        }
    }

    private void readText(String name, InputStream text, ChunkReader.Waits waits) {
        RowParser parser = null;
        try (var chunks = new ChunkedInput(text, waits, workers, !spec.keepOriginals());
                var source = new InputText(name, chunks, spec.dialect())) {
            if (source.isEmpty()) {
                return;
            }
            parser = TextFormats.of(source, spec.dialect()).start(source, builder, names, spec);
            if (parser == null) {
                return;
            }
            layout.check(name, parser);
            tally = new Tally(source, parser);
            chunks.serve(parser, workers.scannersOf(name, builder.hasSemicolons()), run -> {
                builder.addPlain(name, run);
                handOver();
            });
            while (parser.next()) {
                if (builder.isFull()) {
                    handOver();
                }
            }
        } catch (IOException e) {
            throw failure(name, parser, e, spec.dialect());
        }
    }

    static DataException failure(String name, @Nullable RowParser parser, IOException e, Dialect dialect) {
        return new DataException(
                name + ", at or after line " + (parser == null ? 1 : parser.line()) + ": " + explain(e, dialect), e);
    }

    private static String explain(IOException e, Dialect dialect) {
        if (e instanceof CharacterCodingException) {
            return "the bytes are not " + dialect.encoding() + " text. Name their encoding, as in --encoding"
                    + " windows-1252 or --encoding UTF-16, or save a workbook as CSV.";
        }
        return Text.reason(e) + ".";
    }

    void recycle(RawRows used) {
        builder.recycle(used);
    }

    String header() {
        return layout.header();
    }

    List<String> absentFields() {
        return absentFields;
    }

    long emptyRows() {
        return emptyRows;
    }

    long titleLines() {
        return titleLines;
    }

    /** Tells one wait for bytes from another; null unless it is waiting, with all its rows handed over. */
    @Nullable
    Object currentWait() {
        return waiting;
    }

    /** Adds the notes on one input, which may never end, to those on the inputs before it. */
    private final class Tally {
        private final InputText source;
        private final RowParser parser;
        private final long firstRow = builder.position();
        private final long emptyBefore = emptyRows;
        private final long titlesBefore = titleLines;
        private final List<String> absentBefore = absentFields;

        Tally(InputText source, RowParser parser) {
            this.source = source;
            this.parser = parser;
        }

        void publish() {
            emptyRows = emptyBefore + parser.emptyRows();
            titleLines = titlesBefore + parser.titleLines();
            if (!parser.hasAllFields()) {
                List<String> absent = new ArrayList<>(absentBefore);
                absent.addAll(names.absentSince(firstRow, source.name()));
                absentFields = absent;
            } else if (builder.position() > firstRow) {
                for (Field field : builder.fields()) {
                    field.lastRow = builder.position() - 1;
                }
            }
        }
    }

    /** Holds no row back through a read that may block. */
    private final class Watched extends FilterInputStream {
        Watched(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (in.available() > 0) {
                return in.read(buffer, offset, length);
            }
            handOver();
            waiting = new Object();
            try {
                return in.read(buffer, offset, length);
            } finally {
                waiting = null;
            }
        }
    }
}
