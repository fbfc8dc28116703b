package io.mullion.conformance;

import io.mullion.JobOptions;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Chooses the host of each job that plays a scenario. */
interface HostChoice {
    /**
     * Returns the options of one job.
     *
     * @param restores how many restores have come before it
     * @param folder creates a folder that goes with the scenario
     */
    JobOptions options(int restores, Supplier<Path> folder);

    /** Tells whether {@code restore} steps are played. Skipping one changes no answer. */
    default boolean restores() {
        return true;
    }
}
