package io.mullion.table.row;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class KeyTest {
    /** In UTF-16 the last two would swap, since surrogates come before U+FF21. */
    @Test
    void keysSortByCodePoints() {
        String wide = Character.toString(0xFF21);
        String face = Character.toString(0x1F600);
        List<Key> sorted = List.of(
                new Key("a", "z"), new Key("ab", "a"), new Key("b", "a"), new Key("b", wide), new Key("b", face));
        for (int i = 0; i < sorted.size(); i++) {
            for (int j = 0; j < sorted.size(); j++) {
                assertThat(Integer.signum(sorted.get(i).compareTo(sorted.get(j))))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
    }
}
