package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class MetricsTest {
    private static final String FLAGS =
            "@in.csv " + Shorthand.COLUMNS + " --agg count --window tumbling:10s --out-of-order 0s";

    private Workspace here;

    @BeforeEach
    void begin(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), "k,t,v\n" + Shorthand.lines("a@1 b@12 a@2"));
    }

    private static String get(URI address) throws IOException {
        try (InputStream in = address.toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void theyAreServedOnLoopbackWhileTheRunLasts() throws Exception {
        try (var run = new Running(here, FLAGS + " --follow --metrics-port 0")) {
            run.awaitResult("a 0-10 1");
            URI address = URI.create(run.err().lines().findFirst().orElseThrow().replace("Serving metrics at ", ""));
            assertThat(address.getHost()).isEqualTo("127.0.0.1");
            run.await(() -> get(address).contains("mullion_elements_late_total 1.0"));
            assertThat(get(address).lines())
                    .contains(
                            "# TYPE mullion_elements_in_total counter",
                            "mullion_elements_in_total 3.0",
                            "mullion_results_out_total 1.0",
                            "mullion_keys_live 1.0",
                            "mullion_watermark_seconds 11.999",
                            "mullion_checkpoint_age_seconds NaN");
            run.stop();
        }
    }

    @Test
    void aPortThatCannotBeHadIsAnErrorBeforeAnyOutput() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            here.run(FLAGS + " --output @out --metrics-port " + taken.getLocalPort())
                    .failsWith(1, "Cannot serve metrics", "another --metrics-port");
        }
        assertThat(here.path("out")).doesNotExist();
        here.run(FLAGS + " --metrics-port 70000").failsWith(2, "not a port");
        here.run(FLAGS + " --metrics-host 127.0.0.1").failsWith(2, "Add --metrics-port");
    }
}
