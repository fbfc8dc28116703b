package io.mullion.internal.seam;

import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Codecs;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a host needs to know of its window definition.
 *
 * @param index the definition's place among those of its job, from 0
 * @param windows how many definitions the job has
 * @param elementType what is known of the elements that go to logs
 * @param codecs the job's codecs, or null if it has neither checkpoints nor a host that asks for them
 * @param algorithm creates the definition's algorithm, given the host's source of new logs
 * @param <T> the type of the elements
 */
public record HostSpec<T>(
        int index,
        int windows,
        StoredType<T> elementType,
        @Nullable Codecs codecs,
        Function<Supplier<Log<T>>, Algorithm<T, ?>> algorithm) {}
