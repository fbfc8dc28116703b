package io.mullion.internal.plan;

import io.mullion.assigners.WindowAssigner;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.KeySelector;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.internal.codec.Declarations;
import io.mullion.process.ProcessWindowFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Describes what the stored state of a definition depends on. Checkpoints hold these texts, so none may change. */
public final class WindowSettings {
    private static final String NONE = "none";

    /** What differs from run to run in the default text of an object, and in the name of a lambda. */
    private static final Pattern UNSTABLE =
            Pattern.compile("[\\w.$]*\\$\\$Lambda[\\w$/.]*(?:@\\p{XDigit}+)?|([A-Z][\\w$]*;?)@\\p{XDigit}{5,8}\\b");

    private WindowSettings() {}

    /** Returns the settings by name, and declares the types that the definition's functions show. */
    public static Map<String, String> of(
            Definition<?, ?, ?, ?, ?> definition, KeySelector<?, ?> keys, Declarations types) {
        Windowing<?, ?> windowing = definition.windowing();
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("assigner", text(windowing.assigner()));
        settings.put("trigger", text(windowing.trigger()));
        settings.put("evictor", windowing.evictor() == null ? NONE : text(windowing.evictor()));
        settings.put("allowed lateness", windowing.allowedLateness() + " ms");
        settings.put("rule for quiet keys", windowing.policy().toString());
        settings.put("key type", types.declare(keys, KeySelector.class, 1));

        types.declare(windowing.assigner(), WindowAssigner.class, 1);

        String elements = types.declare(keys, KeySelector.class, 0);
        boolean keepsElements = true;
        if (definition.reduction() instanceof Reduction.Aggregate<?, ?, ?> aggregate) {
            settings.put("function", "aggregate");
            settings.put("accumulator", accumulator(aggregate.function(), types));
            types.declare(aggregate.function(), AggregateFunction.class, 0);
            keepsElements = windowing.evictor() != null;
        } else if (definition.reduction() instanceof Reduction.Reduce<?> reduce) {
            settings.put("function", "reduce");
            types.declare(reduce.function(), ReduceFunction.class, 0);
        } else {
            settings.put("function", "process");
            types.declare(Objects.requireNonNull(definition.function()), ProcessWindowFunction.class, 0);
        }
        if (keepsElements) {
            boolean ownCodec = windowing.elementType().codec() != null;
            settings.put("element codec", ownCodec ? "the stream's own" : NONE);
            settings.put("element type", ownCodec ? Declarations.UNKNOWN : elements);
        }
        return settings;
    }

    /** Returns each way in which a definition's own settings, or its function, do not fit what was stored by a strategy. */
    public static List<String> differences(
            Map<String, String> stored,
            Strategy strategy,
            Map<String, String> own,
            Definition<?, ?, ?, ?, ?> definition) {
        List<String> differences = new ArrayList<>();
        stored.forEach((name, then) -> {
            String now = own.getOrDefault(name, Declarations.UNKNOWN);
            if (!then.equals(now) && !then.equals(Declarations.UNKNOWN) && !now.equals(Declarations.UNKNOWN)) {
                differences.add("its " + name + " is " + then + ", but this definition's is " + now);
            }
        });
        String obstacle = Planner.whyNot(strategy, definition);
        if (obstacle != null && differences.isEmpty()) {
            differences.add("it holds shared partial results, but now " + obstacle);
        }
        return differences;
    }

    private static String accumulator(Object function, Declarations types) {
        if (function instanceof BuiltIn builtIn) {
            List<String> parts = new ArrayList<>();
            builtIn.parts().forEach(part -> parts.add(accumulator(part, types)));
            return builtIn.kind() + "(" + String.join(", ", parts) + ")";
        }
        return types.declare(
                function, function instanceof AggregateFunction ? AggregateFunction.class : Accessor.class, 1);
    }

    /** A part without its own {@code toString} is known by its class, unless that has only a number for a name. */
    private static String text(Object part) {
        String text = UNSTABLE.matcher(part.toString()).replaceAll("$1");
        return part.getClass().isAnonymousClass() && text.equals(part.getClass().getName()) ? "anonymous" : text;
    }
}
