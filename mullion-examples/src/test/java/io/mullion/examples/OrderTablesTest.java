package io.mullion.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.examples.OrderTables.Order;
import io.mullion.examples.OrderTables.Total;
import io.mullion.testkit.SinkCheck;
import io.mullion.testkit.SourceCheck;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderTablesTest {
    private static final long HOUR = 3_600_000;

    private static String database(String name) throws SQLException {
        String url = "jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1";
        execute(
                url,
                "create table if not exists orders(id bigint auto_increment primary key, shop varchar, millis bigint, cents bigint);"
                        + "create table if not exists totals(seq bigint, shop varchar, start_millis bigint, cents bigint)");
        return url;
    }

    private static void execute(String url, String sql) throws SQLException {
        try (var database = DriverManager.getConnection(url);
                var statement = database.createStatement()) {
            statement.execute(sql);
        }
    }

    private static void insert(String url, List<Order> orders) throws SQLException {
        execute(
                url,
                orders.stream()
                        .map(order -> "('%s', %d, %d)".formatted(order.shop(), order.millis(), order.cents()))
                        .collect(Collectors.joining(",", "insert into orders(shop, millis, cents) values ", "")));
    }

    private static List<Total> totals(String url) throws SQLException {
        List<Total> totals = new ArrayList<>();
        try (var database = DriverManager.getConnection(url);
                var statement = database.createStatement();
                var row = statement.executeQuery("select shop, start_millis, cents from totals order by seq")) {
            while (row.next()) {
                totals.add(new Total(row.getString(1), row.getLong(2), row.getLong(3)));
            }
        }
        return totals;
    }

    @Test
    void theSourceKeepsTheContract() throws SQLException {
        String url = database("source");
        List<Order> orders =
                IntStream.range(0, 1200).mapToObj(i -> new Order("north", i, i)).toList();
        insert(url, orders);
        SourceCheck.of(() -> new OrderTables.OrderSource(url), orders).verify();
    }

    @Test
    void theSinkKeepsTheContract() {
        List<Total> totals = IntStream.range(0, 8)
                .mapToObj(i -> new Total("north", i * HOUR, i))
                .toList();
        SinkCheck.of(
                        totals,
                        trial -> new OrderTables.TotalSink(database("sink" + trial)),
                        trial -> totals(database("sink" + trial)))
                .verify();
    }

    @Test
    void eachRunAddsTheHoursThatHaveEnded(@TempDir Path folder) throws SQLException {
        String url = database("job");
        String[] args = {url, folder.toString()};
        insert(
                url,
                List.of(new Order("north", 1, 100), new Order("north", 2, 20), new Order("north", HOUR + 61_000, 3)));
        OrderTables.main(args);
        OrderTables.main(args);
        assertThat(totals(url)).containsExactly(new Total("north", 0, 120));

        insert(url, List.of(new Order("north", HOUR + 62_000, 4), new Order("south", 3 * HOUR, 9)));
        OrderTables.main(args);
        assertThat(totals(url)).containsExactly(new Total("north", 0, 120), new Total("north", HOUR, 7));
    }
}
