package io.mullion.table.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MergeSortTest {
    @Test
    void itSortsAsTheJdkDoesAndKeepsEqualItemsInOrder() {
        var random = new Random(1);
        Comparator<Integer> byTens = Comparator.comparingInt(number -> number / 10);
        for (int size = 0; size < 300; size++) {
            List<Integer> items = random.ints(size, 0, 200).boxed().toList();
            List<Integer> expected = items.stream().sorted(byTens).toList();
            assertThat(MergeSort.sorted(items, byTens)).isEqualTo(expected);
            assertThat(MergeSort.sorted(expected, byTens)).isEqualTo(expected);
        }
    }
}
