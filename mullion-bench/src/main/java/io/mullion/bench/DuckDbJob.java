package io.mullion.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A file job in DuckDB, on as many threads as there are cores. Arguments: the job, the input and the output. */
final class DuckDbJob {
    private static final String COLUMNS =
            "columns = {'ts': 'TIMESTAMP', 'key': 'VARCHAR', 'value': 'DECIMAL(12, 2)', 'region': 'VARCHAR', 'seq': 'BIGINT'}";

    private DuckDbJob() {}

    public static void main(String[] args) throws SQLException {
        FileJob job = FileJob.valueOf(args[0]);
        execute(
                args[1],
                "COPY (FROM (" + job.sql + ") ORDER BY " + job.order() + ") TO " + quote(args[2]) + " (HEADER)");
    }

    /** Writes the rows of a CSV file as Parquet, with DuckDB's defaults. */
    static void toParquet(Path csv, Path parquet) throws SQLException {
        execute(csv.toString(), "COPY events TO " + quote(parquet.toString()));
    }

    private static void execute(String input, String sql) throws SQLException {
        String read = input.endsWith(".parquet")
                ? "read_parquet(" + quote(input) + ")"
                : input.endsWith(".csv")
                        ? "read_csv(" + quote(input) + ", header = true, auto_detect = false, " + COLUMNS + ")"
                        : "read_json(" + quote(input) + ", format = 'newline_delimited', " + COLUMNS + ")";
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            statement.execute("SET threads = " + Runtime.getRuntime().availableProcessors());
            statement.execute("CREATE VIEW events AS FROM " + read);
            statement.execute(sql);
        }
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
