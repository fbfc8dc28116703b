package io.mullion.internal.contents;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.codec.StoredType;
import io.mullion.internal.aggregate.WordAggregate;
import io.mullion.internal.collections.Cell;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SortedCellsTest {
    private static final FoldContents<Long> WORDS =
            new WordFold<>(new WordAggregate<Long, Long>("sum", WordAggregate.Operation.SUM, n -> n), null);
    private static final FoldContents<Long> OBJECTS = new ReduceFold<>(Long::sum, StoredType.unknown(), null);

    private static Cell cell(long value) {
        Cell cell = new Cell();
        cell.bits = value;
        cell.ref = value;
        return cell;
    }

    private static long valueAt(SortedCells cells, FoldContents<Long> fold) {
        Cell cell = new Cell();
        cells.load(cell);
        return fold.isPrimitive() ? cell.bits : (Long) cell.ref;
    }

    @Test
    void agreesWithATreeMap() {
        for (int seed = 0; seed < 24; seed++) {
            Random random = new Random(seed);
            FoldContents<Long> fold = seed % 2 == 0 ? WORDS : OBJECTS;
            SortedCells cells =
                    new SortedCells(fold, List.of(SortedCells.Extra.values()).get(seed / 2 % 3), 1);
            TreeMap<Long, Long> model = new TreeMap<>();
            int drift = seed % 3 - 1;
            for (long step = 0; step < 6000; step++) {
                long key = drift * step + random.nextInt(seed < 12 ? 20 : 5000);
                Long ceiling = model.ceilingKey(key);
                assertThat(cells.seek(key) ? (Long) cells.key() : null).isEqualTo(ceiling);
                assertThat(cells.previous() ? (Long) cells.key() : null).isEqualTo(model.lowerKey(key));
                assertThat(step % 2 == 0 ? cells.find(key) : cells.findNumber(key))
                        .isEqualTo(model.containsKey(key));
                if (model.putIfAbsent(key, step) == null) {
                    cells.insert(key, cell(step));
                }
                int run = cells.run(50);
                assertThat(model.subMap(key, key + run)).hasSize(run);
                int removals = random.nextInt(2000) == 0 ? random.nextInt(1500) : random.nextInt(8) / 7;
                long from = random.nextBoolean() ? Long.MIN_VALUE : key - random.nextInt(600);
                for (boolean more = cells.seek(from); more && removals > 0; removals--) {
                    assertThat(valueAt(cells, fold)).isEqualTo(model.remove(model.ceilingKey(from)));
                    more = cells.remove();
                    assertThat(more).isEqualTo(model.ceilingKey(from) != null);
                }
            }
            Map<Long, Long> walked = new LinkedHashMap<>();
            for (boolean more = cells.first(); more; more = cells.next()) {
                walked.put(cells.key(), valueAt(cells, fold));
            }
            assertThat(List.copyOf(walked.entrySet())).as("seed %d", seed).isEqualTo(List.copyOf(model.entrySet()));
            assertThat(cells.size()).isEqualTo(model.size());
        }
    }

    /** Enough entries for the directory of pages to be cut into pages too. */
    @Test
    void keepsManyShuffledEntriesInOrder() {
        Random random = new Random(1);
        for (FoldContents<Long> fold : List.of(WORDS, OBJECTS)) {
            SortedCells cells = new SortedCells(fold, SortedCells.Extra.PARTIAL, 1);
            TreeMap<Long, Long> model = new TreeMap<>();
            for (long step = 0; step < 60_000; step++) {
                long key = random.nextInt(1_000_000);
                if (!cells.find(key)) {
                    cells.insert(key, cell(step));
                }
                model.putIfAbsent(key, step);
            }
            while (!model.isEmpty()) {
                assertThat(cells.size()).isEqualTo(model.size());
                long from = Math.min(random.nextInt(1_100_000) - 50_000, model.lastKey());
                assertThat(cells.seek(from)).isTrue();
                for (int left = 3000; left > 0 && model.ceilingKey(from) != null; left--) {
                    assertThat(valueAt(cells, fold)).isEqualTo(model.remove(model.ceilingKey(from)));
                    assertThat(cells.remove()).isEqualTo(model.ceilingKey(from) != null);
                }
                assertThat(cells.previous() ? (Long) cells.key() : null).isEqualTo(model.lowerKey(from));
            }
            assertThat(cells.isEmpty()).isTrue();
        }
    }

    /** One long session can swallow many. Were they left in one array, each removal would move all the later ones. */
    @Test
    void removalFromTheMiddleCutsALongArrayIntoPages() {
        for (FoldContents<Long> fold : List.of(WORDS, OBJECTS)) {
            SortedCells cells = new SortedCells(fold, SortedCells.Extra.MARK, 1);
            for (long key = 0; key < 5000; key++) {
                cells.append(key, cell(-key));
            }
            cells.seek(1);
            for (long key = 2; key <= 3000; key++) {
                assertThat(cells.remove()).isTrue();
                assertThat(cells.key()).isEqualTo(key);
                assertThat(valueAt(cells, fold)).isEqualTo(-key);
                assertThat(cells.capacity()).isLessThan(500);
            }
            assertThat(cells.size()).isEqualTo(2001);
        }
    }
}
