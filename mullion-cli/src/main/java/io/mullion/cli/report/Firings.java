package io.mullion.cli.report;

import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import io.mullion.windows.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups results into firings. It keeps a sample of those, and counts the results of each cause and timing exactly. */
final class Firings {
    private static final int MAX_SAMPLED = 3000;

    private final RandomSample<ReportedFiring> sample = new RandomSample<>();
    private final long[][] counts = new long[FiringCause.values().length][Timing.values().length];
    private @Nullable ReportedFiring last;
    private long results;

    /** Returns the firing that the result belongs to. */
    @SuppressWarnings("EnumOrdinal") // Only as an index, in this process.
    ReportedFiring add(Result result, Key key, ReportedFiring.Circumstances now) {
        counts[now.cause().ordinal()][result.timing().ordinal()]++;
        if (last == null || !last.includes(result, now)) {
            last = new ReportedFiring(result, key, now, results);
            sample.offer(last);
            while (sample.items().size() > MAX_SAMPLED) {
                sample.thin();
            }
        }
        results++;
        last.countResult();
        return last;
    }

    /** @param ofResults the firings of the page's results, which are listed even if they are not in the sample */
    @SuppressWarnings("EnumOrdinal")
    Map<String, Object> data(Labels labels, Stream<ReportedFiring> ofResults) {
        var reasons = new ArrayList<List<?>>();
        for (FiringCause cause : FiringCause.values()) {
            for (Timing timing : Timing.values()) {
                long count = counts[cause.ordinal()][timing.ordinal()];
                if (count > 0) {
                    reasons.add(List.of(cause, timing, count));
                }
            }
        }
        Set<ReportedFiring> sampled = Set.copyOf(sample.items());
        List<?> list = Stream.concat(sampled.stream(), ofResults)
                .distinct()
                .sorted(Comparator.comparingLong(firing -> firing.resultsBefore))
                .map(firing -> firing.cells(labels, sampled.contains(firing)))
                .toList();
        return Map.of("sample", sample.data(), "reasons", reasons, "list", list);
    }
}
