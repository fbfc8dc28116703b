package io.mullion.testkit;

import io.mullion.connect.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Holds a {@link Sink} to the contract for exactly once. Each trial writes the results with a few checkpoints, crashes
 * at another step, recovers, crashes again, and finishes. Then each result must be there once.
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
     * Gives something for a trial. Trials are numbered from 0, and each has a destination of its own, empty at first.
     *
     * @param <V> what it gives
     */
    @FunctionalInterface
    public interface PerTrial<V> {
        /** Returns it. */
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
            throw new IllegalArgumentException(
                    "Too few results can show nothing, and there are " + results.size() + ". Give at least 4.");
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
                TrialContext.inNewFolder(trial::run);
            } catch (Exception e) {
                throw new AssertionError(trial.describe("failed: " + e), e);
            }
            if (!trial.crashed) {
                return;
            }
        }
    }

    private static final class Crash extends Exception {}

    /** Trial n crashes after n + 1 steps. Its second life crashes soon after it has recovered, and its fourth finds all done. */
    private final class Trial {
        private final int number;
        private final List<String> story = new ArrayList<>();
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
            crashed = !live(number + 1, folder);
            live(1 + number % 4, folder);
            live(Integer.MAX_VALUE, folder);
            live(Integer.MAX_VALUE, folder);
            Difference difference = Difference.between(results, contents.get(number));
            if (!difference.isEmpty()) {
                throw new AssertionError(describe("does not hold each result once." + difference));
            }
        }

        /** Tells whether it got to the end within so many steps. */
        private boolean live(int steps, Path folder) throws Exception {
            stepsLeft = steps;
            written = storedResults;
            Sink<? super T> sink = sinks.get(number);
            try {
                sink.open(new TrialContext(stored, folder));
                after("open(" + stored + ")");
                if (hasCheckpoint) {
                    commit(sink);
                }
                if (!storedFinished) {
                    writeRest(sink);
                }
                return true;
            } catch (Crash e) {
                story.add("CRASH");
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
            // Nothing is new in this one.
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
            List<?> lost = Difference.between(results.subList(0, storedResults), contents.get(number))
                    .missing();
            if (!lost.isEmpty()) {
                throw new AssertionError(
                        describe("does not show all that it has committed." + new Difference(lost, List.of())));
            }
            after("commit");
        }

        private void after(String step) throws Crash {
            story.add(step);
            if (--stepsLeft == 0) {
                throw new Crash();
            }
        }

        String describe(String fault) {
            return "In trial " + number + ", the sink " + fault + "\n  steps: " + String.join(", ", story);
        }
    }
}
