package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** An independent answer. */
final class DuckDb implements AutoCloseable {
    private final Connection connection;

    DuckDb(String... statements) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'; SET threads = 1");
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    List<List<Object>> rows(String query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getObject(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Compares the rows of a run's CSV with those of a query. Its doubles need agree only to 12 digits. */
    void assertGives(String query, Outcome outcome) throws SQLException {
        assertThat(outcome.status()).as(outcome.err()).isZero();
        List<List<String>> actual = CsvReader.builder().ofCsvRecord(outcome.out()).stream()
                .skip(1)
                .map(CsvRecord::getFields)
                .toList();
        List<List<Object>> expected = rows(query);
        assertThat(actual).as(query).isNotEmpty().hasSameSizeAs(expected);
        for (int row = 0; row < expected.size(); row++) {
            assertThat(actual.get(row)).hasSameSizeAs(expected.get(row));
            for (int i = 0; i < expected.get(row).size(); i++) {
                assertSame(
                        expected.get(row).get(i),
                        actual.get(row).get(i),
                        "row " + row + ", column " + i + " of " + query);
            }
        }
    }

    static void assertSame(Object expected, String cell, String what) {
        if (expected instanceof Number && !cell.isEmpty()) {
            var number = new BigDecimal(expected.toString());
            BigDecimal slack = expected instanceof Double ? number.abs().movePointLeft(12) : BigDecimal.ZERO;
            assertThat(new BigDecimal(cell)).as(what).isBetween(number.subtract(slack), number.add(slack));
        } else if (expected instanceof OffsetDateTime time && !cell.isEmpty()) {
            assertThat(OffsetDateTime.parse(cell).toInstant()).as(what).isEqualTo(time.toInstant());
        } else {
            assertThat(cell).as(what).isEqualTo(Objects.toString(expected, ""));
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
