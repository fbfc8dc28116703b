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
 * What a combinable function promises, as laws over a {@link Split}. Each law reaches one set of elements in some way,
 * and holds the result against one pass over them.
 */
final class Laws<T, A> {
    private static final int SHOWN = 12;

    /** A broken law. It cannot be tried again once a sample has changed. */
    record Breach(String text, @Nullable Throwable cause, boolean repeatable) {}

    interface Way {
        Object accumulate(Split split) throws Exception;
    }

    /** The way must give the result of the elements. {@code code} shows it, in terms of a, b, c and all. */
    record Law(String broken, String code, Function<Split, List<Integer>> elements, Way way) {}

    private final AggregateFunction<? super T, A, ?> function;
    private final List<T> samples;
    private final List<String> fieldsAtFirst;
    private final List<String> textsAtFirst;
    private final Likeness<?> likeness;

    Laws(AggregateFunction<? super T, A, ?> function, List<T> samples, Likeness<?> likeness) {
        this.function = function;
        this.samples = samples;
        this.fieldsAtFirst = samples.stream().map(ValueText::ofFields).toList();
        this.textsAtFirst = samples.stream().map(ValueText::of).toList();
        this.likeness = likeness;
    }

    int samples() {
        return samples.size();
    }

    /** The laws, each of which takes those before it for granted. */
    List<Law> all() {
        String differs = "merging differs from one pass";
        String shares = "a merge keeps a part of its right side";
        return List.of(
                new Law(
                        "the order of the elements matters",
                        "{all}",
                        split -> split.all().stream().sorted().toList(),
                        split -> pass(split.all())),
                new Law(differs, "merge({a}, {b})", split -> Split.join(split.a(), split.b()), this::merged),
                new Law(
                        differs,
                        "merge({a}, {b}), then adding {c}",
                        Split::all,
                        split -> add(split.c(), merged(split))),
                new Law(
                        differs,
                        "merge(merge({a}, {b}), {c})",
                        Split::all,
                        split -> function.merge(merged(split), pass(split.c()))),
                new Law(
                        differs,
                        "merge({a}, merge({b}, {c}))",
                        Split::all,
                        split -> function.merge(pass(split.a()), function.merge(pass(split.b()), pass(split.c())))),
                new Law(
                        "a merge changes its right side",
                        "b = {b}; merge({a}, b); adding {c} to b; b",
                        split -> Split.join(split.b(), split.c()),
                        split -> {
                            A b = pass(split.b());
                            function.merge(pass(split.a()), b);
                            return add(split.c(), b);
                        }),
                new Law(shares, "b = {b}; m = merge({a}, b); adding {c} to m; b", Split::b, split -> {
                    A b = pass(split.b());
                    add(split.c(), function.merge(pass(split.a()), b));
                    return b;
                }),
                new Law(shares, "b = {b}; merge(merge({a}, b), {c}); b", Split::b, split -> {
                    A b = pass(split.b());
                    function.merge(function.merge(pass(split.a()), b), pass(split.c()));
                    return b;
                }),
                new Law(
                        shares,
                        "b = {b}; m = merge({a}, b); adding {c} to b; m",
                        split -> Split.join(split.a(), split.b()),
                        split -> {
                            A b = pass(split.b());
                            A merged = function.merge(pass(split.a()), b);
                            add(split.c(), b);
                            return merged;
                        }));
    }

    private A merged(Split split) throws Exception {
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

    @SuppressWarnings("unchecked") // Each way gives an accumulator of the function.
    @Nullable
    Breach breachOf(Law law, Split split) {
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
            actual = function.getResult((A) law.way.accumulate(split));
        } catch (Exception e) {
            String code = inOnePass ? show(elements) : code(law, split);
            return new Breach("it throws.\n\n  " + code + " throws " + e, e, true);
        }
        if (likeness.ofResults(expected, actual)) {
            return null;
        }
        Breach change = changeOf(split);
        return change != null
                ? change
                : new Breach(
                        law.broken + ".\n\n  " + show(elements) + " gives " + ValueText.of(expected) + "\n  "
                                + code(law, split) + " gives " + ValueText.of(actual) + hint(expected, actual),
                        null,
                        true);
    }

    /** Looks for an element of a split that is no longer as it was. */
    @Nullable
    Breach changeOf(Split split) {
        for (int index : split.all()) {
            if (!fieldsAtFirst.get(index).equals(ValueText.ofFields(samples.get(index)))) {
                String change = textsAtFirst.get(index) + " became " + ValueText.of(samples.get(index));
                return new Breach("it changes an element, which windows share.\n\n  " + change, null, false);
            }
        }
        return null;
    }

    private static String hint(@Nullable Object expected, @Nullable Object actual) {
        if (expected != null && actual != null && ValueText.of(expected).equals(ValueText.of(actual))) {
            return "\n\n" + Likeness.lookalikes(expected, actual);
        }
        var rounding = new Likeness<>();
        rounding.within(1e-6);
        return rounding.of(expected, actual) ? "\n\nIf this is only rounding, allow for it with within()." : "";
    }

    private String code(Law law, Split split) {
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
