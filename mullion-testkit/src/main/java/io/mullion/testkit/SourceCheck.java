package io.mullion.testkit;

import io.mullion.connect.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/**
 * Checks that a {@link Source} resumes correctly. Opened at any position that it has reported, the source must give
 * exactly the elements that followed that position, in the same order within each partition.
 *
 * <pre>{@code
 * SourceCheck.of(() -> new OrderSource(url), orders).verify();
 * }</pre>
 *
 * <p>The check opens two sources for each poll that the data takes. Use enough elements for a few polls, and no more.
 *
 * @param <T> the type of the elements
 */
public final class SourceCheck<T> {
    private static final Duration WAIT = Duration.ofMillis(20);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Callable<? extends Source<T>> sources;
    private final List<T> expected;

    private SourceCheck(Callable<? extends Source<T>> sources, List<T> expected) {
        if (expected.isEmpty()) {
            throw new IllegalArgumentException(
                    "The list of expected elements is empty, so the check would test nothing. Give the source some elements.");
        }
        this.sources = Objects.requireNonNull(sources, "sources");
        this.expected = List.copyOf(expected);
    }

    /**
     * Prepares to check a source. The source is read until it ends, or until it has caught up and gives nothing more.
     *
     * @param sources returns a new source each time, over the same data
     * @param expected the elements that this data holds, in any order. They are compared by {@code equals}
     */
    public static <T> SourceCheck<T> of(Callable<? extends Source<T>> sources, List<T> expected) {
        return new SourceCheck<>(sources, expected);
    }

    /**
     * Runs the check.
     *
     * @throws AssertionError if the source breaks the contract, or fails
     */
    public void verify() {
        try {
            TemporaryFolder.use(this::crashAfterEachPoll);
        } catch (Exception e) {
            throw new AssertionError("The source failed: " + e, e);
        }
    }

    private void crashAfterEachPoll(Path folder) throws Exception {
        Reading reading = new Reading(Map.of(), folder);
        ListDifference difference = ListDifference.between(
                expected, reading.all.stream().map(Polled::element).toList());
        if (!difference.isEmpty()) {
            throw new AssertionError(
                    "Read from its start, the source does not give the expected elements." + difference);
        }
        while (true) {
            resume(reading.atStart, reading.all, folder);
            if (reading.all.isEmpty()) {
                return;
            }
            reading = resume(
                    reading.afterFirstPoll, reading.all.subList(reading.firstPollSize, reading.all.size()), folder);
        }
    }

    private Reading resume(Map<String, String> position, List<Polled> rest, Path folder) throws Exception {
        var reading = new Reading(position, folder);
        if (!byPartition(reading.all).equals(byPartition(rest))) {
            ListDifference difference = ListDifference.between(rest, reading.all);
            throw new AssertionError("Opened at " + position + ", after " + (expected.size() - rest.size())
                    + " elements, the source does not give those that followed"
                    + (difference.isEmpty() ? " in the same order." : "." + difference));
        }
        return reading;
    }

    private static Map<String, List<Polled>> byPartition(List<Polled> all) {
        return all.stream().collect(Collectors.groupingBy(Polled::partition));
    }

    private record Polled(Object element, String partition) {
        @Override
        public String toString() {
            return partition.isEmpty() ? element.toString() : element + " in partition " + partition;
        }
    }

    /** One run of a source, from a position to the end of its data. */
    private final class Reading implements Source.Batch<T> {
        final List<Polled> all = new ArrayList<>();
        final Map<String, String> atStart;

        /** The position after the first poll that gave any elements. */
        Map<String, String> afterFirstPoll = Map.of();

        int firstPollSize;
        private String partition = "";

        Reading(Map<String, String> position, Path folder) throws Exception {
            Source<T> source = sources.call();
            try {
                source.open(new CheckContext(position, folder));
                if (!position.isEmpty()) {
                    source.commit(position);
                }
                atStart = Map.copyOf(source.position());
                readAll(source);
            } finally {
                source.close();
            }
        }

        private void readAll(Source<T> source) throws Exception {
            long began = System.nanoTime();
            // CAUGHT_UP covers only the partitions that gave nothing since the previous CAUGHT_UP, so wait for two.
            int quietPolls = 0;
            while (all.size() <= 2 * expected.size()) {
                int before = all.size();
                Source.Status status = source.poll(this, WAIT);
                if (firstPollSize == 0 && !all.isEmpty()) {
                    firstPollSize = all.size();
                    afterFirstPoll = Map.copyOf(source.position());
                }
                boolean quiet = status == Source.Status.CAUGHT_UP && all.size() == before;
                if (status == Source.Status.END || (quiet && ++quietPolls == 2)) {
                    return;
                }
                if (all.size() > before) {
                    quietPolls = 0;
                }
                if (System.nanoTime() - began > TIMEOUT.toNanos()) {
                    throw new AssertionError("After " + all.size() + " elements and " + TIMEOUT.toSeconds()
                            + " s, the source has answered neither CAUGHT_UP nor END.");
                }
            }
        }

        @Override
        public void add(T element, long timestamp) {
            all.add(new Polled(Objects.requireNonNull(element, "element"), partition));
        }

        @Override
        public void addBad(Object undecoded, Exception cause) {
            throw new AssertionError("The source cannot decode " + undecoded + ". Check it on good data.", cause);
        }

        @Override
        public void partition(String name) {
            partition = name;
        }

        @Override
        public void endPartition(String name) {}
    }
}
