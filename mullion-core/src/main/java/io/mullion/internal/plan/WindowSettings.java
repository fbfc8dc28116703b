package io.mullion.internal.plan;

import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.StoredId;
import io.mullion.evictors.Evictor;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.KeySelector;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.internal.checkpoint.StoredSetting;
import io.mullion.internal.codec.Declarations;
import io.mullion.internal.util.StableText;
import io.mullion.process.ProcessWindowFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** What the stored state of a window definition depends on. Checkpoints hold the names and the ids, so none may change. */
public final class WindowSettings {
    /** The setting "function" of a window over two streams. */
    public static final String CO_GROUP = "co-group";

    private static final String NONE = "none";

    private record Setting(StoredId id, String wording) {}

    private final Definition<?, ?, ?, ?, ?> definition;
    private final Declarations types;
    private final Map<String, Setting> settings = new LinkedHashMap<>();

    /** Gathers a definition's settings, and declares the types that its functions show. */
    public WindowSettings(Definition<?, ?, ?, ?, ?> definition, KeySelector<?, ?> keys, Declarations types) {
        this.definition = definition;
        this.types = types;
        Windowing<?, ?> windowing = definition.windowing();
        Evictor<?, ?> evictor = windowing.evictor();
        putPart("assigner", windowing.assigner().getStoredId(), windowing.assigner());
        putPart("trigger", windowing.trigger().getStoredId(), windowing.trigger());
        putPart(
                "evictor",
                evictor == null ? StoredId.of(NONE) : evictor.getStoredId(),
                evictor == null ? NONE : evictor);
        putPart(
                "allowed lateness",
                StoredId.of("mullion.lateness").with("millis", windowing.allowedLateness()),
                windowing.allowedLateness() + " ms");
        putPart("rule for quiet keys", windowing.policy().storedId(), windowing.policy());
        put("key type", types.declare(keys, KeySelector.class, 1));
        types.declare(windowing.assigner(), WindowAssigner.class, 1);
        String elements = types.declare(keys, KeySelector.class, 0);
        boolean keepsElements = true;
        if (windowing.assigner() instanceof TrailingAssigner) {
            // Only the elements are stored, so any function can go on from them.
            put("function", "trailing");
            declareElements(definition.reduction());
        } else if (definition.reduction() instanceof Reduction.Aggregate<?, ?, ?> aggregate) {
            put("function", "aggregate");
            settings.put("accumulator", accumulatorOf(aggregate.function()));
            types.declare(aggregate.function(), AggregateFunction.class, 0);
            keepsElements = evictor != null;
        } else if (definition.reduction() instanceof Reduction.Reduce<?> reduce) {
            put("function", "reduce");
            settings.put(
                    "reduce function",
                    reduce.function() instanceof BuiltIn ? accumulatorOf(reduce.function()) : plain("a user's"));
            types.declare(reduce.function(), ReduceFunction.class, 0);
        } else {
            put("function", "process");
            types.declare(Objects.requireNonNull(definition.function()), ProcessWindowFunction.class, 0);
        }
        if (keepsElements) {
            boolean ownCodec = windowing.elementType().codec() != null;
            put("element codec", ownCodec ? "the stream's own" : NONE);
            put("element type", ownCodec ? Declarations.UNKNOWN : elements);
        }
    }

    private void declareElements(Reduction<?, ?> reduction) {
        if (reduction instanceof Reduction.Aggregate<?, ?, ?> aggregate) {
            types.declare(aggregate.function(), AggregateFunction.class, 0);
        } else if (reduction instanceof Reduction.Reduce<?> reduce) {
            types.declare(reduce.function(), ReduceFunction.class, 0);
        }
    }

    /** Sets a setting whose id is a fixed word or the name of a class. */
    public void put(String name, String id) {
        settings.put(name, plain(id));
    }

    private void putPart(String name, StoredId id, Object part) {
        settings.put(name, new Setting(id, StableText.of(part)));
    }

    private static Setting plain(String id) {
        return new Setting(StoredId.of(id), id);
    }

    /** A user's aggregate is known by the class of its accumulator, and an accessor by that of its values. */
    private Setting accumulatorOf(Object function) {
        if (!(function instanceof BuiltIn builtIn)) {
            return plain(types.declare(
                    function, function instanceof AggregateFunction ? AggregateFunction.class : Accessor.class, 1));
        }
        StoredId id = builtIn.storedId();
        List<Setting> parts = builtIn.parts().stream().map(this::accumulatorOf).toList();
        StringJoiner wording =
                new StringJoiner(", ", id.name().substring(id.name().indexOf('.') + 1) + "(", ")");
        id.settings().forEach((name, value) -> wording.add(name + "=" + value));
        parts.forEach(part -> wording.add(part.wording));
        return new Setting(
                parts.isEmpty()
                        ? id
                        : id.with("parts", parts.stream().map(Setting::id).toList()),
                wording.toString());
    }

    /** Returns the settings by name, as they are stored. */
    public Map<String, StoredSetting> toStored() {
        Map<String, StoredSetting> stored = new LinkedHashMap<>();
        settings.forEach(
                (name, setting) -> stored.put(name, new StoredSetting(setting.id.toString(), setting.wording)));
        return stored;
    }

    /**
     * Returns each way in which these settings, or the function, do not fit what a strategy has stored.
     *
     * @param withPresentNames replaces the former names of classes in a text
     */
    public List<String> differences(
            Map<String, StoredSetting> stored, Strategy strategy, UnaryOperator<String> withPresentNames) {
        List<String> differences = new ArrayList<>();
        stored.forEach((name, then) -> {
            Setting now = settings.get(name);
            if (now != null && !fits(then, now, withPresentNames)) {
                differences.add("its " + name + " is " + then.wording() + ", but this definition's is " + now.wording
                        + (then.wording().equals(now.wording) ? " with the id " + now.id : ""));
            }
        });
        String obstacle = Planner.whyNot(strategy, definition);
        if (obstacle != null && differences.isEmpty()) {
            differences.add("it holds shared partial results, but now " + obstacle);
        }
        return differences;
    }

    private static boolean fits(StoredSetting then, Setting now, UnaryOperator<String> withPresentNames) {
        if (then.wording().equals(Declarations.UNKNOWN) || now.wording.equals(Declarations.UNKNOWN)) {
            return true;
        }
        String id = then.id();
        return id == null
                ? Version1Texts.standsFor(withPresentNames.apply(then.wording()), now.id, now.wording)
                : withPresentNames.apply(id).equals(now.id.toString())
                        // A part that was known by its wording may get an id of its own.
                        || (id.equals(then.wording()) && id.equals(now.wording));
    }
}
