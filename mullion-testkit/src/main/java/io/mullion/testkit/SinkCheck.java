package io.mullion.testkit;

import io.mullion.connect.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Checks that a {@link Sink} writes each result exactly once, despite crashes. The check runs many trials. Each trial
 * writes the results with a few checkpoints, crashes at a different step, recovers, crashes again, and finishes. The
 * destination must then hold each result once.
 *
 * <pre>{@code
 * SinkCheck.of(totals, trial -> new TotalSink(url(trial)), trial -> readTotals(url(trial))).verify();
 * }</pre>
 *
 * <p>A crash is a call of {@link Sink#close}, so the check does not show what would survive a power cut.
 *
 * @param <T> the type of the results
 */
public final class SinkCheck<T> {
    /**
     * A function of the trial's number. Trials are numbered from 0. Each trial needs its own destination, which must be
     * empty when the trial begins.
     *
     * @param <V> the type of the value
     */
    @FunctionalInterface
    public interface PerTrial<V> {
        /** Returns the value for a trial. */
        V get(int trial) throws Exception;
    }

    private static final int FEWEST_RESULTS = 4;

    private final List<T> results;
    private final PerTrial<? extends Sink<? super T>> sinks;
    private final PerTrial<? extends List<? extends T>> contents;

    private SinkCheck(
            List<T> results,
            PerTrial<? extends Sink<? super T>> sinks,
            PerTrial<? extends List<? extends T>> contents) {
        if (results.size() < FEWEST_RESULTS) {
            throw new IllegalArgumentException("The check needs at least " + FEWEST_RESULTS + " results, but has "
                    + results.size() + ". Give more results.");
        }
        this.results = List.copyOf(results);
        this.sinks = Objects.requireNonNull(sinks, "sinks");
        this.contents = Objects.requireNonNull(contents, "contents");
    }

    /**
     * Prepares to check a sink.
     *
     * @param results at least four, which are compared by {@code equals}
     * @param sinks returns a new sink each time, for the trial's destination
     * @param contents returns the results that a reader of that destination sees now
     */
    public static <T> SinkCheck<T> of(
            List<T> results,
            PerTrial<? extends Sink<? super T>> sinks,
            PerTrial<? extends List<? extends T>> contents) {
        return new SinkCheck<>(results, sinks, contents);
    }

    /**
     * Runs the check.
     *
     * @throws AssertionError if the sink breaks the contract, or fails
     */
    public void verify() {
        for (int number = 0; ; number++) {
            var trial = new Trial(number);
            try {
                TemporaryFolder.use(trial::run);
            } catch (Exception e) {
                throw new AssertionError(trial.describe("failed: " + e), e);
            }
            if (!trial.crashed) {
                return;
            }
        }
    }

    private static final class Crash extends Exception {}

    /**
     * Opens the sink four times. In trial n, the first run crashes after n + 1 steps, and the second soon after it has
     * recovered. The third run finishes, and the fourth must find nothing left to do.
     */
    private final class Trial {
        private final int number;
        private final List<String> stepsTaken = new ArrayList<>();
        private Map<String, String> stored = Map.of();
        private boolean hasCheckpoint;
        private int storedResults;
        private boolean storedFinished;
        private int written;
        private int stepsLeft;
        boolean crashed;

        Trial(int number) {
            this.number = number;
        }

        void run(Path folder) throws Exception {
            crashed = !runSink(number + 1, folder);
            runSink(1 + number % 4, folder);
            runSink(Integer.MAX_VALUE, folder);
            runSink(Integer.MAX_VALUE, folder);
            ListDifference difference = ListDifference.between(results, contents.get(number));
            if (!difference.isEmpty()) {
                throw new AssertionError(describe("does not hold each result once." + difference));
            }
        }

        /** Runs a new sink from the last checkpoint, and tells whether it finished before the crash after so many steps. */
        private boolean runSink(int steps, Path folder) throws Exception {
            stepsLeft = steps;
            written = storedResults;
            Sink<? super T> sink = sinks.get(number);
            try {
                sink.open(new CheckContext(stored, folder));
                after("open(" + stored + ")");
                if (hasCheckpoint) {
                    commit(sink);
                }
                if (!storedFinished) {
                    writeRest(sink);
                }
                return true;
            } catch (Crash e) {
                stepsTaken.add("CRASH");
                return false;
            } finally {
                sink.close();
            }
        }

        private void writeRest(Sink<? super T> sink) throws Exception {
            int quarter = results.size() / FEWEST_RESULTS;
            write(sink, quarter);
            checkpoint(sink, false);
            write(sink, quarter);
            commit(sink);
            checkpoint(sink, false);
            commit(sink);
            // This checkpoint has no new results.
            checkpoint(sink, false);
            commit(sink);
            write(sink, results.size());
            sink.finish();
            after("finish");
            checkpoint(sink, true);
            commit(sink);
        }

        private void write(Sink<? super T> sink, int most) throws Exception {
            int from = written;
            for (; written < Math.min(results.size(), from + most); written++) {
                sink.write(results.get(written), written);
            }
            after("write " + (written - from));
            sink.flush();
            after("flush");
        }

        private void checkpoint(Sink<? super T> sink, boolean finished) throws Exception {
            Map<String, String> position = Map.copyOf(sink.prepare());
            after("prepare");
            stored = position;
            hasCheckpoint = true;
            storedResults = written;
            storedFinished = finished;
            after("checkpoint");
        }

        private void commit(Sink<? super T> sink) throws Exception {
            sink.commit(stored);
            List<?> lost = ListDifference.between(results.subList(0, storedResults), contents.get(number))
                    .missing();
            if (!lost.isEmpty()) {
                throw new AssertionError(
                        describe("does not show all that it has committed." + new ListDifference(lost, List.of())));
            }
            after("commit");
        }

        private void after(String step) throws Crash {
            stepsTaken.add(step);
            if (--stepsLeft == 0) {
                throw new Crash();
            }
        }

        String describe(String fault) {
            return "In trial " + number + ", the sink " + fault + "\n  steps: " + String.join(", ", stepsTaken);
        }
    }
}
