package io.mullion.rocksdb;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.codec.Codec;
import io.mullion.time.WatermarkStrategy;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.function.Consumer;

/**
 * Services as they were before a change. {@code redeployed-1.zip} has the checkpoints that release 0.1.0 took of them,
 * written by {@link #main}. Never write those again.
 */
@SuppressWarnings("ImmutableEnumChecker")
enum FirstVersion {
    ONE_SUM(service -> service.sum("a")),
    NAMED_SUMS(service -> {
        service.sum("a").name("left");
        service.sum("b").name("right");
    }),
    UIDS(service -> {
        service.input("a");
        service.input("b");
        service.sum("a").uid("left");
        service.sum("b").uid("right");
    }),
    TWINS(service -> {
        service.show("cents", service.tens("a").aggregate(Aggregates.sumLong(Service.Sale::cents)));
        service.show("letters", service.tens("a").aggregate(Aggregates.sumLong(FirstVersion::letters)));
    }),
    COUNT(service -> service.show("count", service.tens("a").aggregate(Aggregates.count()))),
    LEAST(service -> service.show("least", service.tens("a").minBy(Service.Sale::cents))),
    MIXED(service -> {
        service.show(
                        "buffer",
                        Service.tens(service.input("a").withCodec(new SaleCodec()))
                                .<Integer>apply((key, window, all, out) -> out.collect(((Collection<?>) all).size())))
                .uid("buffer");
        service.max("b");
        service.show(
                "both",
                Service.tens(service.input("a").union(service.input("b"))).aggregate(Aggregates.count()));
    }),
    UNEVEN_UNION(service -> {
        service.input("a");
        Input<Service.Sale> behind = service.input("b");
        Service.tens(ahead(service).union(behind)).aggregate(Aggregates.sumLong(Service.Sale::cents));
    }),
    OWN_WATERMARKS(service -> Service.tens(
                    service.input("a").assignTimestampsAndWatermarks(WatermarkStrategy.forMonotonousTimestamps()))
            .aggregate(Aggregates.sumLong(Service.Sale::cents))),
    ODD_NAME(service -> service.sum(FirstVersion.ODD)),
    CLASSES(service -> {
        service.show(
                        "total",
                        service.input("a")
                                .map(sale ->
                                        new Old.Line(new Old.Shop(sale.shop(), 1), sale.cents(), new Old.Note("n")))
                                .keyBy(Old.Line::shop)
                                .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                                .reduce((a, b) -> new Old.Line(a.shop(), a.cents() + b.cents(), b.note())))
                .uid("total");
        service.sum("a");
    }),
    FINE_KEYS(service -> service.input("a")
            .keyBy(sale -> new Old.Shop(sale.shop(), (int) sale.cents()))
            .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
            .aggregate(Aggregates.count()));

    static final String ODD = "x\", window, input \"y";

    static final class Old {
        record Shop(String name, int floor) {}

        record Note(String text) {}

        record Line(Shop shop, long cents, Note note) {}

        private Old() {}
    }

    private static final class SaleCodec implements Codec<Service.Sale> {
        @Override
        public void write(Service.Sale sale, DataOutput out) throws IOException {
            out.writeUTF(sale.shop());
            out.writeLong(sale.cents());
        }

        @Override
        public Service.Sale read(DataInput in) throws IOException {
            return new Service.Sale(in.readUTF(), in.readLong());
        }
    }

    final Consumer<Service> definition;

    FirstVersion(Consumer<Service> definition) {
        this.definition = definition;
    }

    /** Returns the first input with all its sales at 1000. */
    static DataStream<Service.Sale> ahead(Service service) {
        return service.input("a")
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Service.Sale>forMonotonousTimestamps()
                        .withTimestampAssigner((sale, time) -> 1000));
    }

    static long letters(Service.Sale sale) {
        return sale.shop().length();
    }

    void leaveCheckpoint(Path folder, JobOptions host) {
        Service service = new Service();
        definition.accept(service);
        try (Job job = service.pipeline.start(host.withCheckpoints(CheckpointFolder.at(folder)))) {
            service.before(job);
        }
    }

    /** Takes the folder for the checkpoints, and one for state. */
    public static void main(String[] args) {
        for (FirstVersion version : values()) {
            version.leaveCheckpoint(Path.of(args[0], version + "-heap"), JobOptions.defaults());
            version.leaveCheckpoint(
                    Path.of(args[0], version + "-disk"),
                    JobOptions.defaults().withStateBackend(RocksDbBackend.at(Path.of(args[1]), 1)));
        }
    }
}
