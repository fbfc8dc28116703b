package io.mullion.table.log;

import io.mullion.table.error.Text;
import io.mullion.table.input.Field;
import io.mullion.table.input.Flaw;
import io.mullion.table.value.NamedPattern;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Makes a column of each named group of a regular expression, which may match anywhere in a line.
 *
 * <p>Java's matcher backtracks, and recurses for each turn of a repeated group. Both are bounded by what it reads of the line,
 * and never by the clock or the stack, so that a line has the same fate on every machine and thread.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // A flaw has no stack trace, and never changes.
final class PatternSplitter implements LineSplitter {
    /** Enough to try a pattern from each place of a long line, and so little that a file takes linear time. */
    private static final int READS_PER_CHARACTER = 10_000;

    private static final int MOST_READS = 100_000_000;

    /** How far into a line a pattern may read if it repeats a group. */
    private static final int DEEPEST = 50_000;

    /** Room for some eighty calls for each of those characters. Only the part in use takes memory. */
    private static final long DEEP_STACK_BYTES = 512L << 20;

    private static final Flaw UNMATCHED = new Flaw(Flaw.Kind.UNMATCHED, "does not match --pattern");
    private static final Flaw TOO_SLOW = new Flaw(
            Flaw.Kind.SHAPE,
            "--pattern takes too many steps on this line. Start it with ^, and use parts like \\S+ or [^\"]*, which can"
                    + " match in one way only, in place of .* or (a+)+.");
    private static final Flaw TOO_DEEP = new Flaw(
            Flaw.Kind.SHAPE,
            "--pattern repeats a group, so it may read " + Text.count(DEEPEST, "character")
                    + " of a line, and this one is"
                    + " longer. Repeat a class, as in [ab]*, or make the repetition possessive, as in (?:a|b)*+.");

    private final CountedText text;
    private final Matcher matcher;

    /** By field, the name of its group. */
    private final String[] groups;

    PatternSplitter(NamedPattern pattern, List<Field> fields) {
        text = new CountedText(pattern.repeatsGroup() ? DEEPEST : Integer.MAX_VALUE);
        matcher = pattern.pattern().matcher("");
        groups = new String[fields.size()];
        int[] bound = LineSplitter.bind(pattern.names(), fields, "--pattern");
        for (int column = 0; column < bound.length; column++) {
            if (bound[column] >= 0) {
                groups[bound[column]] = NamedPattern.groupName(column);
            }
        }
    }

    @Override
    public @Nullable Flaw split(LogLine line) {
        try {
            return match(line);
        } catch (StackOverflowError e) {
            return matchOnDeepStack(line);
        }
    }

    private @Nullable Flaw match(LogLine line) {
        text.reset(line);
        try {
            if (!matcher.reset(text).find()) {
                return UNMATCHED;
            }
        } catch (Flaw pastBound) {
            return pastBound;
        }
        for (int field = 0; field < groups.length; field++) {
            // A group that did not take part starts at -1, as an absent field does.
            line.set(field, matcher.start(groups[field]), matcher.end(groups[field]));
        }
        return null;
    }

    private @Nullable Flaw matchOnDeepStack(LogLine line) {
        Executor deepThread = work -> {
            var thread = new Thread(null, work, "mullion-pattern", DEEP_STACK_BYTES);
            thread.setDaemon(true);
            thread.start();
        };
        return CompletableFuture.supplyAsync(() -> Optional.ofNullable(matchOrRefuse(line)), deepThread)
                .join()
                .orElse(null);
    }

    private @Nullable Flaw matchOrRefuse(LogLine line) {
        try {
            return match(line);
        } catch (StackOverflowError e) {
            return new Flaw(Flaw.Kind.SHAPE, "--pattern nests too many repeated groups for this line. Simplify it.");
        }
    }

    /** A line that throws a flaw once it has been read too often, or too far. */
    private static final class CountedText implements CharSequence {
        private final int farthest;
        private char[] chars = {};
        private int length;
        private int readsLeft;

        CountedText(int farthest) {
            this.farthest = farthest;
        }

        void reset(LogLine line) {
            chars = line.chars;
            length = line.length;
            readsLeft = (int) Math.min(MOST_READS, (long) READS_PER_CHARACTER * length);
        }

        @Override
        public char charAt(int index) {
            if (--readsLeft < 0) {
                throw TOO_SLOW;
            }
            if (index >= farthest) {
                throw TOO_DEEP;
            }
            return chars[index];
        }

        @Override
        public int length() {
            return length;
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new String(chars, start, end - start);
        }

        @Override
        public String toString() {
            return new String(chars, 0, length);
        }
    }
}
