package io.mullion.cli.run;

import io.mullion.cli.error.Text;
import io.mullion.cli.resume.Position;
import io.mullion.cli.row.Row;
import io.mullion.cli.value.TimePrinter;
import io.mullion.time.LeapListener;
import java.io.PrintStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the rows that leap past {@code --max-jump}, and names the first few. */
final class LeapWarnings implements LeapListener<Row> {
    private static final int MOST_SHOWN = 10;

    private final TimePrinter times;
    private final PrintStream err;
    private final List<String> shown = new ArrayList<>();
    private long count;

    LeapWarnings(ZoneId zone, PrintStream err) {
        this.times = new TimePrinter(zone);
        this.err = err;
    }

    @Override
    public void onLeap(@Nullable Row row, long time, long trusted) {
        count++;
        if (count <= MOST_SHOWN) {
            show("Warning: a row"
                    + (row == null || row.key().size() == 0
                            ? ""
                            : " of " + Text.quote(row.key().part(0))) + " at " + times.print(time)
                    + " is more than --max-jump ahead of " + times.print(trusted) + "."
                    + (count == MOST_SHOWN ? " Further ones are only counted." : ""));
        }
    }

    private void show(String warning) {
        shown.add(warning);
        err.println(warning);
    }

    long count() {
        return count;
    }

    void save(Position position) {
        if (count > 0) {
            position.put("leaps", count);
            position.putAll("leap", shown);
        }
    }

    /** Warns again, since that may have gone unseen. */
    void resume(Position position) {
        count = position.has("leaps") ? position.number("leaps") : 0;
        position.texts("leap").forEach(this::show);
    }
}
