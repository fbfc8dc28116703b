package io.mullion.examples;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Pipeline;
import io.mullion.examples.FraudAlerts.Alert;
import io.mullion.examples.FraudAlerts.Payment;
import io.mullion.examples.FraudAlerts.Spending;
import io.mullion.time.WatermarkStrategy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FraudAlertsTest {
    @Test
    void printsOneAlertForTheBurst() {
        // 100 + 100 + 49,900 + 25,000 before 09:11. The other card's four payments span 16 minutes.
        assertThat(Printed.by(FraudAlerts::main))
                .containsExactly("2024-03-04T09:11:00Z card 4242: 4 payments in ten minutes, 75100 cents in all");
    }

    @Test
    void agreesWithBruteForceAndForgetsQuietCards() {
        var random = new Random(1);
        List<Payment> payments = new ArrayList<>();
        for (int second = 60; second < 86_400; second += random.nextInt(120)) {
            Instant time = Instant.ofEpochSecond(second - random.nextInt(30));
            payments.add(new Payment("card" + random.nextInt(5), random.nextInt(10_000), time));
        }

        List<Alert> alerts = new ArrayList<>();
        var pipeline = Pipeline.create();
        var input = pipeline.input("payments", WatermarkStrategy.<Payment>forBoundedOutOfOrderness(ofSeconds(30)));
        FraudAlerts.alerts(input).forEach(alerts::add);
        try (var job = pipeline.start()) {
            payments.forEach(payment -> job.push(input, payment, payment.time().toEpochMilli()));
            job.advanceWatermark(input, (86_400 + 20 * 60) * 1000L);
            assertThat(job.stats().liveKeys()).isZero();
        }

        assertThat(alerts).hasSizeGreaterThan(50).containsExactlyInAnyOrderElementsOf(bruteForce(payments));
    }

    private static List<Alert> bruteForce(List<Payment> payments) {
        List<Alert> alerts = new ArrayList<>();
        for (String card : payments.stream().map(Payment::card).distinct().toList()) {
            List<Payment> own =
                    payments.stream().filter(p -> p.card().equals(card)).toList();
            for (long minute = 0; minute < 25 * 60; ) {
                long end = minute * 60;
                var cents = own.stream()
                        .filter(p -> p.time().getEpochSecond() >= end - 600
                                && p.time().getEpochSecond() < end)
                        .mapToLong(Payment::cents)
                        .summaryStatistics();
                boolean alert = cents.getCount() >= 4;
                if (alert) {
                    alerts.add(new Alert(
                            card, Instant.ofEpochSecond(end), new Spending(cents.getCount(), cents.getSum())));
                }
                minute += alert ? 10 : 1;
            }
        }
        return alerts;
    }
}
