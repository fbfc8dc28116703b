package io.mullion.cli.run;

import io.mullion.Job;
import io.mullion.Metric;
import io.mullion.cli.spec.Durations;
import io.mullion.cli.spec.RunSpec;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * The rows that came after some of their overlapping windows had closed, and are only in the others.
 *
 * @param by how much longer the watermark had to wait for the latest of them
 */
public record PartlyLateRows(long count, Duration by) {
    static final PartlyLateRows NONE = new PartlyLateRows(0, Duration.ZERO);

    static PartlyLateRows of(Job job) {
        Map<String, Metric> metrics = job.metrics().stream().collect(Collectors.toMap(Metric::name, metric -> metric));
        ToDoubleFunction<String> read = name -> Objects.requireNonNull(metrics.get("mullion.elements." + name))
                .value()
                .getAsDouble();
        return new PartlyLateRows(
                (long) read.applyAsDouble("partly.late"),
                Duration.ofMillis(Math.round(1000 * read.applyAsDouble("partly.late.by.seconds"))));
    }

    /** Returns the flag that would have kept them, in whole seconds where it is longer than one. */
    public String cure(RunSpec spec) {
        long millis = by.plus(
                        spec.watermarks() == null
                                ? Duration.ZERO
                                : spec.watermarks().outOfOrder())
                .toMillis();
        return "--out-of-order "
                + Durations.spell(Duration.ofMillis(millis <= 1000 ? millis : (millis + 999) / 1000 * 1000));
    }
}
