package io.mullion.conformance;

import java.util.Iterator;
import org.apache.flink.streaming.api.windowing.evictors.Evictor;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.TimestampedValue;

/** {@link SieveEvictor} with Flink's imports. */
final class FlinkSieveEvictor implements Evictor<Element, Window> {
    private final long modulus;

    FlinkSieveEvictor(long modulus) {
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
