package io.mullion.time;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A generator that wraps another.
 *
 * <p>Invariant: wrappers nest by rank, the highest outermost, in whatever order a strategy names them. So those that
 * listen for silence hear every element, also one that {@link MaxJump} keeps from the generator inside it.
 */
abstract class WrappingGenerator<T> implements WatermarkGenerator<T> {
    private final int rank;

    @SuppressWarnings("NullAway.Init") // Set by around, before any other call.
    WatermarkGenerator<T> inner;

    WrappingGenerator(int rank) {
        this.rank = rank;
    }

    /** Puts this wrapper in its place around or inside a generator, and returns the outermost. */
    final WatermarkGenerator<T> around(WatermarkGenerator<T> generator) {
        if (generator instanceof WrappingGenerator<T> outer && outer.rank > rank) {
            outer.inner = around(outer.inner);
            return outer;
        }
        inner = generator;
        return this;
    }

    /** Hears that the input has been silent for so long, and that event time is about to run on. */
    void onSilence(long silence, WatermarkOutput output) {
        if (inner instanceof WrappingGenerator<T> wrapper) {
            wrapper.onSilence(silence, output);
        }
    }

    /** Hears that event time is this far past the largest timestamp. */
    void onRunOn(long lead) {
        if (inner instanceof WrappingGenerator<T> wrapper) {
            wrapper.onRunOn(lead);
        }
    }

    /** The first byte must tell this kind of wrapper from the others. */
    abstract void writeOwn(DataOutput out) throws IOException;

    /** Returns false if another kind of wrapper wrote the first byte. */
    abstract boolean readOwn(int first, DataInput in) throws IOException;

    @Override
    public final void writeState(DataOutput out) throws IOException {
        writeOwn(out);
        BinaryIo.writeBytes(BinaryIo.bytesOf(inner::writeState), out);
    }

    @Override
    public final void readState(DataInput in) throws IOException {
        if (!readOwn(in.readByte(), in)) {
            throw new IOException(
                    "its watermark strategy differs from this job's in withIdleness, withIdleAdvance or"
                            + " withMaxJump. Restore it with the same options, or first restore it with none of them and take a checkpoint");
        }
        BinaryIo.readIfAny(BinaryIo.readBytes(in), inner::readState);
    }
}
