package io.mullion.table.value;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.table.error.BadValueException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                ".",
                "1.2.3",
                "1,5",
                "1 000",
                "1f",
                "0x10",
                "1e",
                "1e+",
                "e5",
                "1e5.0",
                "--1",
                "1e401",
                "1e-99999999999"
            })
    void refuses(String text) {
        assertThatThrownBy(() -> Decimal.parse(text)).isInstanceOf(BadValueException.class);
    }

    @Test
    void refusesEndlessDigits() {
        assertThatThrownBy(() -> Decimal.parse("7".repeat(1_000_000))).hasMessageContaining("too long");
    }
}
