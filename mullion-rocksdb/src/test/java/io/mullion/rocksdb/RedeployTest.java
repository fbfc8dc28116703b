package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.DataStream;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.RestoreReport;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.checkpoint.CheckpointInfo;
import io.mullion.rocksdb.Service.Sale;
import io.mullion.state.CheckpointException;
import io.mullion.time.WatermarkStrategy;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A second version of a service starts from the checkpoint of the first: of this release and of 0.1.0, on each host. */
@ParameterizedClass
@CsvSource({"2, false, false", "2, true, true", "2, true, false", "1, false, false", "1, true, true", "1, false, true"})
class RedeployTest {
    private final int format;
    private final boolean fromDisk;
    private final boolean toDisk;

    @TempDir
    Path scratch;

    private RestoreReport report;

    RedeployTest(int format, boolean fromDisk, boolean toDisk) {
        this.format = format;
        this.fromDisk = fromDisk;
        this.toDisk = toDisk;
    }

    private Path folder() {
        return scratch.resolve("checkpoints");
    }

    private JobOptions host(boolean onDisk) {
        return onDisk ? Rig.onDisk(scratch, 1) : JobOptions.defaults();
    }

    private void deploy(FirstVersion first) throws IOException {
        if (format == 2) {
            first.leaveCheckpoint(folder(), host(fromDisk));
            return;
        }
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/redeployed-1.zip"))) {
            Path stored = zip.getPath("/" + first + (fromDisk ? "-disk" : "-heap"));
            try (Stream<Path> files = Files.walk(stored)) {
                for (Path file : files.toList()) {
                    Files.copy(file, folder().resolve(stored.relativize(file).toString()));
                }
            }
        }
    }

    private Job start(Service service, String... discardable) {
        return service.pipeline.start(
                host(toDisk).withCheckpoints(CheckpointFolder.at(folder())).withDiscardableState(discardable));
    }

    /** Runs a second version to its end, without a checkpoint. */
    private List<String> redeploy(Consumer<Service> second, String... discardable) {
        Service service = new Service();
        second.accept(service);
        try (Job job = start(service, discardable)) {
            assertThat(job.position()).containsEntry("next", "3");
            report = job.restoreReport();
            service.after(job);
        }
        return service.results;
    }

    private void assertRefused(Consumer<Service> second, String... words) {
        assertThatThrownBy(() -> redeploy(second))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll(words);
    }

    /** Takes a checkpoint of a second version, before any element. */
    private void restart(Consumer<Service> second, String... discardable) {
        Service service = new Service();
        second.accept(service);
        try (Job job = start(service, discardable)) {
            job.checkpoint(job.position());
        }
    }

    @Test
    void windowsThatChangePlacesKeepTheirOwnState() throws IOException {
        deploy(FirstVersion.NAMED_SUMS);
        Consumer<Service> swapped = service -> {
            service.sum("b").name("right");
            service.sum("a").name("left");
        };
        if (format == 1) {
            assertRefused(swapped, "unclear", "Give each window a name");
            restart(FirstVersion.NAMED_SUMS.definition);
        }

        assertThat(redeploy(swapped)).containsExactlyInAnyOrder("sum a=601", "sum b=6001");
        assertThat(report.restoredWindows()).containsExactly("right", "left");
        assertThat(redeploy(service -> {
                    service.input("a");
                    service.sum("b").name("renamed");
                    service.sum("a");
                }))
                .containsExactlyInAnyOrder("sum a=601", "sum b=6001");
    }

    @Test
    void aUidFindsItsWindowAnywhereAndNoOther() throws IOException {
        deploy(FirstVersion.UIDS);

        assertThat(redeploy(service -> {
                    service.max("a");
                    service.sum("b").uid("right").name("left");
                    service.sum("a").uid("left").name("right");
                }))
                .containsExactlyInAnyOrder("max a=1", "sum a=601", "sum b=6001");

        Consumer<Service> newMeaning = service -> {
            service.sum("a").uid("left, in euros");
            service.sum("b").uid("right");
        };
        assertRefused(newMeaning, "its uid is \"left\"", "withDiscardableState(\"left\")");
        assertThat(redeploy(newMeaning, "left")).containsExactlyInAnyOrder("sum a=1", "sum b=6001");
    }

    @Test
    void windowsThatOnlyTheirPlacesTellApartRestoreUntilSomethingChanges() throws IOException {
        deploy(FirstVersion.TWINS);
        assertThat(redeploy(FirstVersion.TWINS.definition)).containsExactly("cents=601", "letters=16");
        assertRefused(
                FirstVersion.TWINS.definition.andThen(service -> service.sum("a")), "window 1", "window 2", "unclear");

        restart(service -> {
            service.show("cents", service.tens("a").aggregate(Aggregates.sumLong(Sale::cents)));
            service.show("letters", service.tens("a").aggregate(Aggregates.sumLong(FirstVersion::letters)));
        });
        assertRefused(
                service -> {
                    service.tens("a").aggregate(Aggregates.sumLong(FirstVersion::letters));
                    service.tens("a").aggregate(Aggregates.sumLong(Sale::cents));
                },
                "unclear",
                "Give each window a name");

        restart(service -> {
            service.tens("a").aggregate(Aggregates.sumLong(Sale::cents)).name("cents");
            service.tens("a")
                    .aggregate(Aggregates.sumLong(FirstVersion::letters))
                    .name("letters");
        });
        assertThat(redeploy(service -> {
                    service.show("letters", service.tens("a").aggregate(Aggregates.sumLong(FirstVersion::letters)))
                            .name("letters");
                    service.sum("a").name("cents");
                }))
                .containsExactly("letters=16", "sum a=601");
        assertRefused(
                service -> {
                    service.sum("a").name("one");
                    service.sum("a").name("another");
                },
                "unclear");
    }

    @Test
    void aCountIsNoSum() throws IOException {
        deploy(FirstVersion.COUNT);
        assertThat(redeploy(FirstVersion.COUNT.definition)).containsExactly("count=4");
        if (format == 1) {
            assertThat(redeploy(service -> service.sum("a"))).containsExactly("sum a=4");
            restart(FirstVersion.COUNT.definition);
        }
        assertRefused(service -> service.sum("a"), "accumulator is count(), but this definition's is sumLong()");
    }

    @Test
    void theLeastIsNotTheGreatest() throws IOException {
        deploy(FirstVersion.LEAST);
        restart(FirstVersion.LEAST.definition);

        assertRefused(service -> service.tens("a").maxBy(Sale::cents), "minBy(first=true)", "maxBy(first=true)");
        assertRefused(service -> service.tens("a").minBy(Sale::cents, false), "minBy(first=false)");
        assertRefused(service -> service.tens("a").reduce((a, b) -> a), "a user's");
    }

    @Test
    void whatWasAddedStartsEmptyAtTheWatermarkOfItsStream() throws IOException {
        deploy(FirstVersion.ONE_SUM);

        assertThat(redeploy(service -> {
                    service.max("a").name("peak");
                    service.sum("new");
                    service.sum("a");
                }))
                .containsExactlyInAnyOrder("max a=1", "sum new=7", "sum new=1", "sum a=601");
        assertThat(report)
                .hasToString(
                        "Started from a checkpoint. Restored: window 3. Started empty: peak, window 2. Added inputs: new.");
    }

    @Test
    void anInputThatJoinsAWindowDoesNotTakeItsWatermarkBack() throws IOException {
        deploy(FirstVersion.ONE_SUM);

        assertThat(redeploy(service -> service.show(
                        "sum",
                        Service.tens(service.input("a").union(service.input("new")))
                                .aggregate(Aggregates.sumLong(Sale::cents)))))
                .containsExactly("sum=602");
    }

    @Test
    void anAddedWindowOnTheClockStartsAtTheStoredTime() throws IOException {
        deploy(FirstVersion.ONE_SUM);
        Service first = new Service();
        first.sum("a");
        try (Job job = start(first)) {
            job.advanceClock(1000);
            job.checkpoint(job.position());
        }

        assertThat(redeploy(service -> {
                    service.sum("a");
                    service.input("a")
                            .windowAll(TumblingProcessingTimeWindows.of(Duration.ofMillis(10)))
                            .flushUnfinished()
                            .aggregate(Aggregates.count())
                            .forEachFiring(firing -> service.results.add(
                                    "from " + firing.window().getStart()));
                }))
                .containsExactlyInAnyOrder("sum a=601", "from 1000");
    }

    @Test
    void aWindowOnAnotherInputIsAnotherWindow() throws IOException {
        deploy(FirstVersion.ONE_SUM);

        assertRefused(service -> service.sum("b"), "withDiscardableState(\"window 1\")");
        assertThat(redeploy(service -> service.sum("b"), "window 1")).containsExactly("sum b=7", "sum b=1");
        assertThat(report.removedInputs()).containsExactly("a");
    }

    @Test
    void aRemovedWindowIsRefusedUntilItMayBeDiscarded() throws IOException {
        deploy(FirstVersion.MIXED);
        Consumer<Service> both = service -> service.show(
                "both",
                Service.tens(service.input("a").union(service.input("b"))).aggregate(Aggregates.count()));
        Consumer<Service> withoutBuffer = service -> {
            service.input("a");
            service.max("b");
            both.accept(service);
        };

        assertRefused(withoutBuffer, "no such window", "withDiscardableState(\"buffer\")");
        assertThat(redeploy(withoutBuffer, "buffer")).containsExactlyInAnyOrder("max b=3000", "both=8");
        assertThat(report.discardedWindows()).containsExactly("buffer");

        assertRefused(both, "withDiscardableState(\"buffer\", \"window 2\")");
        assertThatThrownBy(() -> redeploy(both, "buffer")).hasMessageContaining("withDiscardableState(\"window 2\")");
        assertThat(redeploy(both, "buffer", "window 2")).containsExactly("both=8");
    }

    @Test
    void theStreamsOfAUnionMayChangePlaces() throws IOException {
        deploy(FirstVersion.UNEVEN_UNION);

        assertThat(redeploy(service -> {
                    service.input("a");
                    service.show(
                            "sum",
                            Service.tens(service.input("b").union(FirstVersion.ahead(service)))
                                    .aggregate(Aggregates.sumLong(Sale::cents)));
                }))
                .containsExactly("sum=6001", "sum=608");
    }

    @Test
    void aWatermarkStepOutlivesAWindowThatIsAddedBeforeItsOwn() throws IOException {
        deploy(FirstVersion.OWN_WATERMARKS);

        // Only the sales at 26 and not those at 5 are in time for the added window.
        assertThat(redeploy(service -> {
                    DataStream<Sale> sales = service.input("a")
                            .assignTimestampsAndWatermarks(WatermarkStrategy.forMonotonousTimestamps());
                    service.show("max", Service.tens(sales).aggregate(Aggregates.maxLong(Sale::cents)));
                    service.show("sum", Service.tens(sales).aggregate(Aggregates.sumLong(Sale::cents)));
                }))
                .containsExactly("max=1", "sum=601");
    }

    @Test
    void aChangedWindowIsDiscardedOnceThoughTheCureStays() throws IOException {
        deploy(FirstVersion.NAMED_SUMS);
        Consumer<Service> second = service -> {
            service.max("a").name("left");
            service.sum("b").name("right");
        };
        assertRefused(second, "the window \"left\"", "maxLong()", "withDiscardableState(\"left\")");

        Service service = new Service();
        second.accept(service);
        try (Job job = start(service, "left", "right")) {
            assertThat(job.restoreReport())
                    .hasToString("Started from a checkpoint. Restored: right. Started empty: left. Discarded: left.");
            job.push(service.input("a"), new Sale("shop", 50), 25);
            job.checkpoint(job.position());
        }
        assertThat(redeploy(second, "left", "right")).containsExactlyInAnyOrder("max a=50", "sum b=6001");
    }

    @Test
    void oneOfTwoAlikeCanGo() throws IOException {
        deploy(FirstVersion.NAMED_SUMS);
        Consumer<Service> second = service -> {
            service.input("a");
            service.sum("b").name("right");
        };

        assertRefused(second, "withDiscardableState");
        assertThat(redeploy(second, format == 1 ? "window 1" : "left")).containsExactly("sum b=6001");
    }

    @Test
    void aChangedWindowDoesNotLeaveItsStateToAnAddedOne() throws IOException {
        deploy(FirstVersion.NAMED_SUMS);

        assertRefused(
                service -> {
                    service.sum("a");
                    service.max("b");
                    service.sum("a");
                },
                "withDiscardableState");
    }

    @Test
    void anInputMayHaveAnyName() throws IOException {
        deploy(FirstVersion.ODD_NAME);

        CheckpointInfo info = CheckpointFolder.newest(folder());
        assertThat(info.position()).isEqualTo(Map.of("next", "3", "keys", "rocksdb"));
        assertThat(info.elements()).isEqualTo(3);
        assertThat(info.definitions()).hasSize(1);
        assertThat(redeploy(FirstVersion.ODD_NAME.definition)).containsExactly("sum " + FirstVersion.ODD + "=601");
    }

    static final class Next {
        record Shop(String name, boolean open) {}

        record Line(long cents, Shop shop, String currency) {}

        private Next() {}
    }

    private static void total(Service service) {
        service.show(
                        "total",
                        service.input("a")
                                .map(sale -> new Next.Line(sale.cents(), new Next.Shop(sale.shop(), false), "EUR"))
                                .keyBy(Next.Line::shop)
                                .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                                .reduce((a, b) -> new Next.Line(a.cents() + b.cents(), a.shop(), a.currency())))
                .uid("total");
        service.sum("a");
    }

    @Test
    void keysAndValuesMoveAndGainAndLoseFields() throws IOException {
        deploy(FirstVersion.CLASSES);
        Consumer<Service> second = service -> {
            service.pipeline.registerFormerName(Next.class, FirstVersion.Old.class.getName());
            total(service);
        };
        List<String> expected =
                List.of("total=Line[cents=601, shop=Shop[name=shop, open=false], currency=null]", "sum a=601");

        assertRefused(RedeployTest::total, "Old$Shop", "withDiscardableState(\"total\")");
        assertThat(redeploy(second)).isEqualTo(expected);
        restart(second);
        assertThat(redeploy(RedeployTest::total)).isEqualTo(expected);
    }

    record Retyped(FirstVersion.Old.Shop shop, double cents) {}

    @Test
    void aFieldThatChangesItsTypeCostsItsOwnWindowAlone() throws IOException {
        deploy(FirstVersion.CLASSES);
        Consumer<Service> second = service -> {
            service.pipeline.registerFormerName(Retyped.class, FirstVersion.Old.Line.class.getName());
            service.input("a")
                    .map(sale -> new Retyped(new FirstVersion.Old.Shop(sale.shop(), 1), (double) sale.cents()))
                    .keyBy(Retyped::shop)
                    .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                    .reduce((a, b) -> new Retyped(a.shop(), a.cents() + b.cents()))
                    .uid("total")
                    .forEach(total -> service.results.add("total=" + total.cents()));
            service.sum("a");
        };

        assertRefused(second, "cents: long", "cents: double", "withDiscardableState(\"total\")");
        assertThat(redeploy(second, "total")).containsExactly("total=1.0", "sum a=601");
        assertThat(report.discardedWindows()).containsExactly("total");
    }

    @Test
    void keysThatBecomeEqualAreRefused() throws IOException {
        deploy(FirstVersion.FINE_KEYS);

        assertRefused(
                service -> {
                    service.pipeline.registerFormerName(Next.Shop.class, FirstVersion.Old.Shop.class.getName());
                    service.input("a")
                            .keyBy(sale -> new Next.Shop(sale.shop(), false))
                            .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                            .aggregate(Aggregates.count());
                },
                "two stored keys now equal Shop[name=shop, open=false]",
                "withDiscardableState(\"window 1\")");
    }
}
