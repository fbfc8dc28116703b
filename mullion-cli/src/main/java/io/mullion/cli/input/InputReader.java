package io.mullion.cli.input;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.spec.InputSpec;
import io.mullion.cli.spec.RunSpec;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads all inputs, one after another, as one sequence of rows. */
final class InputReader {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final InputSpec spec;
    private final Opener opener;
    private final Consumer<RawRows> sink;
    private final RowBuilder builder;
    private final FieldNames names = new FieldNames();
    private final List<String> absentFields = new CopyOnWriteArrayList<>();
    private volatile @Nullable String header;
    private volatile long emptyRows;
    private volatile @Nullable Object waiting;

    InputReader(InputSpec spec, Opener opener, Consumer<RawRows> sink) {
        this.sink = sink;
        this.spec = spec;
        this.opener = opener;
        this.builder = new RowBuilder(spec.columns());
    }

    /** Hands the rows over in batches: when one is full, before a read that may wait, and before a failure. */
    void readAll() {
        for (String file : spec.files()) {
            try {
                read(file);
            } finally {
                handOver();
            }
        }
        names.requireAll(builder);
    }

    private void handOver() {
        if (builder.hasRows()) {
            sink.accept(builder.take());
        }
    }

    private void read(String file) {
        boolean standard = file.equals(RunSpec.STANDARD_STREAM);
        String name = standard ? "standard input" : file;
        RowParser parser = null;
        try (InputStream bytes = opener.open(file);
                var source = new Source(name, new BufferedInputStream(new Watched(bytes), BUFFER_BYTES))) {
            if (source.isEmpty()) {
                return;
            }
            parser = source.isJson()
                    ? new JsonLinesParser(name, source.text(), builder, names, spec.keepOriginals())
                    : new CsvParser(name, source.text(), builder, spec.keepOriginals());
            checkHeader(name, parser.header());
            long firstRow = builder.position();
            while (parser.next()) {
                if (builder.isFull()) {
                    handOver();
                }
            }
            emptyRows = Math.addExact(emptyRows, parser.emptyRows());
            absentFields.addAll(FieldNames.absentSince(firstRow, name, builder));
        } catch (IOException e) {
            throw new DataException(
                    name + ", at or after line " + (parser == null ? 1 : parser.line()) + ": " + explain(e), e);
        }
    }

    private void checkHeader(String name, String found) {
        String first = header;
        if (first == null) {
            header = found;
        } else if (!first.equals(found)) {
            throw new DataException(name + " differs in header or format from the input before it, so their rows"
                    + " cannot share one --late-output. Give them the same columns, or leave --late-output out.");
        }
    }

    private static String explain(IOException e) {
        if (e instanceof CharacterCodingException) {
            return "the bytes are not UTF-8 text. Save the file as CSV or JSON Lines in UTF-8.";
        }
        if (e instanceof EOFException || e instanceof ZipException) {
            return "the gzip data is damaged or cut short. Get a whole copy of the file.";
        }
        return Text.reason(e) + ".";
    }

    void recycle(RawRows used) {
        builder.recycle(used);
    }

    String header() {
        String first = header;
        return first == null ? "" : first;
    }

    List<String> absentFields() {
        return List.copyOf(absentFields);
    }

    long emptyRows() {
        return emptyRows;
    }

    /** Tells one wait for bytes from another; null unless it is waiting, with all its rows handed over. */
    @Nullable
    Object currentWait() {
        return waiting;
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
