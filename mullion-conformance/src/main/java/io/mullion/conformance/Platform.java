package io.mullion.conformance;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.conformance.rereading.RereadingBackend;
import io.mullion.rocksdb.RocksDbBackend;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The hosts that an embedded job can play a scenario on. */
enum Platform implements HostChoice {
    HEAP,
    REREADING,
    /** With a cache of one key, so that nearly everything goes through the database. */
    ROCKSDB;

    /** Returns the scenario with the answers that it gets here. */
    Scenario play(Scenario scenario, Variant variant, Consumer<Job> observer) {
        return Player.play(scenario, variant, this, observer);
    }

    @Override
    public JobOptions options(int restores, Supplier<Path> folder) {
        return switch (this) {
            case HEAP -> JobOptions.defaults();
            case REREADING -> JobOptions.defaults().withStateBackend(new RereadingBackend());
            case ROCKSDB -> JobOptions.defaults().withStateBackend(RocksDbBackend.at(folder.get(), 1));
        };
    }

    /** The rereading host has no checkpoints. */
    @Override
    public boolean restores() {
        return this != REREADING;
    }

    /** Plays a scenario in all its variants, and describes the first that does not give the scenario's answers. */
    Optional<String> check(Scenario scenario) {
        return Variant.allFor(scenario).stream()
                .flatMap(variant -> check(scenario, variant, job -> {}).stream())
                .findFirst();
    }

    Optional<String> check(Scenario scenario, Variant variant, Consumer<Job> observer) {
        return Comparison.firstDifference(scenario, () -> play(scenario, variant, observer))
                .map(what -> "on " + this + ", " + variant + "\n  " + what);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
