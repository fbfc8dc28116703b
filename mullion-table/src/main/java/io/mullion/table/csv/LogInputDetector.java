package io.mullion.table.csv;

import io.mullion.table.error.UsageException;
import io.mullion.table.input.InputText;
import io.mullion.table.input.LogFormatAdvice;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import org.jspecify.annotations.Nullable;

/**
 * Detects, during the search for a CSV header, that the input is really a log. Lines of a log may also stand above a
 * real header. So the input is refused only if the search fails, or if no flag names a column and any first line would
 * pass for the header.
 */
final class LogInputDetector {
    /**
     * After so many lines of a log, as {@code tail -f} starts with, a pipe that pauses is not asked for a header any
     * more.
     */
    private static final int LINES_OF_PIPE = 10;

    /** Further on, a pause cannot be told from the end of a buffer, which a whole file has too. */
    private static final int CHARACTERS_OF_PIPE = 4000;

    private static final int LINES_OF_GROWING_FILE = 3;

    private final String source;
    private final boolean grows;
    private long characters;
    private int lines;
    private int logLines;
    private boolean startsAsLog;
    private @Nullable String advice;

    private LogInputDetector(InputText source) {
        this.source = source.name();

        this.grows = source.grows();
    }

    /** Null if a flag says that the input is CSV, or if release 0.1.0 began the run, which must end as it began. */
    static @Nullable LogInputDetector of(InputText source, InputSpec spec) {
        Dialect dialect = spec.dialect();
        boolean isCsv = dialect.format() != null || dialect.delimiter() != null || dialect.headerLine() > 0;
        return isCsv || spec.rules() == RulesVersion.V1 ? null : new LogInputDetector(source);
    }

    /** Takes a line that is not blank. */
    void see(String line) {
        String found = LogFormatAdvice.advice(line);
        startsAsLog |= found != null && lines == 0;
        advice = advice != null ? advice : found;
        logLines += found == null ? 0 : 1;
        lines++;
        characters += line.length();
    }

    boolean startsAsLog() {
        return startsAsLog;
    }

    /** Whether to give up if no more text is at hand. */
    boolean endsSearchAtPause() {
        return !grows && startsAsLog && logLines >= LINES_OF_PIPE && characters < CHARACTERS_OF_PIPE;
    }

    /** Whether to give up where a growing file ends for now. A run that waited for a header would say nothing. */
    boolean endsSearchOfGrowingFile() {
        return startsAsLog && logLines >= LINES_OF_GROWING_FILE;
    }

    /**
     * Whether a log is the likelier reason that no header was found, given how many named columns the best line had.
     */
    boolean explains(int namedColumns) {
        boolean mostly = 2 * logLines > lines;
        return namedColumns == 0 ? startsAsLog || mostly : startsAsLog && mostly;
    }

    UsageException refusal() {
        return new UsageException(source + " looks like " + advice + " If it is CSV, add --input-format csv.");
    }
}
