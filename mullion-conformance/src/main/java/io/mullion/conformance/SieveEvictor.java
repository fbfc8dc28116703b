package io.mullion.conformance;

import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.windows.Window;
import java.util.Iterator;

/**
 * A user-written evictor that works on both sides of the function. Before it, multiples of a number go, though never
 * the last element. After it, elements that the watermark has passed go, and the first one if the clock is odd.
 */
final class SieveEvictor implements Evictor<Element, Window> {
    private final long modulus;

    SieveEvictor(long modulus) {
        this.modulus = modulus;
    }

    @Override
    public void evictBefore(
            Iterable<TimestampedValue<Element>> elements, int size, Window window, EvictorContext context) {
        Iterator<TimestampedValue<Element>> cursor = elements.iterator();
        for (int i = 0; i < size - 1; i++) {
            if (cursor.next().getValue().value() % modulus == 0) {
                cursor.remove();
            }
        }
    }

    @Override
    public void evictAfter(
            Iterable<TimestampedValue<Element>> elements, int size, Window window, EvictorContext context) {
        Iterator<TimestampedValue<Element>> cursor = elements.iterator();
        for (int i = 0; i < size; i++) {
            TimestampedValue<Element> element = cursor.next();
            boolean passed = element.hasTimestamp() && element.getTimestamp() <= context.getCurrentWatermark();
            if (passed || (i == 0 && context.getCurrentProcessingTime() % 2 != 0)) {
                cursor.remove();
            }
        }
    }
}
