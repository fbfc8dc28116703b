package io.mullion.cli.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.Job;
import io.mullion.WindowPlan;
import io.mullion.cli.run.RunSummary;
import io.mullion.cli.run.Watcher;
import io.mullion.cli.spec.Durations;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WatermarkSpec;
import io.mullion.cli.watch.Lag;
import io.mullion.cli.watch.TimeDisplay;
import io.mullion.table.error.Text;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code mullion explain}: observes a run that writes nothing, and prints its plan and advice on its flags. */
public final class Explain implements Watcher {
    private static final int MOST_JUMPS = 10;
    private static final int JUMPS_THAT_MOVE_THE_WATERMARK = 3;

    private final RunSpec spec;
    private final SectionPrinter out;
    private final boolean inEventTime;
    private final Lag lag;
    private final DisorderCosts disorder;
    private final Map<Integer, JumpDetector> sequences = new TreeMap<>();
    private final List<String> jumpLines = new ArrayList<>();
    private long jumps;
    private long far = Long.MAX_VALUE;
    private long leastAhead = Long.MAX_VALUE;
    private long mostInARow;

    public Explain(RunSpec spec, OutputStream out) {
        this.spec = spec;
        this.out = new SectionPrinter(new PrintStream(out, true, UTF_8));
        this.inEventTime = spec.hasTime() && !spec.windowing().processingTime();
        this.lag = new Lag(spec);
        this.disorder = new DisorderCosts(spec);
    }

    public void printTraceLine(String line) {
        out.line(line);
    }

    @Override
    public void started(Job job) {
        out.print("Plan", plan(job.plans().get(0)));
        Key traced = spec.watch().traced();
        if (traced != null) {
            out.print("Trace of " + Text.quote(traced.toString()), List.of());
        }
    }

    private List<String> plan(WindowPlan plan) {
        var lines = new ArrayList<>(List.of(
                "Windows    " + plan.assigner(), "Trigger    " + plan.trigger(), "Evictor    " + plan.evictor()));
        if (spec.windowing().top() > 0) {
            lines.add("Ranking    the top " + spec.windowing().top() + " of each window's keys");
        }
        lines.add("Rows       " + order());
        lines.add("Algorithm  " + plan.algorithm() + ", " + plan.layout() + ": " + plan.reason());
        List<String> slow = spec.windowing().slowFlags();
        if (plan.algorithm().equals("general") && spec.windowing().window().isTimed() && !slow.isEmpty()) {
            lines.add("           This algorithm updates each of a row's windows separately. The run is faster without "
                    + String.join(" and ", slow) + ".");
            if (slow.contains("--early") && spec.windowing().window().isAligned()) {
                lines.add("           Unlike --early count:N, --early DUR lets windows share their work.");
            }
        }
        return lines;
    }

    private String order() {
        if (spec.holdsAllWindows()) {
            return "in any order; all windows stay open until the input ends";
        }
        if (spec.sortsRows()) {
            return "sorted by time first, on disk if need be";
        }
        return spec.watermarks() == null
                ? "as they come"
                : "as they come; the watermark trails the newest row by "
                        + TimeDisplay.span(spec.watermarks().outOfOrder().toMillis());
    }

    @Override
    public void read(Row row, int sequence) {
        if (inEventTime) {
            disorder.add(row, lag.of(row, sequence));
            sequences
                    .computeIfAbsent(sequence, unused -> new JumpDetector(this::jumped))
                    .add(row);
        }
    }

    private void jumped(JumpDetector.Jump jump) {
        far = Math.min(far, jump.far());
        leastAhead = Math.min(leastAhead, jump.ahead());
        mostInARow = Math.max(mostInARow, jump.inARow());
        if (++jumps <= MOST_JUMPS) {
            Row row = jump.row();
            jumpLines.add("Row " + (row.position() + 1)
                    + (row.key().size() == 0
                            ? ""
                            : ", of " + Text.quote(row.key().toString()) + ",") + " is at "
                    + new TimeDisplay(spec.output().zone()).time(row.time()) + ", " + TimeDisplay.span(jump.ahead())
                    + " ahead of the rows around it.");
        }
    }

    @Override
    public void ended(RunSummary summary) {
        if (inEventTime) {
            // Jumps come first, since one wrong time makes the advice on disorder useless.
            sequences.values().forEach(JumpDetector::end);
            out.print("Jumps", jumps == 0 ? List.of("No row's time jumps ahead.") : jumpAdvice());
            out.print("Disorder", disorder.lines());
        }
        out.print("A run would end with", summary.lines(spec));
    }

    private List<String> jumpAdvice() {
        if (jumps > MOST_JUMPS) {
            jumpLines.add("This list leaves out " + Text.count(jumps - MOST_JUMPS, "further jump") + ".");
        }
        String cure = cure();
        if (cure != null) {
            jumpLines.add(
                    "With --out-of-order, such a row drags the watermark along and makes later rows late. " + cure);
        }
        return jumpLines;
    }

    /** Null if these jumps make no row late. */
    private @Nullable String cure() {
        if (!spec.windowing().window().endsInTime()) {
            return null;
        }
        if (mostInARow >= JUMPS_THAT_MOVE_THE_WATERMARK) {
            return "--max-jump does not help when three or more consecutive rows"
                    + " jump. Correct their times, or drop them with --where.";
        }
        WatermarkSpec given = spec.watermarks();
        if (given != null && given.maxJump() != null && given.maxJump().toMillis() < leastAhead) {
            return null;
        }
        return "Correct the row's time, or explain again with " + (given == null ? "--out-of-order 0s " : "")
                + "--max-jump "
                + Durations.spell(Duration.ofMinutes(Duration.ofMillis(far).toMinutes())) + ".";
    }
}
