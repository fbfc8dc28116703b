package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import io.mullion.functions.AggregateFunction;
import io.mullion.functions.TimestampedAggregateFunction;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a combinable function promises, as laws over a {@link SampleSplit}. Each law accumulates some elements in its own
 * way, and compares the result with that of one pass over the same elements.
 */
final class CombinableLaws<T, A> {
    private static final int SHOWN = 12;

    /** A broken law. The violation is not repeatable if the function has changed a sample. */
    record Violation(String text, @Nullable Throwable cause, boolean repeatable) {}

    /** Builds an accumulator from the parts of a split. */
    interface Accumulation {
        Object accumulate(SampleSplit split) throws Exception;
    }

    /** The accumulation must give the result of the elements. {@code code} shows it to the user, in terms of the parts a, b and c. */
    record Law(String broken, String code, Function<SampleSplit, List<Integer>> elements, Accumulation accumulation) {}

    private final AggregateFunction<? super T, A, ?> function;
    private final List<T> samples;
    private final List<String> fieldsAtFirst;
    private final List<String> textsAtFirst;
    private final Likeness<?> comparison;

    CombinableLaws(AggregateFunction<? super T, A, ?> function, List<T> samples, Likeness<?> comparison) {
        this.function = function;
        this.samples = samples;
        this.fieldsAtFirst = samples.stream().map(ValueText::ofFields).toList();
        this.textsAtFirst = samples.stream().map(ValueText::of).toList();
        this.comparison = comparison;
    }

    int samples() {
        return samples.size();
    }

    /** Returns the laws. Each law assumes that the earlier ones hold. */
    List<Law> all() {
        String differs = "merging differs from one pass";
        String shares = "a merge keeps a part of its right side";
        return List.of(
                new Law(
                        "the order of the elements matters",
                        "{all}",
                        split -> split.all().stream().sorted().toList(),
                        split -> pass(split.all())),
                new Law(differs, "merge({a}, {b})", split -> SampleSplit.join(split.a(), split.b()), this::merged),
                new Law(
                        differs,
                        "merge({a}, {b}), then adding {c}",
                        SampleSplit::all,
                        split -> add(split.c(), merged(split))),
                new Law(
                        differs,
                        "merge(merge({a}, {b}), {c})",
                        SampleSplit::all,
                        split -> function.merge(merged(split), pass(split.c()))),
                new Law(
                        differs,
                        "merge({a}, merge({b}, {c}))",
                        SampleSplit::all,
                        split -> function.merge(pass(split.a()), function.merge(pass(split.b()), pass(split.c())))),
                new Law(
                        "a merge changes its right side",
                        "b = {b}; merge({a}, b); adding {c} to b; b",
                        split -> SampleSplit.join(split.b(), split.c()),
                        split -> {
                            A b = pass(split.b());
                            function.merge(pass(split.a()), b);
                            return add(split.c(), b);
                        }),
                new Law(shares, "b = {b}; m = merge({a}, b); adding {c} to m; b", SampleSplit::b, split -> {
                    A b = pass(split.b());
                    add(split.c(), function.merge(pass(split.a()), b));
                    return b;
                }),
                new Law(shares, "b = {b}; merge(merge({a}, b), {c}); b", SampleSplit::b, split -> {
                    A b = pass(split.b());
                    function.merge(function.merge(pass(split.a()), b), pass(split.c()));
                    return b;
                }),
                new Law(
                        shares,
                        "b = {b}; m = merge({a}, b); adding {c} to b; m",
                        split -> SampleSplit.join(split.a(), split.b()),
                        split -> {
                            A b = pass(split.b());
                            A merged = function.merge(pass(split.a()), b);
                            add(split.c(), b);
                            return merged;
                        }));
    }

    private A merged(SampleSplit split) throws Exception {
        return function.merge(pass(split.a()), pass(split.b()));
    }

    private A pass(List<Integer> elements) throws Exception {
        return add(elements, function.createAccumulator());
    }

    private A add(List<Integer> elements, A accumulator) throws Exception {
        for (int index : elements) {
            accumulator = function instanceof TimestampedAggregateFunction<? super T, A, ?> timed
                    ? timed.add(samples.get(index), index, accumulator)
                    : function.add(samples.get(index), accumulator);
        }
        return accumulator;
    }

    @SuppressWarnings("unchecked") // Each accumulation gives an accumulator of the function.
    @Nullable
    Violation violationOf(Law law, SampleSplit split) {
        List<Integer> elements = law.elements.apply(split);
        if (elements.isEmpty()) {
            return null; // A function need have no result for no elements.
        }
        Object expected;
        Object actual;
        boolean inOnePass = true;
        try {
            expected = function.getResult(pass(elements));
            inOnePass = false;
            actual = function.getResult((A) law.accumulation.accumulate(split));
        } catch (Exception e) {
            String code = inOnePass ? show(elements) : code(law, split);
            return new Violation("it throws.\n\n  " + code + " throws " + e, e, true);
        }
        if (comparison.areSameResults(expected, actual)) {
            return null;
        }
        Violation change = findChangedSample(split);
        return change != null
                ? change
                : new Violation(
                        law.broken + ".\n\n  " + show(elements) + " gives " + ValueText.of(expected) + "\n  "
                                + code(law, split) + " gives " + ValueText.of(actual) + hint(expected, actual),
                        null,
                        true);
    }

    /** Looks for an element of a split that is no longer as it was. */
    @Nullable
    Violation findChangedSample(SampleSplit split) {
        for (int index : split.all()) {
            if (!fieldsAtFirst.get(index).equals(ValueText.ofFields(samples.get(index)))) {
                String change = textsAtFirst.get(index) + " became " + ValueText.of(samples.get(index));
                return new Violation("it changes an element, which windows share.\n\n  " + change, null, false);
            }
        }
        return null;
    }

    private static String hint(@Nullable Object expected, @Nullable Object actual) {
        if (expected != null && actual != null && ValueText.of(expected).equals(ValueText.of(actual))) {
            return "\n\n" + Likeness.explainSameText(expected, actual);
        }
        var rounding = new Likeness<>();
        rounding.within(1e-6);
        return rounding.areSame(expected, actual) ? "\n\nIf this is only rounding, allow for it with within()." : "";
    }

    private String code(Law law, SampleSplit split) {
        Map<String, List<Integer>> parts = Map.of("a", split.a(), "b", split.b(), "c", split.c(), "all", split.all());
        return Pattern.compile("\\{(\\w+)}")
                .matcher(law.code)
                .replaceAll(name -> Matcher.quoteReplacement(show(requireNonNull(parts.get(name.group(1))))));
    }

    private String show(List<Integer> elements) {
        String more = elements.size() > SHOWN ? ", and " + (elements.size() - SHOWN) + " more]" : "]";
        return elements.stream().limit(SHOWN).map(textsAtFirst::get).collect(Collectors.joining(", ", "[", more));
    }
}
