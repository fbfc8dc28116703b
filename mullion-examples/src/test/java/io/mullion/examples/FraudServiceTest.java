package io.mullion.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.mullion.examples.FraudService.Payment;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class FraudServiceTest {
    @Test
    void declinesTheFifthPaymentInTenMinutesButNotTheOneThatCameOutOfOrder() {
        assertThat(Printed.by(
                        args -> assertThatCode(() -> FraudService.main(args)).doesNotThrowAnyException()))
                .containsExactly(
                        "09:00 approve",
                        "09:04 approve",
                        "09:08 approve",
                        "09:02 approve",
                        "09:09 decline",
                        "09:30 approve");
    }

    @Test
    void aPaymentDatedTomorrowSpoilsNoOtherDecision() throws InterruptedException {
        Instant nine = Instant.parse("2024-03-04T09:00:00Z");
        try (var service = new FraudService()) {
            for (int minute = 0; minute < 60; minute += 15) {
                assertThat(service.decide(new Payment("a", 20_000, nine.plusSeconds(60L * minute))))
                        .isEqualTo("approve");
            }

            assertThat(service.decide(new Payment("a", 90_000, nine.plusSeconds(2 * 86_400))))
                    .isEqualTo("approve");
            assertThat(service.decide(new Payment("a", 20_000, nine.plusSeconds(3600))))
                    .isEqualTo("approve");
            assertThat(service.decide(new Payment("a", 1, nine.plusSeconds(3700))))
                    .isEqualTo("decline");
            assertThat(service.decide(new Payment("b", 1, nine.minusSeconds(7200))))
                    .isEqualTo("review");
        }
    }
}
