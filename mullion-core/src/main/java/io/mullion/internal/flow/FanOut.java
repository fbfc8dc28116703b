package io.mullion.internal.flow;

import java.util.List;

/** Gives a stream to each of any number of readers, in order. */
record FanOut<T>(List<Receiver<? super T>> readers) implements Receiver<T> {
    @Override
    public void element(T element, long timestamp) throws Exception {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).element(element, timestamp);
        }
    }

    @Override
    public void watermark(long watermark) throws Exception {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).watermark(watermark);
        }
    }

    @Override
    public void idle(boolean idle) throws Exception {
        for (Receiver<? super T> reader : readers) {
            reader.idle(idle);
        }
    }
}
