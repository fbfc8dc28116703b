package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;

/**
 * Matches a user's regular expression against one text after another. Not thread-safe.
 *
 * <p>Java's matcher backtracks, and recurses for each turn of a repeated group. Both are bounded by what it reads of
 * the text, and never by the clock or the stack, so that a text gives the same outcome on every machine and thread.
 */
public final class BoundedMatcher {
    /** Enough to try a pattern from each place of a long line, and so little that a file takes linear time. */
    private static final int READS_PER_CHARACTER = 10_000;

    private static final int MOST_READS = 100_000_000;

    /** How far into a text a pattern may read if it repeats a group. */
    private static final int DEEPEST = 50_000;

    /** Room for some eighty calls for each of those characters. Only the part in use takes memory. */
    private static final long DEEP_STACK_BYTES = 512L << 20;

    private final CountedText text;
    private final Matcher matcher;

    public BoundedMatcher(NamedPattern pattern) {
        text = new CountedText(pattern.repeatsGroup() ? DEEPEST : Integer.MAX_VALUE);
        matcher = pattern.pattern().matcher("");
    }

    /**
     * Returns what some work makes of a matcher over the first characters. The work may be begun twice.
     *
     * @throws BadValueException if the pattern goes past a bound. Its message follows the pattern's name
     */
    public <T> T apply(char[] chars, int length, Function<Matcher, T> work) {
        try {
            return work.apply(matcher.reset(text.reset(chars, length)));
        } catch (StackOverflowError e) {
            return applyOnDeepStack(() -> work.apply(matcher.reset(text.reset(chars, length))));
        }
    }

    private static <T> T applyOnDeepStack(Supplier<T> work) {
        Executor deepThread = task -> {
            var thread = new Thread(null, task, "mullion-pattern", DEEP_STACK_BYTES);
            thread.setDaemon(true);
            thread.start();
        };
        try {
            return CompletableFuture.supplyAsync(work, deepThread).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof StackOverflowError) {
                throw new BadValueException("nests too many repeated groups for this text. Simplify the pattern");
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** A text that throws once it has been read too often, or too far. */
    private static final class CountedText implements CharSequence {
        private final int farthest;
        private char[] chars = {};
        private int length;
        private int readsLeft;

        CountedText(int farthest) {
            this.farthest = farthest;
        }

        CountedText reset(char[] others, int count) {
            chars = others;
            length = count;
            readsLeft = (int) Math.min(MOST_READS, (long) READS_PER_CHARACTER * length);
            return this;
        }

        @Override
        public char charAt(int index) {
            if (--readsLeft < 0 || index >= farthest) {
                throw pastBound();
            }
            return chars[index];
        }

        private BadValueException pastBound() {
            return new BadValueException(
                    readsLeft < 0
                            ? "takes too many steps on this text. Start the pattern with ^, and replace parts"
                                    + " like .* or (a+)+ with parts like \\S+ or [^\"]*"
                            : "repeats a group, so it can read at most " + Text.count(DEEPEST, "character")
                                    + ", and this text is longer. Repeat a character class, as in [ab]*, or make the"
                                    + " repetition possessive, as in (?:a|b)*+");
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
