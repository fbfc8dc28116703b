package io.mullion.bench;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Count, sum and average for each key and window of a file, as the command's flags and as DuckDB's best SQL. */
enum FileJob {
    FILE(5_000_000, "csv", "tumbling:1m", Sql.MINUTES),
    FILE_STREAMED(5_000_000, "csv", "tumbling:1m --out-of-order 2s", Sql.MINUTES),
    FILE_LARGE(25_000_000, "csv", "tumbling:1m", Sql.MINUTES),
    FILE_LARGE_STREAMED(25_000_000, "csv", "tumbling:1m --out-of-order 2s", Sql.MINUTES),
    FILE_JSON(5_000_000, "jsonl", "tumbling:1m", Sql.MINUTES),
    FILE_PARQUET(5_000_000, "parquet", "tumbling:1m", Sql.MINUTES),
    FILE_SLIDING(5_000_000, "csv", "sliding:1h/1m", Sql.HOURS_BY_THE_MINUTE),
    FILE_SESSION(5_000_000, "csv", "session:5s", Sql.SESSIONS),
    /** These two give a count and a maximum for each row. */
    FILE_TRAILING(5_000_000, "csv", "trailing:10m", Sql.TRAILING),
    FILE_TRAILING_STREAMED(5_000_000, "csv", "trailing:10m --out-of-order 2s", Sql.TRAILING);

    final int rows;
    final String extension;
    private final String window;

    /** It reads the view {@code events}. */
    final String sql;

    FileJob(int rows, String extension, String window, String sql) {
        this.rows = rows;
        this.extension = extension;
        this.window = window;
        this.sql = sql;
    }

    boolean isTrailing() {
        return window.startsWith("trailing");
    }

    /** The columns by which the command orders its results. */
    String order() {
        return isTrailing() ? "ts, key" : "window_end, key";
    }

    List<String> flags() {
        String aggregates = isTrailing() ? "--agg max:value" : "--agg sum:value --agg avg:value";
        return List.of(("--time ts --key key --agg count " + aggregates + " --window " + window).split(" ", -1));
    }

    /** Its name for {@code scripts/bench}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static Optional<FileJob> named(String name) {
        return Stream.of(values()).filter(job -> job.toString().equals(name)).findAny();
    }

    private static final class Sql {
        static final String MINUTES = """
                SELECT key, date_trunc('minute', ts) AS window_start, window_start + INTERVAL 1 MINUTE AS window_end,
                       count(*) AS count, sum(value) AS sum_value, avg(value) AS avg_value
                FROM events GROUP BY ALL""";

        /** It sums the minutes first, as slices do. Putting each row into its 60 windows takes far longer. */
        static final String HOURS_BY_THE_MINUTE = """
                WITH minutes AS MATERIALIZED (
                       SELECT key, date_trunc('minute', ts) AS minute, count(*) AS n, sum(value) AS total FROM events GROUP BY ALL),
                     grid AS (
                       SELECT key, unnest(generate_series(min(minute), max(minute) + INTERVAL 59 MINUTE, INTERVAL 1 MINUTE)) AS minute
                       FROM minutes GROUP BY key)
                SELECT key, minute - INTERVAL 59 MINUTE AS window_start, minute + INTERVAL 1 MINUTE AS window_end,
                       sum(n) OVER hour AS count, sum(total) OVER hour AS sum_value, sum_value / count AS avg_value
                FROM grid LEFT JOIN minutes USING (key, minute)
                WINDOW hour AS (PARTITION BY key ORDER BY minute ROWS 59 PRECEDING) QUALIFY count > 0""";

        static final String TRAILING = """
                SELECT key, ts, count(*) OVER w AS count, max(value) OVER w AS max_value FROM events
                WINDOW w AS (PARTITION BY key ORDER BY ts RANGE BETWEEN INTERVAL 10 MINUTES PRECEDING AND CURRENT ROW)""";

        static final String SESSIONS = """
                WITH marked AS (
                       SELECT key, ts, value, ts - lag(ts) OVER (PARTITION BY key ORDER BY ts) > INTERVAL 5 SECOND AS begins FROM events),
                     numbered AS (
                       SELECT key, ts, value, count(*) FILTER (begins) OVER (PARTITION BY key ORDER BY ts) AS session FROM marked)
                SELECT key, min(ts) AS window_start, max(ts) + INTERVAL 5 SECOND AS window_end,
                       count(*) AS count, sum(value) AS sum_value, avg(value) AS avg_value
                FROM numbered GROUP BY key, session""";
    }
}
