package io.mullion.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A workload in its full or short form and in one variant, named like {@code slide-60-short+strings}. */
record Case(Workload workload, boolean isShort, Variant variant) {
    enum Variant {
        PLAIN,
        /** The sum is a combinable function that a user wrote. */
        USER,
        /** The keys are strings. */
        STRINGS,
        /** The JVM has first run all the other kinds of window. */
        MIXED,
        /** Each event has its own {@code push}, where the others give a thousand to {@code pushAll}. */
        SINGLE,
        /** A filter and a map lie between the input and the window. */
        MAPPED,
        /** A count and a maximum are kept beside the sum. */
        WORDS,
        /** A user wrote the trigger, so Mullion runs its general algorithm. */
        TRIGGER,
        /** The trigger is a {@code WindowEndTrigger} without early firings. */
        END,
        /** It also fires early, every 10 s of event time. */
        EARLY
    }

    // Flink lacks their trigger, so these two are held against Mullion's default one.
    static final Case SLIDE_END = new Case(Workload.SLIDE_60, false, Variant.END);
    static final Case SLIDE_EARLY = new Case(Workload.SLIDE_60, false, Variant.EARLY);

    static Case of(Workload workload) {
        return new Case(workload, false, Variant.PLAIN);
    }

    static List<Case> all() {
        List<Case> cases = new ArrayList<>();
        for (Workload workload : Workload.values()) {
            cases.add(of(workload));
        }
        for (Variant variant : List.of(Variant.USER, Variant.STRINGS, Variant.MIXED)) {
            for (Workload sum :
                    List.of(Workload.TUMBLE, Workload.TUMBLE_WIDE, Workload.SLIDE_60, Workload.COUNT_SLIDE)) {
                cases.add(new Case(sum, false, variant));
            }
        }
        for (Workload workload : Workload.values()) {
            cases.add(new Case(workload, false, Variant.SINGLE));
        }
        for (Variant variant : List.of(Variant.MAPPED, Variant.WORDS)) {
            cases.add(new Case(Workload.TUMBLE, false, variant));
            cases.add(new Case(Workload.TUMBLE_WIDE, false, variant));
        }
        cases.add(new Case(Workload.TUMBLE, false, Variant.TRIGGER));
        return cases;
    }

    static Optional<Case> named(String name) {
        return Stream.concat(all().stream(), Stream.of(SLIDE_END, SLIDE_EARLY))
                .flatMap(full -> Stream.of(full, full.shortForm()))
                .filter(candidate -> candidate.toString().equals(name))
                .findFirst();
    }

    boolean hasPeer() {
        return variant != Variant.END && variant != Variant.EARLY;
    }

    Case shortForm() {
        return new Case(workload, workload.shortEvents() < workload.events, variant);
    }

    /**
     * Returns the case that Flink is timed on. Flink runs the plain workload in place of each variant that concerns
     * only Mullion.
     */
    Case forFlink() {
        boolean same = variant != Variant.STRINGS && variant != Variant.MIXED;
        return new Case(workload, isShort, same ? Variant.PLAIN : variant).shortForm();
    }

    int events() {
        return isShort ? workload.shortEvents() : workload.events;
    }

    int lead() {
        return isShort ? workload.shortLead() : workload.lead;
    }

    @Override
    public String toString() {
        return workload
                + (isShort ? "-short" : "")
                + (variant == Variant.PLAIN ? "" : "+" + variant.name().toLowerCase(Locale.ROOT));
    }
}
