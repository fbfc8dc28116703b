package io.mullion.table.input;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells a line of a log from a line of a table, to name the flags that read it. It never decides how anything is read.
 */
public final class LogFormatAdvice {
    /** Only the start of a line is looked at, which bounds the work. */
    private static final int LONGEST = 1000;

    private static final String LEVELS = "TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|FATAL|CRITICAL";
    private static final String TIME = "\\d{4}[-/]\\d\\d[-/]\\d\\d[T ][\\d:.,]*\\d(?:Z|[+-][\\d:]+)?";
    private static final String WHOLE_TIME = "(?=.{11}\\d\\d:\\d\\d:\\d\\d)(?>" + TIME + ")";
    private static final String SYSLOG_TIME =
            "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\\d\\d? \\d\\d:\\d\\d:\\d\\d";
    private static final String SYSLOG_SENDER = " [\\w.:-]++ [^\\s,;:]++:(?: |$)";
    private static final String SYSLOG_GROUPS = " (?<host>\\S+) (?<program>[^:\\[ ]+)\\S* ?(?<message>.*)'";
    private static final String PAIR = "[\\w.@/-]++=(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s\",;]*+)";

    private static final String ACCESS = "[^\\s,;\"]++ \\S++ \\S++ \\[\\d[^\\]]{15,35}] \"";
    private static final String ANY_LOG =
            "a log. Add --pattern with a group for each column, like '^(?<time>\\S+) (?<message>.*)'";

    private record Kind(Pattern start, String advice) {
        Kind(String start, String advice) {
            this(Pattern.compile(start), advice);
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind(ACCESS, "an access log. Add --pattern combined"),
            new Kind(
                    SYSLOG_TIME + SYSLOG_SENDER,
                    "syslog. Add --year YEAR and --pattern '^(?<time>\\w+ +\\d+ \\S+)" + SYSLOG_GROUPS),
            new Kind(
                    "(?!.*[,;\\t] ?\"?[\\w.]+=)" + PAIR + " +" + PAIR + "(?: |$)", "logfmt. Add --input-format logfmt"),
            new Kind(
                    "\\[?" + WHOLE_TIME + "]? (?:[^,;\\t]{0,100}[ \\[])?\\[?(?:" + LEVELS + ")[] :]",
                    "an application's log. Add --skip-unmatched and --pattern '^\\[?(?<time>" + TIME
                            + ").*?\\b(?<level>" + LEVELS + ")\\b(?<message>.*)'"),
            new Kind(
                    "(?=\\S{11}\\d)" + WHOLE_TIME + SYSLOG_SENDER,
                    "syslog. Add --pattern '^(?<time>\\S+)" + SYSLOG_GROUPS),
            new Kind(
                    "\\[?" + WHOLE_TIME + "]? [^,;\\t]* [^,;\\t]+$",
                    "a log. Add --pattern '^\\[?(?<time>" + TIME + ")]? (?<message>.*)'"),
            new Kind(
                    "\\[?(?:(?:\\d\\d:\\d\\d:\\d\\d[\\d.,]*+|" + SYSLOG_TIME + "[\\d.,]*+) [^,;\\t]{0,100}?\\b(?:"
                            + LEVELS + ")[] :]|(?:" + LEVELS + ")]? [^,;\\t]{0,100}?" + WHOLE_TIME + "[] ])",
                    ANY_LOG),
            // An access log with a field in front, such as a virtual host.
            new Kind("[^\\s,;\"]++ " + ACCESS, ANY_LOG),
            // A time of day and three more words, all before the first delimiter.
            new Kind("[^,;\\t\"]{0,40}?\\d\\d:\\d\\d:\\d\\d[^\\s,;]*+(?: ++[^\\s,;]++){3}", ANY_LOG),
            // Python's default, the kernel's seconds since its start, and Hadoop's times without colons.
            new Kind(
                    "(?:" + LEVELS + "):[\\w.]++:|\\[ *+\\d++\\.\\d{6}] |\\d{6} \\d{6} \\d++ (?:" + LEVELS + ") ",
                    ANY_LOG));

    private LogFormatAdvice() {}

    /** Returns words that follow "looks like", up to a full stop, or null unless the line is one of a log. */
    public static @Nullable String advice(String line) {
        String start = line.substring(0, Math.min(line.length(), LONGEST));
        for (Kind kind : KINDS) {
            if (kind.start.matcher(start).lookingAt()) {
                return kind.advice + " to read it.";
            }
        }
        return null;
    }
}
