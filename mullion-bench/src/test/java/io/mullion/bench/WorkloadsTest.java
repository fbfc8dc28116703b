package io.mullion.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.rocksdb.RocksDbBackend;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmark's own code gives Flink's answers. Nothing here looks at a time. */
@Tag("slow")
class WorkloadsTest {
    private static String outcome(MeasuredEngine engine, Case of, int events) throws Exception {
        Checksum out = new Checksum();
        MeasuredEngine.Operator operator = engine.open(of, out);
        new EventFeed(of, events).play(operator, 0, events);
        operator.finish();
        return out.toString();
    }

    @Test
    void fullFormsGiveFlinksRecordedOutcomes() throws Exception {
        for (Workload workload : Workload.values()) {
            if (workload.events < 5_000_000) {
                assertThat(outcome(new MullionEngine(), Case.of(workload), workload.events))
                        .as("%s", workload)
                        .isEqualTo(workload.outcome);
            }
        }
    }

    @Test
    void theStartOfEveryWorkloadIsTheSameOnDisk(@TempDir Path folder) throws Exception {
        for (Workload workload : Workload.values()) {
            Case of = Case.of(workload);
            assertThat(outcome(MullionEngine.on(RocksDbBackend.at(folder, 100_000)), of, 3_000))
                    .as("%s", of)
                    .isEqualTo(outcome(new MullionEngine(), of, 3_000));
        }
    }

    @Test
    void theStartOfSlideEarlyAgreesWithTheGeneralAlgorithm() throws Exception {
        int events = Workload.SLIDE_60.shortEvents();
        String usual = outcome(new MullionEngine(), Case.of(Workload.SLIDE_60), events);
        assertThat(outcome(new MullionEngine(), Case.SLIDE_END, events)).isEqualTo(usual);
        assertThat(outcome(new MullionEngine(), Case.SLIDE_EARLY, events))
                .isEqualTo(outcome(MullionEngine.general(), Case.SLIDE_EARLY, events))
                .isNotEqualTo(usual);
    }

    @Test
    void theStartOfEveryCaseAgreesWithFlink() throws Exception {
        for (Case of : Case.all()) {
            int events = of.workload() == Workload.SLIDE_1440 ? 1_000 : 12_000;
            assertThat(outcome(new MullionEngine(), of, events))
                    .as("%s", of)
                    .isEqualTo(outcome(new FlinkEngine(), of.forFlink(), events))
                    .doesNotStartWith("results=0 ");
        }
    }
}
