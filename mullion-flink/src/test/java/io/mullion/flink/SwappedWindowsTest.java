package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Flink hands out the state of operators without uids by their places in the job. */
@ExtendWith(Cluster.class)
class SwappedWindowsTest {
    /** A window that sums its source's elements, each of which counts as its weight. A null name is none. */
    private record Sum(long weight, String name, String source) {
        Sum named(String other) {
            return new Sum(weight, other, source);
        }

        Sum reading(String other) {
            return new Sum(weight, name, other);
        }
    }

    private static final Sum CLICKS = new Sum(1, "clicks", "web");
    private static final Sum SALES = new Sum(100, "sales", "tills");

    @TempDir
    private Path folder;

    private boolean oneStream;
    private BiConsumer<Sum, SingleOutputStreamOperator<?>> ids = (sum, operator) -> {};

    private StreamExecutionEnvironment job(int haltAt, Sum... sums) {
        var env = new StreamExecutionEnvironment(Cluster.config("hashmap", 1));
        List<DataStream<Event>> inputs = new ArrayList<>();
        for (Sum sum : sums) {
            Script script = new Script().element("a", 1, 1).element("a", 2, 1).haltAt(haltAt);
            inputs.add(
                    oneStream && !inputs.isEmpty()
                            ? inputs.get(0)
                            : env.fromSource(
                                    script,
                                    WatermarkStrategy.noWatermarks(),
                                    oneStream ? "all" : sum.source,
                                    TypeInformation.of(Event.class)));
        }
        Map<String, DataStream<?>> results = new LinkedHashMap<>();
        for (Sum sum : sums) {
            long weight = sum.weight;
            var operator = Mullion.on(inputs.get(results.size()).keyBy(Event::key))
                    .window(TumblingEventTimeWindows.of(ofMillis(10)))
                    .aggregate(Aggregates.sumLong(event -> weight * event.value()));
            if (sum.name != null) {
                operator.name(sum.name);
            }
            ids.accept(sum, operator);
            results.put("by " + weight, operator);
        }
        Results.gather(results);
        return env;
    }

    /** Returns a savepoint in which each window has its first element. */
    private String save(String from, Sum... sums) throws Exception {
        var job = Cluster.start(job(1, sums), from);
        if (!oneStream) {
            Cluster.await(job, Script.HALTED::tryAcquire);
        }
        return Cluster.save(job, folder);
    }

    private void assertResumes(String savepoint, Sum... sums) throws Exception {
        Cluster.run(job(-1, sums), savepoint);
        assertThat(Results.all()).containsExactlyInAnyOrder("by 1: 2", "by 100: 200");
    }

    private void assertRefused(String savepoint, Sum first, Sum second, String... words) {
        assertThatThrownBy(() -> assertResumes(savepoint, first, second))
                .rootCause()
                .hasMessageContainingAll(words)
                .hasMessageContainingAll("Put the statements back", "setUidHash");
    }

    @Test
    void windowsThatMovedWithTheirSourcesAreRefused() throws Exception {
        String savepoint = save(null, CLICKS, SALES);
        assertRefused(savepoint, SALES, CLICKS, "\"clicks\"", "\"sales\"");
        assertRefused(savepoint, SALES.named("takings"), CLICKS.named("hits"), "\"hits\"", "\"takings\"");
        assertResumes(savepoint, CLICKS, SALES);
    }

    @Test
    void windowsOfOneStreamThatMovedAreRefused() throws Exception {
        oneStream = true;
        assertRefused(save(null, CLICKS, SALES), SALES, CLICKS, "\"clicks\"", "\"sales\"");
    }

    @Test
    void windowsWithoutNamesAreKnownByTheirSources() throws Exception {
        Sum clicks = CLICKS.named(null);
        Sum sales = SALES.named(null);
        assertRefused(save(null, clicks, sales), sales, clicks, "web", "tills");
    }

    @Test
    void renamedWindowsAndSourcesResume() throws Exception {
        assertResumes(save(null, CLICKS, SALES), CLICKS.named("hits"), SALES.reading("shops"));
    }

    @Test
    void oneOfTwoWindowsThatLookedAlikeMayBeRenamed() throws Exception {
        Sum clicks = CLICKS.named(null).reading("source");
        Sum sales = SALES.named(null).reading("source");
        String savepoint = save(null, clicks, sales);
        assertResumes(savepoint, clicks.named("clicks"), sales);
        assertResumes(savepoint, clicks.reading("web"), sales);
    }

    @Test
    void windowsWithUidsMayExchangeTheirNames() throws Exception {
        ids = (sum, operator) -> operator.uid("by " + sum.weight);
        assertResumes(save(null, CLICKS, SALES), CLICKS.named("sales"), SALES.named("clicks"));
    }

    @Test
    void theCureKeepsTheState() throws Exception {
        oneStream = true;
        String savepoint = save(null, CLICKS, SALES);
        // These are the ids that Flink's page shows.
        Map<String, String> vertices = new HashMap<>();
        for (var vertex : job(1, CLICKS, SALES).getStreamGraph().getJobGraph().getVertices()) {
            vertices.put(vertex.getName().split(" ", -1)[0], vertex.getID().toString());
        }

        ids = (sum, operator) -> operator.uid(sum.name).setUidHash(vertices.get(sum.name));
        String withUids = save(savepoint, CLICKS, SALES);

        ids = (sum, operator) -> operator.uid(sum.name);
        assertResumes(withUids, SALES, CLICKS);
    }
}
