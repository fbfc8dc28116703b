package io.mullion.examples;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.mullion.Metric;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Binds a job's metrics to Micrometer: {@code new MicrometerMetrics("clicks", job.metrics()).bindTo(registry)}. */
public final class MicrometerMetrics implements MeterBinder {
    private final String job;
    private final List<Metric> metrics;

    /** Tags each metric with the job's name. */
    public MicrometerMetrics(String job, List<Metric> metrics) {
        this.job = job;
        this.metrics = metrics;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (Metric metric : metrics) {
            // Micrometer holds a meter's object weakly and its function strongly, so the metric goes in the function.
            ToDoubleFunction<MeterRegistry> read = unused -> metric.value().getAsDouble();
            if (metric.isCounter()) {
                FunctionCounter.builder(metric.name(), registry, read)
                        .description(metric.description())
                        .tag("job", job)
                        .register(registry);
            } else {
                Gauge.builder(metric.name(), registry, read)
                        .description(metric.description())
                        .tag("job", job)
                        .register(registry);
            }
        }
    }
}
