package io.mullion.table.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.row.Key;
import io.mullion.table.sort.SpillSpace;
import io.mullion.windows.Timing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultOrderTest {
    private final List<String> written = new ArrayList<>();

    private static Result result(String key, long end, String value) {
        return new Result(new Key(key), 0, end, Timing.ON_TIME, new String[] {value}, false);
    }

    @Test
    void withAscendingEndsOnlyOneEndIsHeld() {
        try (var order = new ResultOrder(SpillSpace.standard(), false, result -> written.add(result.value(0)))) {
            order.expectAscendingEnds();
            order.add(result("b", 10, "b10"));
            order.add(result("a", 10, "a10"));
            order.add(result("a", 20, "a20"));
            assertThat(written).containsExactly("a10", "b10");
        }
    }

    @Test
    void textOfAnyLengthSurvivesTheDiskAndTiesKeepTheirOrder(@TempDir Path folder) {
        var values = new ArrayList<String>();
        values.add(null);
        for (int length : new int[] {70_000, 0, 21_844, 21_845, 21_846, 43_690}) {
            values.add("東".repeat(length));
        }
        try (var order = new ResultOrder(new SpillSpace(1, folder), false, result -> written.add(result.value(0)))) {
            values.forEach(value -> order.add(result("a", 10, value)));
            order.endGroup();
        }
        assertThat(written).isEqualTo(values);
    }
}
