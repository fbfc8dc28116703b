package io.mullion.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The file job in DuckDB, on two threads. Arguments: the input and the output. */
final class DuckDbJob {
    private DuckDbJob() {}

    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            statement.execute("SET threads = 2");
            statement.execute("""
                    COPY (SELECT key, date_trunc('minute', ts) AS window_start,
                                 window_start + INTERVAL 1 MINUTE AS window_end,
                                 count(*) AS count, sum(value) AS sum_value, avg(value) AS avg_value
                          FROM read_csv('%s', header = true, auto_detect = false, columns = {'ts': 'TIMESTAMP',
                               'key': 'VARCHAR', 'value': 'DECIMAL(18, 2)', 'region': 'VARCHAR', 'seq': 'BIGINT'})
                          GROUP BY ALL ORDER BY window_end, key) TO '%s' (HEADER)""".formatted(args[0].replace("'", "''"), args[1].replace("'", "''")));
        }
    }
}
