package io.mullion.examples;

import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.connect.Connect;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Sink;
import io.mullion.connect.Source;
import io.mullion.time.WatermarkStrategy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/**
 * Shows how to write a source and a sink. It reads orders from one JDBC table, and writes each shop's hourly total to
 * another table exactly once.
 */
public final class OrderTables {
    private OrderTables() {}

    /** A row of {@code orders(id, shop, millis, cents)}. Rows are committed in the order of their ids, which are positive. */
    public record Order(String shop, long millis, long cents) {}

    /** A row of {@code totals(seq, shop, start_millis, cents)}. */
    public record Total(String shop, long startMillis, long cents) {}

    /** Takes a JDBC URL and a folder for checkpoints. Writes the totals of the hours that ended since the last run. */
    public static void main(String[] args) throws SQLException {
        if (args.length != 2) {
            throw new IllegalArgumentException("Give two arguments: JDBC_URL FOLDER");
        }
        var connect = Connect.to(Pipeline.create()).once();
        var totals = connect.read(
                        "orders",
                        new OrderSource(args[0]),
                        WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofMinutes(1)))
                .keyBy(Order::shop)
                .window(TumblingEventTimeWindows.of(Duration.ofHours(1)))
                .aggregate(Aggregates.sumLong(Order::cents))
                .firings()
                .map(firing -> new Total(firing.key(), firing.window().getStart(), firing.value()));
        connect.write("totals", totals, new TotalSink(args[0]));
        connect.run(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(Path.of(args[1]))));
    }

    /** Reads the orders by id. The position is the id of the last order read. */
    static final class OrderSource implements Source<Order> {
        private static final int BATCH = 500;

        private final Connection database;
        private long last;

        OrderSource(String url) throws SQLException {
            database = DriverManager.getConnection(url);
        }

        @Override
        public void open(ConnectorContext context) {
            last = Long.parseLong(context.position().getOrDefault("id", "0"));
        }

        @Override
        public Status poll(Batch<Order> batch, Duration wait) throws SQLException {
            int count = 0;
            try (var query =
                    database.prepareStatement("select id, shop, millis, cents from orders where id > ? order by id")) {
                query.setLong(1, last);
                query.setMaxRows(BATCH);
                for (ResultSet row = query.executeQuery(); row.next(); count++) {
                    last = row.getLong(1);
                    batch.add(new Order(row.getString(2), row.getLong(3), row.getLong(4)), row.getLong(3));
                }
            }
            return count == BATCH ? Status.MORE : Status.CAUGHT_UP;
        }

        @Override
        public Map<String, String> position() {
            return Map.of("id", Long.toString(last));
        }

        @Override
        public void close() throws SQLException {
            database.close();
        }
    }

    /** Numbers its rows, and uses the last number as its position. A restart deletes the rows after that position. */
    static final class TotalSink implements Sink<Total> {
        private final Connection database;
        private long seq;

        TotalSink(String url) throws SQLException {
            database = DriverManager.getConnection(url);
        }

        @Override
        public void open(ConnectorContext context) throws SQLException {
            seq = Long.parseLong(context.position().getOrDefault("seq", "0"));
            database.setAutoCommit(false);
            execute("delete from totals where seq > ?", seq);
        }

        @Override
        public void write(Total total, long timestamp) throws SQLException {
            execute("insert into totals values (?, ?, ?, ?)", ++seq, total.shop(), total.startMillis(), total.cents());
        }

        @Override
        public Map<String, String> prepare() throws SQLException {
            database.commit();
            return Map.of("seq", Long.toString(seq));
        }

        @Override
        public void close() throws SQLException {
            try (database) {
                database.rollback();
            }
        }

        private void execute(String sql, Object... values) throws SQLException {
            try (var statement = database.prepareStatement(sql)) {
                for (int i = 0; i < values.length; i++) {
                    statement.setObject(i + 1, values[i]);
                }
                statement.executeUpdate();
            }
        }
    }
}
