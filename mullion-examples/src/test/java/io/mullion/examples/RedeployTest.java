package io.mullion.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedeployTest {
    @Test
    void theSecondVersionKeepsTheLargestSales(@TempDir Path folder) {
        assertThat(Printed.by(none -> Redeploy.main(new String[] {folder.toString()})))
                .containsExactly(
                        "Started without a checkpoint.",
                        "Started from a checkpoint. Restored: largest. Started empty: takings. Discarded: per-minute.",
                        "Going on from sale 2",
                        "harbour took 500 since the upgrade",
                        "station took 900 since the upgrade",
                        "Purchase[shop=harbour, cents=1200, items=0]",
                        "Purchase[shop=station, cents=900, items=2]");
    }
}
