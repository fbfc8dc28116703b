package io.mullion.flink;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Savepoints of Flink's own window operator, given to Mullion's under the same uid. */
@Tag("slow")
@ExtendWith(Cluster.class)
class FlinksSavepointTest {
    @ParameterizedTest
    @CsvSource({"hashmap, CANONICAL, 1", "hashmap, NATIVE, 2", "rocksdb, CANONICAL, 2", "rocksdb, NATIVE, 1"})
    void theInnermostCauseSaysWhatToDo(
            String backend, SavepointFormatType format, int parallelism, @TempDir Path folder) throws Exception {
        for (FlinksWindows.Kind kind : FlinksWindows.Kind.values()) {
            var before = new StreamExecutionEnvironment(Cluster.config(backend, 1));
            var input = new Script().element("a", 1, 1).haltAt(1).keyed(before);
            Results.gather(Map.of("windows", FlinksWindows.of(kind, input).uid("windows")));
            String savepoint = Cluster.save(Cluster.start(before, null), folder, format);

            var after = new StreamExecutionEnvironment(Cluster.config(backend, parallelism));
            var rest = new Script().element("a", 1, 1).keyed(after);
            Results.gather(Map.of("windows", MullionsWindows.of(kind, rest, 1).uid("windows")));
            assertThatThrownBy(() -> Cluster.run(after, savepoint), "%s", kind)
                    .rootCause()
                    .hasMessageContainingAll("Flink's own operator", "new uid", "--allowNonRestoredState");
        }
    }
}
