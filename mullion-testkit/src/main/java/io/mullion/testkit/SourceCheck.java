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
 * Holds a {@link Source} to its contract: opened at any position that it has told, it gives exactly the elements that
 * followed, each partition's in the same order.
 *
 * <pre>{@code
 * SourceCheck.of(() -> new OrderSource(url), orders).verify();
 * }</pre>
 *
 * <p>It opens two sources for each poll that the elements take, so give it enough for a few polls, and no more.
 *
 * @param <T> the type of the elements
 */
public final class SourceCheck<T> {
    private static final Duration WAIT = Duration.ofMillis(20);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Callable<? extends Source<T>> sources;
    private final List<T> expected;

    private SourceCheck(Callable<? extends Source<T>> sources, List<T> expected) {
        if (expected.isEmpty()) {
            throw new IllegalArgumentException("A source without elements can show nothing. Give it some.");
        }
        this.sources = Objects.requireNonNull(sources, "sources");
        this.expected = List.copyOf(expected);
    }

    /**
     * Prepares to check a source. It is read until it ends, or is caught up with nothing to give.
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
            TrialContext.inNewFolder(this::crashAfterEachPoll);
        } catch (Exception e) {
            throw new AssertionError("The source failed: " + e, e);
        }
    }

    private void crashAfterEachPoll(Path folder) throws Exception {
        Reading reading = new Reading(Map.of(), folder);
        Difference difference = Difference.between(
                expected, reading.all.stream().map(Given::element).toList());
        if (!difference.isEmpty()) {
            throw new AssertionError(
                    "Read from its start, the source does not give the expected elements." + difference);
        }
        while (true) {
            resume(reading.atStart, reading.all, folder);
            if (reading.all.isEmpty()) {
                return;
            }
            reading = resume(reading.afterFirst, reading.all.subList(reading.first, reading.all.size()), folder);
        }
    }

    private Reading resume(Map<String, String> position, List<Given> rest, Path folder) throws Exception {
        var reading = new Reading(position, folder);
        if (!byPartition(reading.all).equals(byPartition(rest))) {
            Difference difference = Difference.between(rest, reading.all);
            throw new AssertionError("Opened at " + position + ", after " + (expected.size() - rest.size())
                    + " elements, the source does not give those that followed"
                    + (difference.isEmpty() ? " in the same order." : "." + difference));
        }
        return reading;
    }

    private static Map<String, List<Given>> byPartition(List<Given> all) {
        return all.stream().collect(Collectors.groupingBy(Given::partition));
    }

    private record Given(Object element, String partition) {
        @Override
        public String toString() {
            return partition.isEmpty() ? element.toString() : element + " in partition " + partition;
        }
    }

    /** One life of a source, from a position to the end of its data. */
    private final class Reading implements Source.Batch<T> {
        final List<Given> all = new ArrayList<>();
        final Map<String, String> atStart;

        /** The position after the first poll that gave anything, and how much that was. */
        Map<String, String> afterFirst = Map.of();

        int first;
        private String partition = "";

        Reading(Map<String, String> position, Path folder) throws Exception {
            Source<T> source = sources.call();
            try {
                source.open(new TrialContext(position, folder));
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
            // One such answer speaks only for the partitions that have given nothing since the one before.
            int quietPolls = 0;
            while (all.size() <= 2 * expected.size()) {
                int before = all.size();
                Source.Status status = source.poll(this, WAIT);
                if (first == 0 && !all.isEmpty()) {
                    first = all.size();
                    afterFirst = Map.copyOf(source.position());
                }
                boolean quiet = status == Source.Status.CAUGHT_UP && all.size() == before;
                if (status == Source.Status.END || (quiet && ++quietPolls == 2)) {
                    return;
                }
                if (all.size() > before) {
                    quietPolls = 0;
                }
                if (System.nanoTime() - began > PATIENCE.toNanos()) {
                    throw new AssertionError("After " + all.size() + " elements and " + PATIENCE.toSeconds()
                            + " s, the source has answered neither CAUGHT_UP nor END.");
                }
            }
        }

        @Override
        public void add(T element, long timestamp) {
            all.add(new Given(Objects.requireNonNull(element, "element"), partition));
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
