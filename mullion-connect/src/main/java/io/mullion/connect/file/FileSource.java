package io.mullion.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.connect.Source;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Describes what to read from files, folders or a pipe. {@link #lines} and {@link #blocks} then make the source.
 *
 * <pre>{@code
 * Source<Click> clicks = FileSource.of(Path.of("clicks.log")).follow().lines(Click::parse);
 * }</pre>
 *
 * <p>A source gives each line of a file once, across restarts. It knows a file by its identity and by the first and last
 * kilobyte of what it has seen, so one that is renamed, copied and truncated, or compressed is not read again. Files that
 * had an input's name in the meantime are found in its folder, and read oldest first. A loss is logged as a warning.
 *
 * <p>Gzip is decompressed, and so is zstd if the program depends on {@code com.github.luben:zstd-jni}.
 * A line ends with LF, CRLF or CR, and one of more than 16 MiB fails the run. While a source follows,
 * or in a run that {@linkplain io.mullion.connect.Connect#once reads once}, a last line without its end waits.
 *
 * <p>It is immutable.
 */
public final class FileSource {
    private final List<String> inputs;
    private final @Nullable InputStream stream;
    private final Charset charset;
    private final Predicate<Path> excluded;
    private final boolean follows;

    private FileSource(
            List<String> inputs,
            @Nullable InputStream stream,
            Charset charset,
            Predicate<Path> excluded,
            boolean follows) {
        this.inputs = inputs;
        this.stream = stream;
        this.charset = charset;
        this.excluded = excluded;
        this.follows = follows;
    }

    /** Reads a file, a named pipe, or the files of a folder in order of name, without hidden ones and subfolders. */
    public static FileSource of(Path input) {
        if (!input.getFileSystem().equals(FileSystems.getDefault())) {
            // Its name alone would lead to another file.
            throw new IllegalArgumentException(input.toUri() + " is not in the default file system. Copy it there, or"
                    + " read it as a stream with FileSource.of(InputStream, String).");
        }
        return of(List.of(input.toString()));
    }

    /**
     * Reads files, folders and globs such as {@code logs/*.csv}, one after another. A name is a glob only if nothing
     * has that very name. A named pipe must be the only input.
     */
    public static FileSource of(List<String> inputs) {
        if (inputs.isEmpty()) {
            throw new IllegalArgumentException("There is nothing to read. Name a file, a folder or a glob.");
        }
        return new FileSource(List.copyOf(inputs), null, UTF_8, path -> false, false);
    }

    /**
     * Reads a stream on a thread of its own, and closes it. A stream has no position, so a job that is restarted gets
     * whatever the stream gives then.
     *
     * @param name what messages call it
     */
    public static FileSource of(InputStream stream, String name) {
        return new FileSource(List.of(name), Objects.requireNonNull(stream, "stream"), UTF_8, path -> false, false);
    }

    /**
     * Returns the text of a stream as a source would read it: decompressed, if its first bytes are those of gzip or zstd. It waits
     * for those bytes, and later for none while it has text to give. Closing it closes the stream.
     *
     * <p>After the text before a fault, a read throws an {@link java.io.EOFException} if the data is cut short, and a {@link
     * java.util.zip.ZipException} if it cannot be decompressed.
     */
    public static InputStream decompress(InputStream stream) throws IOException {
        return Decompressor.wholeTextOf(Objects.requireNonNull(stream, "stream"));
    }

    /** Never ends, but reads on as files grow, rotate and appear. A pipe still ends. */
    public FileSource follow() {
        return new FileSource(inputs, stream, charset, excluded, true);
    }

    /** Sets the encoding. The default is UTF-8. */
    public FileSource withCharset(Charset encoding) {
        return new FileSource(inputs, stream, Objects.requireNonNull(encoding, "encoding"), excluded, follows);
    }

    /**
     * Leaves out files of a folder or a glob, such as the job's own output. Files in the checkpoint folder are always left out.
     *
     * @param files is given absolute paths, on any thread
     */
    public FileSource excluding(Predicate<Path> files) {
        return new FileSource(inputs, stream, charset, excluded.or(files), follows);
    }

    /**
     * Returns the files that the inputs stand for now, in the order in which a first run reads them. A name that is
     * neither a folder nor a glob is returned as it is, whether or not it exists.
     */
    public List<Path> listFiles() throws IOException {
        return stream != null ? List.of() : new FileInputs(inputs, excluded).paths();
    }

    /**
     * Returns a source of lines, without their line ends or a byte-order mark.
     *
     * @param decoder returns null to skip a line. A line for which it throws is a {@linkplain
     *     io.mullion.connect.Connect#writeBadElements bad element}, and so is one whose bytes are not text. A
     *     {@link io.mullion.connect.ConnectorException} ends the run instead, and so suits a failure that is not the
     *     fault of the line
     */
    public <T> Source<T> lines(Function<String, ? extends @Nullable T> decoder) {
        return new DecodedLines<>(blocks(), Objects.requireNonNull(decoder, "decoder"));
    }

    /** Returns a source of blocks of whole lines, for a parser that works on bytes. A poll gives at most one. */
    public Source<FileBlock> blocks() {
        String first = inputs.get(0);
        InputStream given = stream;
        if (given != null) {
            return new StreamBlocks(() -> given, first, charset);
        }
        if (inputs.size() == 1 && FileInputs.isPipe(first)) {
            return new StreamBlocks(() -> new FileInputStream(first), first, charset);
        }
        return new TrackedBlocks(inputs, excluded, charset, follows, TrackedBlocks.Pauses.DEFAULT);
    }
}
