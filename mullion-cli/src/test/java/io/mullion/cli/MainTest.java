package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.table.error.UsageException;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void anArgumentThatTheLocaleGarbledIsRefusedWithTheCure() {
        String[] garbled = {"--key", "caf" + Character.toString(0xFFFD).repeat(2)};
        assertThatThrownBy(() -> Main.requireDecoded(garbled, "ANSI_X3.4-1968"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("LC_ALL=C.UTF-8");
        assertThatCode(() -> Main.requireDecoded(garbled, "UTF-8")).doesNotThrowAnyException();
    }
}
