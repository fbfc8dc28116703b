package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.BuiltInTypesTest.ByText;
import io.mullion.flink.Functions.Show;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Mullion 0.1.0 wrote {@code savepoints/1-top-flink-1} on Flink 1.20.5, and its twin on 2.3.0, after four steps of this
 * job. The operators that follow {@code top} had each stored one of its lists, by Kryo. Never write them again.
 */
@ExtendWith(Cluster.class)
class StoredTopListsTest {
    private static final class History extends RichMapFunction<List<Long>, String> {
        private final TypeInformation<List<Long>> type;
        private transient ListState<List<Long>> lists;

        History(TypeInformation<List<Long>> type) {
            this.type = type;
        }

        @Override
        public void open(OpenContext context) {
            lists = getRuntimeContext().getListState(new ListStateDescriptor<>("lists", type));
        }

        @Override
        public String map(List<Long> list) throws Exception {
            lists.add(list);
            return lists.get().toString();
        }
    }

    private static StreamExecutionEnvironment job(String backend, Script script) {
        var env = new StreamExecutionEnvironment(Cluster.config(backend, 1));
        DataStream<List<Long>> tops = Mullion.on(
                        script.keyed(env).map(Event::value, Types.LONG).keyBy(value -> "a", Types.STRING))
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .aggregate(Aggregates.<Long>top(2, new ByText()))
                .uid("top");
        var keyed = tops.keyBy(list -> "a", Types.STRING);
        var flinks = keyed.window(
                org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows.of(ofMillis(100)));
        var mullions = Mullion.on(keyed).window(TumblingEventTimeWindows.of(ofMillis(100)));
        var first = Aggregates.<List<Long>>all(Aggregates.first(list -> list), Aggregates.top(2, new ByText()));
        Results.gather(Map.of(
                "Flink's buffer", flinks.process(new Show<>()).uid("flinks-buffer"),
                "Flink's reduce", flinks.reduce((a, b) -> a).uid("flinks-reduce"),
                "buffer", mullions.process(new Show<>()).uid("buffer"),
                "built-in", mullions.aggregate(first, new Show<>()).uid("built-in"),
                "reduce", mullions.reduce((a, b) -> a).uid("reduce"),
                "state", keyed.map(new History(tops.getType())).uid("state")));
        return env;
    }

    private static Script script() {
        return new Script()
                .element("a", 1, 1)
                .element("a", 2, 2)
                .element("a", 11, 3)
                .watermark(9)
                .element("a", 12, 4)
                .watermark(19);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void listsThatKryoStoredResume(String backend, @TempDir Path folder) throws Exception {
        // Flink 2 has another version of Kryo.
        char flink = EnvironmentInformation.getVersion().charAt(0);
        String fixture = getClass()
                .getResource("/savepoints/1-top-flink-" + flink)
                .toURI()
                .toString();
        String migrated = Cluster.save(Cluster.start(job(backend, script().haltAt(6)), fixture), folder);
        Cluster.run(job(backend, script()), migrated);
        assertThat(Results.all())
                .containsExactly(
                        "Flink's buffer: a 0..100 [[2, 1], [4, 3]]",
                        "Flink's reduce: [2, 1]",
                        "buffer: a 0..100 [[2, 1], [4, 3]]",
                        "built-in: a 0..100 [[[2, 1], [[4, 3], [2, 1]]]]",
                        "reduce: [2, 1]",
                        "state: [[2, 1], [4, 3]]",
                        "state: [[2, 1]]");
    }
}
