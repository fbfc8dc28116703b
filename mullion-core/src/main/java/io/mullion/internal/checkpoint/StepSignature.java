package io.mullion.internal.checkpoint;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint knows of one step of a pipeline that has state.
 *
 * @param kind the kind of step
 * @param uid a window's uid, if it has one
 * @param name an input's name, or the name that a window was given
 * @param sources the steps with state that feed it directly
 * @param settings what a window's state depends on
 * @param strategy the name of the strategy that a window runs on
 * @param fingerprint sums up which functions lead to a window's results. It changes with harmless edits too, so it
 *     serves only to notice that two windows have changed places
 */
public record StepSignature(
        Kind kind,
        @Nullable String uid,
        @Nullable String name,
        List<Source> sources,
        Map<String, StoredSetting> settings,
        String strategy,
        int fingerprint) {

    /** The kinds of step that have state. Their names are stored. */
    public enum Kind {
        INPUT,
        WATERMARKS,
        UNION,
        WINDOW
    }

    /**
     * A stream that leaves a step.
     *
     * @param step the step's place in the pipeline, from 0
     * @param sideOutput the id of a window's side output, or null for the main stream
     */
    public record Source(int step, @Nullable String sideOutput) {}

    /** Describes a step that is no window. */
    public static StepSignature of(Kind kind, @Nullable String name, List<Source> sources) {
        return new StepSignature(kind, null, name, sources, Map.of(), "", 0);
    }

    /** Tells whether it is a window. */
    public boolean isWindow() {
        return kind == Kind.WINDOW;
    }

    /** Returns this with the strategy that its window runs on. */
    public StepSignature withStrategy(String running) {
        return new StepSignature(kind, uid, name, sources, settings, running, fingerprint);
    }

    /** Returns a window's uid as people are shown it. */
    public String describeUid() {
        return uid == null ? "not set" : '"' + uid + '"';
    }

    void write(DataOutput out) throws IOException {
        BinaryIo.writeText(kind.name(), out);
        writeIfAny(uid, out);
        writeIfAny(name, out);
        out.writeInt(sources.size());
        for (Source source : sources) {
            out.writeInt(source.step);
            writeIfAny(source.sideOutput, out);
        }
        StoredSetting.writeAll(settings, out);
        BinaryIo.writeText(strategy, out);
        out.writeInt(fingerprint);
    }

    static StepSignature read(DataInput in) throws IOException {
        Kind kind = Kind.valueOf(BinaryIo.readText(in));
        String uid = readIfAny(in);
        String name = readIfAny(in);
        List<Source> sources = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            sources.add(new Source(in.readInt(), readIfAny(in)));
        }
        return new StepSignature(
                kind, uid, name, sources, StoredSetting.readAll(in), BinaryIo.readText(in), in.readInt());
    }

    private static void writeIfAny(@Nullable String text, DataOutput out) throws IOException {
        out.writeBoolean(text != null);
        if (text != null) {
            BinaryIo.writeText(text, out);
        }
    }

    private static @Nullable String readIfAny(DataInput in) throws IOException {
        return in.readBoolean() ? BinaryIo.readText(in) : null;
    }
}
