package io.mullion.internal.codec;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.functions.TaggedUnion;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;

/**
 * Stores an element of a co-group as its side and then as that stream would. A stream may have no codec of its own, so
 * {@link Codecs} complete this one before they hand it out.
 *
 * @param <T1> the type of the first stream's elements
 * @param <T2> the type of the second stream's elements
 */
public final class TaggedCodec<T1, T2> implements Codec<TaggedUnion<T1, T2>> {
    private final StoredType<T1> first;
    private final StoredType<T2> second;

    /** Takes what is known of the two streams. */
    public TaggedCodec(StoredType<T1> first, StoredType<T2> second) {
        this.first = first;
        this.second = second;
    }

    /** Returns this with a codec for each side. */
    public TaggedCodec<T1, T2> completedBy(Codecs codecs) {
        return new TaggedCodec<>(StoredType.of(codecs.codec(first)), StoredType.of(codecs.codec(second)));
    }

    @Override
    public void write(TaggedUnion<T1, T2> element, DataOutput out) throws IOException {
        T1 one = element.getOne();
        out.writeBoolean(one != null);
        if (one != null) {
            codecOf(first).write(one, out);
        } else {
            codecOf(second).write(Objects.requireNonNull(element.getTwo()), out);
        }
    }

    @Override
    public TaggedUnion<T1, T2> read(DataInput in) throws IOException {
        return in.readBoolean()
                ? TaggedUnion.one(codecOf(first).read(in))
                : TaggedUnion.two(codecOf(second).read(in));
    }

    /** Copies an element as its own stream would, which needs no complete codec. */
    @SuppressWarnings("unchecked") // The element is of the type that this is the codec of.
    TaggedUnion<T1, T2> copyWith(Copier copier, Object element) {
        TaggedUnion<T1, T2> tagged = (TaggedUnion<T1, T2>) element;
        T1 one = tagged.getOne();
        return one != null
                ? TaggedUnion.one(copier.copy(one, first))
                : TaggedUnion.two(copier.copy(Objects.requireNonNull(tagged.getTwo()), second));
    }

    private static <V> Codec<V> codecOf(StoredType<V> side) {
        return Objects.requireNonNull(side.codec());
    }
}
