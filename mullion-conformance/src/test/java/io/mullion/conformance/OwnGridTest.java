package io.mullion.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.WindowGrid;
import io.mullion.conformance.rereading.RereadingBackend;
import io.mullion.functions.Collector;
import io.mullion.windows.TimeWindow;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Grids that users write (cumulative, uneven, with gaps), on each layout and host, against brute force. */
class OwnGridTest {
    private static final int PERIOD = 24;

    /** Repeats a few windows every {@link #PERIOD}. */
    private static final class Repeating extends AlignedWindowAssigner implements WindowGrid, Serializable {
        private static final long serialVersionUID = 1;

        private final int[] starts;
        private final int[] ends;

        Repeating(int[] starts, int[] ends) {
            this.starts = starts;
            this.ends = ends;
        }

        @Override
        public long start(long number) {
            return Math.floorDiv(number, starts.length) * PERIOD + starts[Math.floorMod(number, starts.length)];
        }

        @Override
        public long end(long number) {
            return Math.floorDiv(number, ends.length) * PERIOD + ends[Math.floorMod(number, ends.length)];
        }

        @Override
        public long first(long time) {
            long number = (Math.floorDiv(time, PERIOD) - 4) * ends.length;
            while (end(number) <= time) {
                number++;
            }
            return number;
        }

        @Override
        public long last(long time) {
            long number = (Math.floorDiv(time, PERIOD) + 2) * starts.length;
            while (start(number) > time) {
                number--;
            }
            return number;
        }

        @Override
        public WindowGrid getGrid(WindowAssignerContext context) {
            return this;
        }

        @Override
        public boolean isOverlapping() {
            for (int number = 0; number < starts.length; number++) {
                if (start(number + 1L) < end(number)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public boolean isEventTime() {
            return true;
        }
    }

    private static final List<Repeating> GRIDS = List.of(
            new Repeating(new int[] {0, 0, 0, 0}, new int[] {6, 12, 18, 24}),
            new Repeating(new int[] {0, 1, 9}, new int[] {1, 9, 24}),
            new Repeating(new int[] {2, 10}, new int[] {5, 20}),
            new Repeating(new int[] {1, 1, 7, 15}, new int[] {3, 9, 12, 19}),
            new Repeating(new int[] {0, 5, 5, 23}, new int[] {40, 41, 55, 60}));

    /** An element with this time and value or, if the value is 0, a watermark. */
    private record Move(long time, long value) {}

    private enum Summing {
        COMBINABLE,
        REDUCE,
        BUFFER
    }

    @Test
    void everyLayoutAndHostAgreesWithBruteForce() {
        JobOptions heap = JobOptions.defaults();
        List<JobOptions> platforms =
                List.of(heap, heap.withGeneralAlgorithm(), heap.withStateBackend(new RereadingBackend()));
        for (long seed : Seeds.upTo(150)) {
            Random random = new Random(seed);
            Repeating grid = GRIDS.get((int) (seed % GRIDS.size()));
            long lateness = random.nextBoolean() ? 0 : random.nextInt(50);
            List<Move> moves = moves(random);
            List<String> expected = bruteForce(grid, lateness, moves);
            for (Summing summing : Summing.values()) {
                for (int i = 0; i < platforms.size(); i++) {
                    assertEquals(
                            expected,
                            play(grid, lateness, moves, summing, platforms.get(i)),
                            "seed " + seed + ", " + summing + ", platform " + i);
                }
            }
        }
    }

    private static List<Move> moves(Random random) {
        List<Move> moves = new ArrayList<>();
        long watermark = -80;
        for (int i = 0; i < 50; i++) {
            if (random.nextInt(4) == 0) {
                watermark += 1 + random.nextInt(random.nextInt(8) == 0 ? 100 : 12);
                moves.add(new Move(watermark, 0));
            } else {
                moves.add(new Move(watermark + random.nextInt(90) - 45, 1L << i));
            }
        }
        moves.add(new Move(Long.MAX_VALUE, 0));
        return moves;
    }

    private static List<String> bruteForce(WindowGrid grid, long lateness, List<Move> moves) {
        List<String> lines = new ArrayList<>();
        Map<Long, Long> sums = new TreeMap<>();
        long watermark = Long.MIN_VALUE;
        for (Move move : moves) {
            for (long number = -60; number < 300; number++) {
                long start = grid.start(number);
                long last = grid.end(number) - 1;
                boolean fires;
                if (move.value() == 0) {
                    fires = sums.containsKey(number) && watermark < last && last <= move.time();
                } else if (start <= move.time() && move.time() <= last && last + lateness > watermark) {
                    sums.merge(number, move.value(), Long::sum);
                    fires = last <= watermark;
                } else {
                    fires = false;
                }
                if (fires) {
                    lines.add(move + " " + new TimeWindow(start, last + 1) + " " + sums.get(number));
                }
            }
            watermark = move.value() == 0 ? move.time() : watermark;
        }
        Collections.sort(lines);
        return lines;
    }

    private static List<String> play(
            Repeating grid, long lateness, List<Move> moves, Summing summing, JobOptions options) {
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("values");
        WindowedStream<Long, String, TimeWindow> windows =
                input.keyBy(value -> "a").window(grid).allowedLateness(Duration.ofMillis(lateness));
        WindowResults<Long, String, TimeWindow> results = switch (summing) {
            case COMBINABLE -> windows.aggregate(Aggregates.<Long>sumLong(value -> value));
            case REDUCE -> windows.reduce(Long::sum);
            case BUFFER -> windows.apply(OwnGridTest::sum);
        };
        List<String> fired = new ArrayList<>();
        results.forEachFiring(firing -> fired.add(firing.window() + " " + firing.value()));

        List<String> lines = new ArrayList<>();
        try (Job job = pipeline.start(options)) {
            for (Move move : moves) {
                if (move.value() == 0) {
                    job.advanceWatermark(input, move.time());
                } else {
                    job.push(input, move.value(), move.time());
                }
                fired.forEach(line -> lines.add(move + " " + line));
                fired.clear();
            }
            assertEquals(0, job.stats().liveKeys());
        }
        Collections.sort(lines);
        return lines;
    }

    private static void sum(String key, TimeWindow window, Iterable<Long> values, Collector<Long> out) {
        long sum = 0;
        for (long value : values) {
            sum += value;
        }
        out.collect(sum);
    }
}
