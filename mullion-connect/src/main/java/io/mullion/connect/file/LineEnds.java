package io.mullion.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;

/** Finds the line ends of one encoding in bytes that start at a character. */
final class LineEnds {
    private final byte[] feed;
    private final byte[] carriageReturn;

    LineEnds(Charset charset) {
        feed = encode("\n", charset);
        carriageReturn = encode("\r", charset);
    }

    private static byte[] encode(String character, Charset charset) {
        if (!charset.canEncode()) {
            return character.getBytes(UTF_8);
        }
        // The first may come with a byte-order mark.
        byte[] two = character.repeat(2).getBytes(charset);
        return Arrays.copyOfRange(two, character.getBytes(charset).length, two.length);
    }

    /** Returns the encoding in which any line of a text with this start can be read on its own. */
    static Charset withByteOrder(Charset charset, byte[] bytes, int from, int to) {
        byte[] feed = encode("\n", charset);
        if (feed.length == 1 || to - from < feed.length) {
            return charset;
        }
        boolean little = feed[0] != 0;
        if (bytes[from] == (byte) 0xFF && bytes[from + 1] == (byte) 0xFE) {
            little = true;
        } else if (bytes[from + feed.length - 2] == (byte) 0xFE && bytes[from + feed.length - 1] == (byte) 0xFF) {
            little = false;
        }
        return Charset.forName("UTF-" + Byte.SIZE * feed.length + (little ? "LE" : "BE"));
    }

    /** Returns how many bytes a line feed has. */
    int width() {
        return feed.length;
    }

    /** Returns where the whole lines end. A last carriage return may be half a line end, so its line is not among them. */
    int endOfWholeLines(byte[] bytes, int from, int to) {
        int last = to - (to - from) % width() - width();
        for (int at = last; at >= from; at -= width()) {
            if (is(feed, bytes, at) || (at < last && is(carriageReturn, bytes, at))) {
                return at + width();
            }
        }
        return from;
    }

    /** Returns where the next line end starts, or else the limit. */
    int endOfLine(byte[] bytes, int from, int limit) {
        for (int at = from; at + width() <= limit; at += width()) {
            if (is(feed, bytes, at) || is(carriageReturn, bytes, at)) {
                return at;
            }
        }
        return limit;
    }

    int startOfNextLine(byte[] bytes, int lineEnd, int limit) {
        int next = lineEnd + width();
        return next + width() <= limit && is(carriageReturn, bytes, lineEnd) && is(feed, bytes, next)
                ? next + width()
                : next;
    }

    private static boolean is(byte[] character, byte[] bytes, int at) {
        return bytes[at] == character[0]
                && (character.length == 1
                        || Arrays.equals(bytes, at, at + character.length, character, 0, character.length));
    }
}
