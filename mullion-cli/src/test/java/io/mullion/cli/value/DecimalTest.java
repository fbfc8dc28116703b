package io.mullion.cli.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.cli.error.BadValueException;
import java.math.BigDecimal;
import java.util.Random;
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

    @Test
    void sumsSquaresAndComparisonsAgreeWithBigDecimal() {
        var random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            var sum = new ExactSum();
            var squares = new ExactSum();
            BigDecimal expected = BigDecimal.ZERO;
            BigDecimal previous = BigDecimal.ZERO;
            int scales = 1 + random.nextInt(22);
            int shifts = 1 + random.nextInt(64);
            for (int i = 0; i < 30; i++) {
                BigDecimal value = BigDecimal.valueOf(
                        random.nextLong() >> random.nextInt(shifts), random.nextInt(scales) - round % 2);
                Decimal number = Decimal.parse(value.toString());
                sum.add(number);
                squares.addSquareOf(number);
                expected = expected.add(value).add(value.multiply(value));
                assertThat(number.isLessThan(Decimal.parse(previous.toPlainString())))
                        .isEqualTo(value.compareTo(previous) < 0);
                previous = value;
            }
            sum.add(squares);
            assertThat(sum.value()).as("round %d", round).isEqualByComparingTo(expected);
        }
    }
}
