package io.mullion.flink.internal;

import io.mullion.functions.AggregateFunction;
import io.mullion.internal.checkpoint.StoredSetting;
import io.mullion.internal.codec.Declarations;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.plan.WindowSettings;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.util.BinaryIo;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What one subtask stores that belongs to no key: the window's identity, definition, strategy and times, and the
 * snapshots of its serializers. It is union state, so after a restore each subtask reads the metadata of all.
 */
final class SubtaskMetadata {
    private static final int VERSION = 2;

    final Progress progress = new Progress();
    final KeyGroupWatermarks watermarks;
    private final WindowIdentity identity;
    private final WindowSettings settings;
    private final VersionedSerializers serializers;
    private final VersionedSerializers.Versioned<?> folded;
    private Strategy strategy;

    /** {@code folded} is the codec of the accumulators, or of the elements if the windows keep no accumulators. */
    SubtaskMetadata(
            WindowIdentity identity,
            Definition<?, ?, ?, ?, ?> definition,
            KeyGroupWatermarks watermarks,
            VersionedSerializers serializers,
            VersionedSerializers.Versioned<?> folded) {
        this.identity = identity;
        this.watermarks = watermarks;
        this.serializers = serializers;
        this.folded = folded;
        this.strategy = OperatorSpec.plan(definition).strategy();
        // Types are compared by Flink's rules, which let them evolve. Those cannot tell whose accumulator it is.
        this.settings = new WindowSettings(
                definition,
                element -> element,
                (function, kind, argument) -> kind == AggregateFunction.class ? "a user's" : Declarations.UNKNOWN);
    }

    /** Returns the strategy of the restored state, or else the planner's. */
    Strategy strategy() {
        return strategy;
    }

    byte[] write() throws IOException {
        return BinaryIo.bytesOf(out -> {
            out.writeInt(VERSION);
            List<String> ids = identity.uniqueIds();
            out.writeInt(ids.size());
            for (String id : ids) {
                BinaryIo.writeText(id, out);
            }
            StoredSetting.writeAll(settings.toStored(), out);
            BinaryIo.writeText(strategy.name(), out);
            out.writeInt(serializers.snapshots().size());
            for (Map.Entry<Integer, byte[]> snapshot : serializers.snapshots().entrySet()) {
                out.writeInt(snapshot.getKey());
                BinaryIo.writeBytes(snapshot.getValue(), out);
            }
            out.writeInt(folded.id);
            watermarks.write(out);
            progress.write(out);
        });
    }

    void read(byte[] metadata) throws IOException {
        DataInput in = new DataInputStream(new ByteArrayInputStream(metadata));
        int version = in.readInt();
        if (version < 1 || version > VERSION) {
            throw new IOException("The savepoint's windows have format version " + version
                    + ", and this Mullion knows 1 to " + VERSION + ". Use the release that wrote it, or a later one.");
        }
        List<String> ids = new ArrayList<>();
        for (int left = version == 1 ? 0 : in.readInt(); left > 0; left--) {
            ids.add(BinaryIo.readText(in));
        }
        identity.check(ids);
        Map<String, StoredSetting> stored =
                version == 1 ? StoredSetting.ofVersion1(BinaryIo.readTexts(in)) : StoredSetting.readAll(in);
        strategy = Strategy.valueOf(BinaryIo.readText(in));
        List<String> differences = new ArrayList<>(settings.differences(stored, strategy, UnaryOperator.identity()));
        for (int left = in.readInt(); left > 0; left--) {
            serializers.snapshots().put(in.readInt(), BinaryIo.readBytes(in));
        }
        if (!folded.canMigrate(in.readInt()) && differences.isEmpty()) {
            differences.add("Flink cannot migrate its accumulators or elements to their present type");
        }
        if (!differences.isEmpty()) {
            throw IncompatibleStateException.changedDefinition(differences);
        }
        long latest = progress.clock;
        Progress theirs = watermarks.read(in) ? progress : new Progress();
        theirs.read(in, version);
        progress.clock = Math.max(latest, theirs.clock);
    }
}
