package io.mullion.internal.flow;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.DurableHost;
import io.mullion.internal.checkpoint.HostFormat;
import io.mullion.internal.checkpoint.KeyRecords;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;
import io.mullion.internal.util.BinaryIo;
import java.io.IOException;
import java.util.Objects;
import java.util.ServiceLoader;

/** Puts a host's keys into a checkpoint under the name of their format, and gets them into a host of any kind. */
final class HostFormats {
    private HostFormats() {}

    static void save(JobHost<?> host, CheckpointOutput out) throws IOException {
        DurableHost<?> durable = durable(host);
        BinaryIo.writeText(durable.format(), out.data());
        durable.save(out);
    }

    static <T> void restore(JobHost<T> host, HostSpec<T> spec, CheckpointInput in) throws IOException {
        DurableHost<T> durable = durable(host);
        String format = BinaryIo.readText(in.data());
        // A host finds keys by their bytes, and reads values only when they are due.
        // So if classes have changed, every key is read and written anew.
        if (format.equals(durable.format())
                && !Objects.requireNonNull(spec.codecs()).hasChangedClasses()) {
            durable.load(in);
        } else if (format.equals(KeyRecords.FORMAT)) {
            KeyRecords.readAll(in.data(), durable);
        } else {
            readerOf(format).transfer(in, spec, durable);
        }
        durable.endRestore();
    }

    private static HostFormat readerOf(String format) throws IOException {
        for (HostFormat reader : ServiceLoader.load(HostFormat.class)) {
            if (reader.name().equals(format)) {
                return reader;
            }
        }
        throw new IOException(
                "Its keys are in the format of " + format + ". Add mullion-" + format + " to the class path");
    }

    private static <T> DurableHost<T> durable(JobHost<T> host) throws IOException {
        if (host instanceof DurableHost<T> durable) {
            return durable;
        }
        throw new IOException("This state back end has no checkpoints. Use another");
    }
}
