package io.mullion.table.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Gathers one column of one row group, as pages of version 1 with checksums. parquet-column encodes the values. */
final class ChunkWriter {
    private static final ParquetProperties ENCODERS =
            ParquetProperties.builder().build();
    private static final int PAGE_ROWS = 20_000;
    private static final int PAGE_BYTES = 1 << 20;
    /** Longer bounds would swell the footer. */
    private static final int MAX_BOUNDS_BYTES = 512;

    private final StoredField field;
    private final ValuesWriter levels;
    private final ValuesWriter values;
    private final Statistics<?> statistics;
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private final ByteArrayOutputStream dataPages = new ByteArrayOutputStream();
    private int pageRows;
    private long pageBytes;
    private long rows;
    private long uncompressedSize;

    ChunkWriter(StoredField field) {
        var column = new ColumnDescriptor(new String[] {field.name()}, field.primitive(), 0, 1);
        this.field = field;
        this.levels = ENCODERS.newDefinitionLevelWriter(column);
        this.values = ENCODERS.newValuesWriter(column);
        this.statistics = Statistics.createStats(column.getPrimitiveType());
    }

    /** Returns about how many bytes the value takes. */
    int add(@Nullable Object value) throws IOException {
        int size = 0;
        levels.writeInteger(value == null ? 0 : 1);
        if (value == null) {
            statistics.incrementNumNulls();
        } else {
            size = encode(value);
        }
        pageBytes += size;
        if (++pageRows == PAGE_ROWS || pageBytes >= PAGE_BYTES) {
            endPage();
        }
        return size;
    }

    /** An exact number may come to a column of any type that holds it. */
    private int encode(Object value) {
        return switch (field.type()) {
            case TEXT ->
                encodeBytes((value instanceof BigDecimal number
                                ? number.stripTrailingZeros().toPlainString()
                                : (String) value)
                        .getBytes(UTF_8));
            case EXACT -> encodeBytes(twosComplement((BigDecimal) value));
            case LONG, TIMESTAMP -> {
                long number = value instanceof BigDecimal exact ? exact.longValueExact() : (Long) value;
                values.writeLong(number);
                statistics.updateStats(number);
                yield Long.BYTES;
            }
            case DOUBLE -> {
                // Doubles get no bounds, since readers disagree on what NaN and the two zeros do to them.
                values.writeDouble(((Number) value).doubleValue());
                yield Double.BYTES;
            }
        };
    }

    private int encodeBytes(byte[] bytes) {
        Binary binary = Binary.fromConstantByteArray(bytes);
        values.writeBytes(binary);
        statistics.updateStats(binary);
        return Integer.BYTES + bytes.length;
    }

    private byte[] twosComplement(BigDecimal value) {
        byte[] least = value.setScale(field.scale(), RoundingMode.UNNECESSARY)
                .unscaledValue()
                .toByteArray();
        byte[] all = new byte[StoredField.DECIMAL_BYTES];
        Arrays.fill(all, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(least, 0, all, all.length - least.length, least.length);
        return all;
    }

    private void endPage() throws IOException {
        // The encoder gives up on its dictionary, if it does, when it is asked for the bytes.
        BytesInput body = BytesInput.concat(levels.getBytes(), values.getBytes());
        var header = new DataPageHeader(pageRows, noted(values.getEncoding().name()), Encoding.RLE, Encoding.RLE);
        writePage(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header), body, dataPages);
        levels.reset();
        values.reset();
        rows += pageRows;
        pageRows = 0;
        pageBytes = 0;
    }

    private Encoding noted(String name) {
        Encoding encoding = Encoding.valueOf(name);
        encodings.add(encoding);
        return encoding;
    }

    private void writePage(PageHeader header, BytesInput body, ByteArrayOutputStream to) throws IOException {
        var plain = new ByteArrayOutputStream((int) body.size());
        body.writeAllTo(plain);
        byte[] compressed = PageCodec.snappy(plain.toByteArray());
        var crc = new CRC32();
        crc.update(compressed);
        header.setUncompressed_page_size(plain.size())
                .setCompressed_page_size(compressed.length)
                .setCrc((int) crc.getValue());
        int start = to.size();
        Util.writePageHeader(header, to);
        uncompressedSize += to.size() - start + plain.size();
        to.write(compressed);
    }

    /** Ends the chunk and writes it at the given position of the file. Returns its entry for the footer. */
    ColumnChunk writeTo(OutputStream out, long position) throws IOException {
        if (pageRows > 0) {
            endPage();
        }
        var first = new ByteArrayOutputStream();
        DictionaryPage dictionary = values.toDictPageAndClose();
        if (dictionary != null) {
            var header = new DictionaryPageHeader(
                    dictionary.getDictionarySize(),
                    noted(dictionary.getEncoding().name()));
            writePage(
                    new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(header),
                    dictionary.getBytes(),
                    first);
        }
        first.writeTo(out);
        dataPages.writeTo(out);
        var metadata = new ColumnMetaData(
                field.element().getType(),
                List.copyOf(encodings),
                List.of(field.name()),
                CompressionCodec.SNAPPY,
                rows,
                uncompressedSize,
                (long) first.size() + dataPages.size(),
                position + first.size());
        if (dictionary != null) {
            metadata.setDictionary_page_offset(position);
        }
        return new ColumnChunk(0).setMeta_data(metadata.setStatistics(bounds()));
    }

    private org.apache.parquet.format.Statistics bounds() {
        var bounds = new org.apache.parquet.format.Statistics().setNull_count(statistics.getNumNulls());
        if (statistics.hasNonNullValue() && statistics.isSmallerThan(MAX_BOUNDS_BYTES)) {
            bounds.setMin_value(statistics.getMinBytes()).setMax_value(statistics.getMaxBytes());
        }
        return bounds;
    }
}
