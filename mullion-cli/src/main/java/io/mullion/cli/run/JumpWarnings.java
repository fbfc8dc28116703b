package io.mullion.cli.run;

import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.value.TimePrinter;
import io.mullion.time.JumpListener;
import java.io.PrintStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the rows that jump past {@code --max-jump}, and names the first few. */
final class JumpWarnings implements JumpListener<Row> {
    private static final int MOST_SHOWN = 10;

    private final TimePrinter times;
    private final PrintStream err;
    private final List<String> shown = new ArrayList<>();
    private long count;

    JumpWarnings(ZoneId zone, PrintStream err) {
        this.times = new TimePrinter(zone);
        this.err = err;
    }

    @Override
    public void onJump(@Nullable Row row, long time, long trusted) {
        count++;
        if (count <= MOST_SHOWN) {
            show("Warning: a row"
                    + (row == null || row.key().size() == 0
                            ? ""
                            : " of " + Text.quote(row.key().part(0))) + " at " + times.print(time)
                    + " is more than --max-jump ahead of " + times.print(trusted) + "."
                    + (count == MOST_SHOWN ? " Further jumps are only counted." : ""));
        }
    }

    private void show(String warning) {
        shown.add(warning);
        err.println(warning);
    }

    long count() {
        return count;
    }

    void save(RunPosition position) {
        if (count > 0) {
            position.put("jumps", count);
            position.putAll("jump", shown);
        }
    }

    /** Warns again, since that may have gone unseen. */
    void resume(RunPosition position) {
        count = position.has("jumps") ? position.number("jumps") : 0;
        position.texts("jump").forEach(this::show);
    }
}
