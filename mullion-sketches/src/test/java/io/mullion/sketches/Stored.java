package io.mullion.sketches;

import io.mullion.internal.util.BinaryIo;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;

/** Takes accumulators through their bytes. */
final class Stored {
    private Stored() {}

    static DataInputStream input(byte[] bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes));
    }

    static DistinctCount reread(DistinctCount count) throws IOException {
        return DistinctCount.read(input(BinaryIo.bytesOf(count::write)));
    }

    static Quantiles reread(Quantiles numbers) throws IOException {
        return Quantiles.read(input(BinaryIo.bytesOf(numbers::write)));
    }
}
