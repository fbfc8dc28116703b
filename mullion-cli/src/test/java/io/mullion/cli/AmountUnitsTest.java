package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AmountUnitsTest {
    @ParameterizedTest
    @ValueSource(strings = {"5 M€", "5K$", "5 $MM", "B$5", "$5 BN", "50¢"})
    void aMagnitudeOrAUnitIsNoCurrency(String amount) {
        Outcome.piping("v\n200\n" + amount + "\n", "--window global --agg sum:v")
                .failsWith(1, "line 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"US$5", "CA$5", "A$5", "R$ 5", "RD$5", "5 $CA", "5 $US", "CN¥5"})
    void aCountryIs(String amount) {
        assertThat(Outcome.piping("v\n200\n" + amount + "\n", "--window global --agg sum:v")
                        .rows())
                .containsExactly("205");
    }
}
