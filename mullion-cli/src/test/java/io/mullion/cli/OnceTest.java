package io.mullion.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnceTest {
    private static final String COUNT = " " + Shorthand.COLUMNS + " --window tumbling:10s --agg count";

    private final Workspace here;

    OnceTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @Test
    void itNeedsCheckpointsAndAWayToFire() {
        String topic = "kafka://localhost:9092/clicks --once" + COUNT;
        here.run(topic + " --out-of-order 0s").failsWith(2, "--once", "--checkpoint-dir");
        here.run(topic + Workspace.CHECKPOINTS).failsWith(2, "--once", "--out-of-order", "--processing-time");
        here.run(topic + " --until-end").failsWith(2, "--once", "--until-end");
    }
}
