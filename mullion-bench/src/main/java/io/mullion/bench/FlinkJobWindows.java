package io.mullion.bench;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.evictors.TimeEvictor;
import io.mullion.flink.Mullion;
import io.mullion.flink.MullionKeyedStream;
import io.mullion.flink.MullionWindowedStream;
import io.mullion.functions.AggregateFunction;
import io.mullion.triggers.CountTrigger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The window of a whole Flink job: Mullion's, Flink's own, or Flink SQL's. */
final class FlinkJobWindows {
    private FlinkJobWindows() {}

    static DataStream<FlinkWindows.Result> mullion(DataStream<Event> events, FlinkJobCase of) {
        Workload workload = of.workload();
        MullionKeyedStream<Event, Long> keyed = Mullion.on(events.keyBy(event -> event.key, Types.LONG));
        Duration size = Duration.ofMillis(workload.size);
        return switch (workload) {
            case TUMBLE, TUMBLE_WIDE, BUFFER -> finish(keyed.window(TumblingEventTimeWindows.of(size)), of);
            case SLIDE_60, SLIDE_1440, SLIDE_OPAQUE ->
                finish(keyed.window(SlidingEventTimeWindows.of(size, Duration.ofMillis(workload.slide))), of);
            case SESSION -> finish(keyed.window(EventTimeSessionWindows.withGap(size)), of);
            case COUNT_SLIDE -> finish(keyed.countWindow(workload.size, workload.slide), of);
            case TIME_EVICT ->
                finish(
                        keyed.window(GlobalWindows.create())
                                .trigger(CountTrigger.of(workload.slide))
                                .evictor(TimeEvictor.of(size)),
                        of);
        };
    }

    private static <W extends Window> DataStream<FlinkWindows.Result> finish(
            MullionWindowedStream<Event, Long, ?, W> windows, FlinkJobCase of) {
        of.cacheBytes().ifPresent(windows::cacheBytes);
        if (of.workload() == Workload.BUFFER) {
            return windows.process(new FlinkWindows.HashAll<Long, W>());
        }
        org.apache.flink.api.common.functions.AggregateFunction<Event, TotalAggregate.Total, Long> function =
                FlinkWindows.function(of.workload());
        var label = new FlinkWindows.Label<Long, W>();
        if (function instanceof TotalAggregate.Hash) {
            return windows.aggregate(function, label);
        }
        if (of.user()) {
            return windows.aggregate(Mullion.combinable(function), label);
        }
        AggregateFunction<Event, ?, Long> builtIn = function instanceof TotalAggregate.Count
                ? Aggregates.count()
                : function instanceof TotalAggregate.Max
                        ? Aggregates.maxLong(event -> event.value)
                        : Aggregates.sumLong(event -> event.value);
        return windows.aggregate(builtIn, label);
    }

    /** The job without a window. The events are shuffled by key, and about as few go on as a window has results. */
    static DataStream<FlinkWindows.Result> bare(DataStream<Event> events) {
        return events.keyBy(event -> event.key, Types.LONG)
                .filter(FlinkJobWindows::passesBare)
                .map(event -> new FlinkWindows.Result(event.key, 0, 0, event.value));
    }

    static boolean passesBare(Event event) {
        return event.value % 100 == 0;
    }

    static DataStream<FlinkWindows.Result> flink(DataStream<Event> events, Workload workload) {
        return finish(events.keyBy(event -> event.key, Types.LONG), FlinkWindows.of(workload), workload);
    }

    private static <W extends Window> DataStream<FlinkWindows.Result> finish(
            KeyedStream<Event, Long> keyed, FlinkWindows<W> parts, Workload workload) {
        WindowedStream<Event, Long, W> windows = keyed.window(parts.assigner()).trigger(parts.trigger());
        if (parts.evictor() != null) {
            windows.evictor(parts.evictor());
        }
        return workload == Workload.BUFFER
                ? windows.process(new FlinkWindows.HashAll<Long, W>())
                : windows.aggregate(FlinkWindows.function(workload), new FlinkWindows.Label<Long, W>());
    }

    static DataStream<FlinkWindows.Result> trailing(DataStream<Event> events) {
        return Mullion.on(events.keyBy(event -> event.key, Types.LONG))
                .trailing(TrailingWindows.of(Duration.ofSeconds(TrailingBench.SECONDS)))
                .aggregate(TrailingBench.function(), TrailingBench::resultOf);
    }

    /** The same in Flink SQL. */
    static DataStream<FlinkWindows.Result> over(DataStream<Event> events) {
        StreamTableEnvironment tables = tablesOf(events);
        String query = String.format(Locale.ROOT, """
                SELECT `key`, `timestamp`, MAX(`value`) OVER w, SUM(`value`) OVER w FROM events
                WINDOW w AS (PARTITION BY `key` ORDER BY rowtime RANGE BETWEEN INTERVAL '%d' SECOND PRECEDING AND CURRENT ROW)""", TrailingBench.SECONDS);
        return tables.toDataStream(tables.sqlQuery(query))
                .map(row -> new FlinkWindows.Result(
                        row.getFieldAs(0), row.<Long>getFieldAs(1), row.<Long>getFieldAs(2), row.<Long>getFieldAs(3)));
    }

    private static StreamTableEnvironment tablesOf(DataStream<Event> events) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(events.getExecutionEnvironment());
        tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
        tables.createTemporaryView(
                "events",
                events,
                Schema.newBuilder()
                        .columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")
                        .watermark("rowtime", "SOURCE_WATERMARK()")
                        .build());
        return tables;
    }

    /** Flink SQL's sliding sum, which works on slices. */
    static DataStream<FlinkWindows.Result> sql(DataStream<Event> events, Workload workload) {
        StreamTableEnvironment tables = tablesOf(events);
        String query = String.format(Locale.ROOT, """
                SELECT `key`, window_start, window_end, SUM(`value`)
                FROM TABLE(HOP(TABLE events, DESCRIPTOR(rowtime), INTERVAL '%d' SECOND, INTERVAL '%d' SECOND))
                GROUP BY `key`, window_start, window_end""", workload.slide / 1000, workload.size / 1000);
        return tables.toDataStream(tables.sqlQuery(query))
                .map(row -> new FlinkWindows.Result(
                        row.getFieldAs(0),
                        millis(row.getFieldAs(1)),
                        millis(row.getFieldAs(2)),
                        row.<Long>getFieldAs(3)));
    }

    private static long millis(LocalDateTime time) {
        return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    }
}
