package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.StepSignature;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps with state of one pipeline, stored or present. A step is known by its place in the order of definition. */
record StepGraph(List<StepSignature> steps) {
    int size() {
        return steps.size();
    }

    StepSignature get(int step) {
        return steps.get(step);
    }

    List<Integer> ofKind(StepSignature.Kind kind) {
        return IntStream.range(0, size())
                .filter(step -> get(step).kind() == kind)
                .boxed()
                .toList();
    }

    List<Integer> windows() {
        return ofKind(StepSignature.Kind.WINDOW);
    }

    List<String> inputNames() {
        return ofKind(StepSignature.Kind.INPUT).stream().map(this::inputName).toList();
    }

    String inputName(int input) {
        return Objects.requireNonNull(get(input).name());
    }

    /** Returns the inputs and windows whose elements reach a step, through unions and watermark steps. */
    List<StepSignature.Source> feeds(int step) {
        return get(step).sources().stream()
                .flatMap(source -> feedsThrough(source).stream())
                .toList();
    }

    List<StepSignature.Source> feedsThrough(StepSignature.Source source) {
        return isRelay(source.step()) ? feeds(source.step()) : List.of(source);
    }

    /** Tells whether a step is a union or a watermark step, which pass their elements on. */
    boolean isRelay(int step) {
        return get(step).kind() == StepSignature.Kind.UNION || get(step).kind() == StepSignature.Kind.WATERMARKS;
    }

    /** Tells whether two steps are of one kind, with as many sources. */
    boolean hasFormOf(int step, StepSignature other) {
        return get(step).kind() == other.kind()
                && get(step).sources().size() == other.sources().size();
    }

    /** Tells whether one step is another, or lies upstream of it. */
    boolean reaches(int from, int to) {
        return from == to || get(to).sources().stream().anyMatch(source -> reaches(from, source.step()));
    }

    /** Returns a window's name or else its uid, unless another window has that too. */
    Optional<String> uniqueName(int window) {
        return namesOf(window)
                .filter(name -> windows().stream()
                        .noneMatch(other -> other != window && namesOf(other).anyMatch(name::equals)))
                .findFirst();
    }

    /** Returns those of its name and its uid that a window has. */
    Stream<String> namesOf(int window) {
        return Stream.of(get(window).name(), get(window).uid()).filter(Objects::nonNull);
    }

    /** Returns what a window is called by its place, such as "window 2". */
    String numberedName(int window) {
        return "window " + (windows().indexOf(window) + 1);
    }

    /** Returns what a step is called in messages and reports. */
    String label(int step) {
        return get(step).isWindow() ? uniqueName(step).orElse(numberedName(step)) : inputName(step);
    }
}
