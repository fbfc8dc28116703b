package io.mullion.examples;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.time.WatermarkStrategy;
import java.nio.file.Path;
import java.util.Map;

/** Two versions of a service. The second starts from the checkpoint of the first, and keeps what it can. */
public final class Redeploy {
    private static final String NEXT = "next";

    private Redeploy() {}

    /** Finds each shop's largest sale of the hour, and counts its sales by the minute. */
    static final class First {
        record Sale(String shop, long cents) {}

        static void run(JobOptions options) {
            var pipeline = Pipeline.create();
            var sales = pipeline.input("sales", WatermarkStrategy.<Sale>forMonotonousTimestamps());
            sales.keyBy(Sale::shop)
                    .window(TumblingEventTimeWindows.of(ofHours(1)))
                    .maxBy(Sale::cents)
                    .uid("largest")
                    .print();
            sales.keyBy(Sale::shop)
                    .window(TumblingEventTimeWindows.of(ofMinutes(1)))
                    .aggregate(Aggregates.count())
                    .uid("per-minute");

            try (var job = pipeline.start(options)) {
                System.out.println(job.restoreReport());
                job.push(sales, new Sale("harbour", 1200), minute(1));
                job.push(sales, new Sale("station", 300), minute(2));
                job.checkpoint(Map.of(NEXT, "2"));
            }
        }

        private First() {}
    }

    /** Its record has another name and one more field. It no longer counts, and it adds up the takings. */
    static final class Second {
        record Purchase(String shop, long cents, int items) {}

        static void run(JobOptions options) {
            var pipeline = Pipeline.create();
            pipeline.registerFormerName(Purchase.class, "io.mullion.examples.Redeploy$First$Sale");
            var sales = pipeline.input("sales", WatermarkStrategy.<Purchase>forMonotonousTimestamps());
            var hourly = sales.keyBy(Purchase::shop).window(TumblingEventTimeWindows.of(ofHours(1)));
            hourly.aggregate(Aggregates.sumLong(Purchase::cents))
                    .uid("takings")
                    .forEachFiring(f -> System.out.println(f.key() + " took " + f.value() + " since the upgrade"));
            hourly.maxBy(Purchase::cents).uid("largest").print();

            try (var job = pipeline.start(options.withDiscardableState("per-minute"))) {
                System.out.println(job.restoreReport());
                System.out.println("Going on from sale " + job.position().get(NEXT));
                job.push(sales, new Purchase("harbour", 500, 1), minute(3));
                job.push(sales, new Purchase("station", 900, 2), minute(4));
                job.finish();
            }
        }

        private Second() {}
    }

    /** Takes an empty folder for the checkpoints, and runs one version after the other. */
    public static void main(String[] args) {
        if (args.length != 1) {
            throw new IllegalArgumentException("Give one argument: FOLDER");
        }
        var options = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(Path.of(args[0])));
        First.run(options);
        Second.run(options);
    }

    private static long minute(int number) {
        return ofMinutes(number).toMillis();
    }
}
