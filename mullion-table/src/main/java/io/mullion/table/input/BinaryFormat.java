package io.mullion.table.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The binary formats that are recognised by their first bytes. They are tried in this order. */
enum BinaryFormat {
    /** An input of just the first byte counts as gzip that was cut short. */
    GZIP("\\x1F(\\x8B|\\z)", "compressed twice, first with gzip. Unpack it once"),
    /**
     * Only a file that grows is refused. After the magic number comes metadata, or the length of something encrypted.
     */
    PARQUET(
            "PAR1\\x15|PARE\\x1C|PAR[1E][^\\n][\\x00-\\x08]",
            "a Parquet file, which cannot grow. Read it without --follow and --once"),
    ARROW("ARROW1\\x00", "an Arrow file. Export it as CSV or JSON"),
    AVRO("Obj\\x01", "an Avro file. Export it as CSV or JSON"),
    SQLITE("SQLite format 3\\x00", "an SQLite database. Export a table as CSV or JSON"),
    /** A zip archive names its first entry at byte 30. */
    WORKBOOK(
            "PK\\x03\\x04.{26}(\\[Content_Types]|_rels/|docProps/|xl/|mimetype)",
            "a workbook (xlsx or ods) or another office document. Save the sheet as CSV"),
    OLD_WORKBOOK("\\xD0\\xCF\\x11\\xE0", "a workbook (xls) or another office document. Save the sheet as CSV"),
    ZIP("PK(\\x03\\x04|\\x05\\x06)", "a zip archive. Unpack it, or pipe it in from unzip -p"),
    ZSTD(
            "\\x28\\xB5(\\x2F\\xFD|\\x2F?\\z)|[\\x50-\\x5F]\\x2A\\x4D\\x18",
            "compressed twice, first with zstd. Unpack it once"),
    XZ("\\xFD7zXZ\\x00", "compressed with xz. Unpack it, or pipe it in from xz -dc"),
    BZIP2("BZh[1-9]1AY&SY", "compressed with bzip2. Unpack it, or pipe it in from bzip2 -dc"),
    LZ4("\\x04\\x22\\x4D\\x18", "compressed with lz4. Unpack it, or pipe it in from lz4 -dc");

    /** No signature is longer. */
    private static final int MOST_BYTES = 64;

    private final Pattern signature;

    /** What an input is, and the cure, without a full stop. */
    final String description;

    BinaryFormat(String signature, String description) {
        this.signature = Pattern.compile(signature, Pattern.DOTALL);
        this.description = description;
    }

    /** Null for text. It takes no byte from the stream, and waits for none that cannot change the answer. */
    static @Nullable BinaryFormat of(BufferedInputStream in) throws IOException {
        in.mark(MOST_BYTES);
        var start = new StringBuilder();
        boolean ended = false;
        try {
            for (BinaryFormat format : values()) {
                Matcher matcher = format.signature.matcher(start);
                boolean fits = matcher.lookingAt();
                while (matcher.hitEnd() && !ended) {
                    int next = in.read();
                    ended = next < 0;
                    fits = ended
                            ? fits
                            : matcher.reset(start.append((char) next)).lookingAt();
                }
                if (fits) {
                    return format;
                }
            }
            return null;
        } finally {
            in.reset();
        }
    }
}
