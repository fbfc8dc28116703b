package io.mullion.connect.file;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import io.mullion.connect.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Splits blocks into lines, and decodes each. A poll gives all lines of its block, so the blocks' position serves. */
final class DecodedLines<T> implements Source<T> {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final char REPLACEMENT = '\uFFFD';

    private final Source<FileBlock> blocks;
    private final Function<String, ? extends @Nullable T> decoder;

    DecodedLines(Source<FileBlock> blocks, Function<String, ? extends @Nullable T> decoder) {
        this.blocks = blocks;
        this.decoder = decoder;
    }

    @Override
    public void open(ConnectorContext context) throws Exception {
        blocks.open(context);
    }

    @Override
    public Status poll(Batch<T> batch, Duration wait) throws Exception {
        return blocks.poll(
                new Batch<>() {
                    @Override
                    public void add(FileBlock block, long timestamp) {
                        split(block, batch);
                    }

                    @Override
                    public void addBad(Object undecoded, Exception cause) {
                        batch.addBad(undecoded, cause);
                    }

                    @Override
                    public void partition(String name) {
                        batch.partition(name);
                    }

                    @Override
                    public void endPartition(String name) {
                        batch.endPartition(name);
                    }
                },
                wait);
    }

    private void split(FileBlock block, Batch<T> batch) {
        var ends = new LineEnds(block.charset());
        ByteBuffer buffer = block.bytes();
        byte[] bytes = buffer.array();
        int start = buffer.arrayOffset() + buffer.position();
        int limit = start + buffer.remaining();
        int from = start;
        while (from < limit) {
            int to = ends.endOfLine(bytes, from, limit);
            String line = new String(bytes, from, to - from, block.charset());
            if (from == start && block.isFirst() && line.startsWith(BYTE_ORDER_MARK)) {
                line = line.substring(1);
            }
            try {
                if (line.indexOf(REPLACEMENT) >= 0) {
                    block.charset().newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
                }
                T element = decoder.apply(line);
                if (element != null) {
                    batch.add(element);
                }
            } catch (CharacterCodingException e) {
                batch.addBad(
                        line,
                        new IOException(
                                "A line of " + block.fileName() + " is not " + block.charset()
                                        + " text. Name its encoding with FileSource.withCharset.",
                                e));
            } catch (ConnectorException e) {
                throw e;
            } catch (RuntimeException e) {
                batch.addBad(line, e);
            }
            from = ends.startOfNextLine(bytes, to, limit);
        }
    }

    @Override
    public Map<String, String> position() throws Exception {
        return blocks.position();
    }

    @Override
    public void close() throws Exception {
        blocks.close();
    }
}
