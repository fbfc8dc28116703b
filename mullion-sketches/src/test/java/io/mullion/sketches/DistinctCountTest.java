package io.mullion.sketches;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.internal.util.BinaryIo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DistinctCountTest {
    @Test
    void isExactUpToAThousandHoweverOftenTheyRepeat() {
        DistinctCount count = new DistinctCount();
        assertThat(count.result()).isZero();
        for (int i = 1; i <= 1000; i++) {
            count.add("user" + i);
            count.add("user" + (i + 1) / 2);
            count.add(null);
            assertThat(count.result()).isEqualTo(i);
        }
        count.add("");
        assertThat(count.result()).isBetween(1001L, 1020L);
    }

    @Test
    void keepsToItsStatedErrorAndSize() {
        double squares = 0;
        int runs = 100;
        for (int seed = 0; seed < runs; seed++) {
            Random random = new Random(seed);
            int truth = 1001 + random.nextInt(200_000);
            long first = random.nextLong();
            DistinctCount count = new DistinctCount();
            for (int i = 0; i < truth; i++) {
                count.add(first + i);
            }
            double error = (double) count.result() / truth - 1;
            assertThat(Math.abs(error)).as("seed %d", seed).isLessThan(0.02);
            assertThat(count.bytes.length).isLessThanOrEqualTo(24 * 1024);
            squares += error * error;
        }
        assertThat(Math.sqrt(squares / runs)).isLessThan(0.0061);
    }

    @Test
    void orderMergesAndRestoresChangeNothing() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int range = List.of(5, 1000, 1001, 1100, 50_000).get(seed % 5);
            List<Long> values = new ArrayList<>(
                    random.longs(random.nextInt(9000), 0, range).boxed().toList());
            DistinctCount whole = new DistinctCount();
            values.forEach(whole::add);
            Collections.shuffle(values, random);

            long result = inParts(values, random).result();

            assertThat(result).as("seed %d", seed).isEqualTo(whole.result());
            int truth = new HashSet<>(values).size();
            assertThat((double) Math.abs(result - truth)).isLessThanOrEqualTo(truth <= 1000 ? 0 : 0.02 * truth);
        }
    }

    private static DistinctCount inParts(List<Long> values, Random random) throws IOException {
        if (random.nextInt(5) < 3) {
            DistinctCount count = new DistinctCount();
            values.forEach(count::add);
            return random.nextBoolean() ? count : Stored.reread(count);
        }
        int cut = random.nextInt(values.size() + 1);
        int end = cut + random.nextInt(values.size() - cut + 1);
        DistinctCount a = inParts(values.subList(0, cut), random);
        DistinctCount b = inParts(values.subList(cut, end), random);
        byte[] before = BinaryIo.bytesOf(b::write);
        a.merge(b);
        values.subList(end, values.size()).forEach(a::add);
        assertThat(BinaryIo.bytesOf(b::write)).isEqualTo(before);
        return a;
    }
}
