package io.mullion.table.csv;

import io.mullion.table.error.UsageException;
import io.mullion.table.input.InputText;
import io.mullion.table.input.RawLogs;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import org.jspecify.annotations.Nullable;

/**
 * Watches the lines that are searched for a header, in case they are a log. Lines of a log may also stand above a real header,
 * so it only speaks where the search fails, or where no column is named and any first line would do.
 */
final class LogSuspicion {
    /** After so many lines of a log, an open pipe is not asked for a header any more. */
    private static final int SURE_LINES = 10;

    /** A file that grows shows all that it has, and a run that waited for more would say nothing. */
    private static final int SURE_LINES_OF_FILE = 3;

    private final String source;
    private final int sureLines;
    private int lines;
    private int logLines;
    private boolean startsAsLog;
    private @Nullable String advice;

    private LogSuspicion(InputText source) {
        this.source = source.name();

        this.sureLines = source.grows() ? SURE_LINES_OF_FILE : SURE_LINES;
    }

    /** Null if a flag says that the input is CSV, or if release 0.1.0 began the run, which must end as it began. */
    static @Nullable LogSuspicion of(InputText source, InputSpec spec) {
        Dialect dialect = spec.dialect();
        boolean isCsv = dialect.format() != null || dialect.delimiter() != null || dialect.headerLine() > 0;
        return isCsv || spec.rules() == RulesVersion.V1 ? null : new LogSuspicion(source);
    }

    /** Takes a line that is not blank. */
    void see(String line) {
        String found = RawLogs.advice(line);
        startsAsLog |= found != null && lines == 0;
        advice = advice != null ? advice : found;
        logLines += found == null ? 0 : 1;
        lines++;
    }

    boolean startsAsLog() {
        return startsAsLog;
    }

    boolean isSure() {
        return startsAsLog && logLines >= sureLines;
    }

    /** Whether a log is the likelier reason that no header was found, given how many named columns the best line had. */
    boolean explains(int namedColumns) {
        boolean mostly = 2 * logLines > lines;
        return namedColumns == 0 ? startsAsLog || mostly : startsAsLog && mostly;
    }

    UsageException refusal() {
        return new UsageException(source + " looks like " + advice + " If it is CSV, add --input-format csv.");
    }
}
