package io.mullion.functions;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An element of either stream of a co-group or a join, as its assigner, trigger and evictor see it.
 *
 * @param <T1> the type of the first stream's elements
 * @param <T2> the type of the second stream's elements
 */
public final class TaggedUnion<T1, T2> {
    private final @Nullable T1 one;
    private final @Nullable T2 two;

    private TaggedUnion(@Nullable T1 one, @Nullable T2 two) {
        this.one = one;
        this.two = two;
    }

    /** Tags an element of the first stream. */
    public static <T1, T2> TaggedUnion<T1, T2> one(T1 one) {
        return new TaggedUnion<>(Objects.requireNonNull(one, "one"), null);
    }

    /** Tags an element of the second stream. */
    public static <T1, T2> TaggedUnion<T1, T2> two(T2 two) {
        return new TaggedUnion<>(null, Objects.requireNonNull(two, "two"));
    }

    /** Tells whether the element is of the first stream. */
    public boolean isOne() {
        return one != null;
    }

    /** Tells whether the element is of the second stream. */
    public boolean isTwo() {
        return two != null;
    }

    /** Returns the element if it is of the first stream, or else null. */
    public @Nullable T1 getOne() {
        return one;
    }

    /** Returns the element if it is of the second stream, or else null. */
    public @Nullable T2 getTwo() {
        return two;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaggedUnion<?, ?> that
                && Objects.equals(one, that.one)
                && Objects.equals(two, that.two);
    }

    @Override
    public int hashCode() {
        return Objects.hash(one, two);
    }
}
