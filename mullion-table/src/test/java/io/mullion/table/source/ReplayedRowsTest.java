package io.mullion.table.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import io.mullion.table.error.DataException;
import io.mullion.table.row.Row;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplayedRowsTest {
    private static final class BadInput implements Source<Row> {
        @Override
        public void open(ConnectorContext context) {}

        @Override
        public Status poll(Batch<Row> batch, Duration wait) {
            throw new DataException("A row is bad.");
        }

        @Override
        public Map<String, String> position() {
            return Map.of("bound", "to every byte");
        }
    }

    /** That checkpoint may be on the disk already, and would refuse the input once it has been mended. */
    @Test
    void badInputReplacesACheckpointThatIsStillUnderWay() throws Exception {
        List<String> calls = new ArrayList<>();
        var context = (ConnectorContext) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ConnectorContext.class}, (self, method, arguments) -> {
                    calls.add(method.getName());
                    return Map.of();
                });
        var rows = new ReplayedRows(new BadInput(), given -> Map.of("bound", "to the rows taken"), () -> false, 0);
        rows.open(context);
        assertThat(rows.position()).containsEntry("bound", "to every byte");

        rows.poll(new CollectingBatch<>(), Duration.ZERO);

        assertThat(calls).endsWith("requestCheckpoint");
        assertThat(rows.position()).containsEntry("bound", "to the rows taken");
        assertThatThrownBy(() -> rows.poll(new CollectingBatch<>(), Duration.ZERO))
                .hasMessage("A row is bad.");
    }
}
