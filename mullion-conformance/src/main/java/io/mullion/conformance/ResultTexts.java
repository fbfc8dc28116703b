package io.mullion.conformance;

import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Writes results as the texts that scenarios compare. */
final class ResultTexts {
    private ResultTexts() {}

    /** The text for what a window function is given: all elements, or the one result of a reduce or aggregate. */
    static String ofContents(FunctionSpec function, Iterable<?> contents) {
        if (!function.buffersElements()) {
            return of(contents.iterator().next());
        }
        return ofList(
                StreamSupport.stream(contents.spliterator(), false).mapToLong(element -> ((Element) element).value()),
                function.sorted());
    }

    static String of(@Nullable Object result) {
        if (result instanceof Element element) {
            return Long.toString(element.value());
        }
        if (result instanceof long[] sumAndCount) {
            return sumAndCount[0] + "/" + sumAndCount[1];
        }
        return String.valueOf(result);
    }

    static String ofList(LongStream values, boolean sorted) {
        return Arrays.toString((sorted ? values.sorted() : values).toArray());
    }
}
