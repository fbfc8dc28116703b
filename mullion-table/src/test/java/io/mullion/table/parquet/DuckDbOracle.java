package io.mullion.table.parquet;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One DuckDB in memory, for all tests. */
public final class DuckDbOracle {
    private static Connection connection;

    private DuckDbOracle() {}

    /** The rows of a statement, each cell as JDBC's text. */
    public static List<List<String>> run(String sql) throws SQLException {
        if (connection == null) {
            connection = DriverManager.getConnection("jdbc:duckdb:");
            run("SET autoinstall_known_extensions = false");
            run("SET TimeZone = 'UTC'");
        }
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    var row = new String[width];
                    for (int i = 0; i < width; i++) {
                        row[i] = result.getString(i + 1);
                    }
                    rows.add(Arrays.asList(row));
                }
            }
        }
        return rows;
    }

    static List<String> column(String sql) throws SQLException {
        return run(sql).stream().map(row -> row.get(0)).toList();
    }

    /** A column of a file, as DuckDB casts it to text, which is what it writes to CSV. */
    static List<String> texts(Path file, String name) throws SQLException {
        return column("SELECT \"" + name.replace(".", "\".\"") + "\"::VARCHAR FROM '" + file + "'");
    }
}
