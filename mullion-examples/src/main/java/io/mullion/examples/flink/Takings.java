package io.mullion.examples.flink;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.flink.Mullion;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/**
 * Every five seconds, writes each shop's takings over the last minute, exactly once. All of it is plain Flink but the
 * assigner and the two calls to {@link Mullion}.
 */
public final class Takings {
    private Takings() {}

    /** Takes the output folder, the number of sales to make up, and how many of them to send each second. */
    public static void main(String[] args) throws Exception {
        if (args.length != 3) {
            throw new IllegalArgumentException("Give three arguments: OUTPUT_FOLDER SALES SALES_PER_SECOND");
        }
        var files = FileSink.forRowFormat(new Path(args[0]), new SimpleStringEncoder<String>())
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withRollingPolicy(OnCheckpointRollingPolicy.build())
                .build();
        var tills = new DataGeneratorSource<>(
                Sale::numbered,
                Long.parseLong(args[1]),
                RateLimiterStrategy.perSecond(Double.parseDouble(args[2])),
                TypeInformation.of(Sale.class));
        var watermarks = WatermarkStrategy.<Sale>forBoundedOutOfOrderness(ofSeconds(2))
                .withTimestampAssigner((sale, previous) -> sale.time());

        var env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.enableCheckpointing(1_000);

        // Parallel readers would each take a range of numbers, and so be far apart in event time.
        var sales = env.fromSource(tills, watermarks, "Sales").uid("sales").setParallelism(1);

        Mullion.on(sales.keyBy(Sale::shop))
                .window(SlidingEventTimeWindows.of(ofMinutes(1), ofSeconds(5)))
                .aggregate(Mullion.combinable(new AddUp()), new AsLine())
                .uid("takings")
                .sinkTo(files)
                .uid("files");

        env.execute("Takings");
    }

    /** The number of some sales, and their sum. */
    public record Total(long sales, long cents) {}

    /** It is combinable, because sums do not depend on order and a total never changes. */
    private static final class AddUp implements AggregateFunction<Sale, Total, Total> {
        @Override
        public Total createAccumulator() {
            return new Total(0, 0);
        }

        @Override
        public Total add(Sale sale, Total total) {
            return new Total(total.sales() + 1, total.cents() + sale.cents());
        }

        @Override
        public Total merge(Total a, Total b) {
            return new Total(a.sales() + b.sales(), a.cents() + b.cents());
        }

        @Override
        public Total getResult(Total total) {
            return total;
        }
    }

    /** Writes the shop, the window's end, the number of sales and their sum. */
    private static final class AsLine extends ProcessWindowFunction<Total, String, String, TimeWindow> {
        @Override
        public void process(String shop, Context context, Iterable<Total> totals, Collector<String> out) {
            Total total = totals.iterator().next();
            Instant end = Instant.ofEpochMilli(context.window().getEnd());
            out.collect(shop + "," + end + "," + total.sales() + "," + total.cents());
        }
    }
}
