package io.mullion.cli.watch;

import io.mullion.Job;
import io.mullion.Metric;
import io.mullion.cli.run.Watcher;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Serves the job's metrics for as long as the run lasts. */
public final class Prometheus implements Watcher {
    private final InetSocketAddress address;
    private final PrintStream err;
    private @Nullable HTTPServer server;

    public Prometheus(InetSocketAddress address, PrintStream err) {
        this.address = address;
        this.err = err;
    }

    @Override
    public void started(Job job) {
        var registry = new PrometheusRegistry();
        for (Metric metric : job.metrics()) {
            registry.register((Collector) () -> snapshot(metric));
        }
        String host = address.getHostString();
        try {
            server = HTTPServer.builder()
                    .inetAddress(InetAddress.getByName(host))
                    .port(address.getPort())
                    .registry(registry)
                    .buildAndStart();
        } catch (IOException e) {
            throw new DataException(
                    "Cannot serve metrics on port " + address.getPort() + " of " + host + ": " + Text.reason(e)
                            + ". Choose another --metrics-port, or an address of this machine as --metrics-host.",
                    e);
        }
        err.println("Serving metrics at http://" + Text.escape(host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getPort() + "/metrics");
    }

    private static MetricSnapshot snapshot(Metric metric) {
        String name = metric.name().replace('.', '_');
        double value = metric.value().getAsDouble();
        if (metric.isCounter()) {
            return CounterSnapshot.builder()
                    .name(name)
                    .help(metric.description())
                    .dataPoint(CounterDataPointSnapshot.builder().value(value).build())
                    .build();
        }
        return GaugeSnapshot.builder()
                .name(name)
                .help(metric.description())
                .dataPoint(GaugeDataPointSnapshot.builder().value(value).build())
                .build();
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
        }
    }
}
