package io.mullion.internal.collections;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private record Key(int id, int hash) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.id == id;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    @Test
    void agreesWithAHashMapAsItGrowsAndShrinksHoweverHashesCollide() {
        for (int[] shape : new int[][] {{300, 1}, {3000, 40}, {3000, 1000}, {90_000, 90_000}}) {
            Random random = new Random(shape[1]);
            KeyTable<Named> table = new KeyTable<>();
            Map<Integer, Named> model = new HashMap<>();
            for (int step = 0; step < shape[0] * 8; step++) {
                int id = random.nextInt(shape[0]);
                Key key = new Key(id, id % shape[1] * (id % shape[1] + 7));
                Named found = table.find(key);
                assertThat(found).isSameAs(model.get(id));
                boolean growing = step < shape[0] * 2;
                if (found == null && (growing || random.nextInt(200) == 0)) {
                    model.put(id, new Named(key));
                    table.add(model.get(id));
                } else if (found != null && (!growing || random.nextInt(5) == 0)) {
                    table.remove(model.remove(id));
                }
            }
            List<Named> visited = new ArrayList<>();
            table.forEach(visited::add);
            assertThat(visited).hasSize(table.size()).containsExactlyInAnyOrderElementsOf(model.values());
        }
    }
}
