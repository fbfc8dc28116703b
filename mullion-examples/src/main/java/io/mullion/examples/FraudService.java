package io.mullion.examples;

import static io.mullion.aggregates.Aggregates.combine;
import static io.mullion.aggregates.Aggregates.count;
import static io.mullion.aggregates.Aggregates.sumLong;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import io.mullion.Input;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.Pipeline;
import io.mullion.TrailingResults;
import io.mullion.assigners.TrailingWindows;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TrailingResult;
import java.time.Instant;
import java.util.List;

/** Decides on each payment as it comes, from its card's last ten minutes and last day. Any thread may ask. */
public final class FraudService implements AutoCloseable {
    record Payment(String card, long cents, Instant time) {}

    record Spending(long payments, long cents) {}

    private final Input<Payment> payments;
    private final TrailingResults<Payment, String, Spending> spending;
    private final LiveJob job;

    FraudService() {
        var pipeline = Pipeline.create();
        // Without a maximum jump, one payment dated tomorrow would make all others late.
        payments = pipeline.input(
                "payments",
                WatermarkStrategy.<Payment>forMonotonousTimestamps()
                        .withMaxJump(ofHours(1))
                        .withTimestampAssigner(
                                (payment, previous) -> payment.time().toEpochMilli()));
        spending = payments.keyBy(Payment::card)
                .trailing(TrailingWindows.of(ofMinutes(10), ofHours(24)).immediate(ofHours(2)))
                .aggregate(combine(count(), sumLong(Payment::cents), Spending::new));
        job = pipeline.startLive(JobOptions.defaults());
    }

    String decide(Payment payment) throws InterruptedException {
        TrailingResult<Payment, Spending> recent =
                job.answer(payments, payment, spending).join();
        if (recent.isLate()) {
            return "review";
        }
        // The values come in the order of the lengths: ten minutes, then a day.
        return recent.value(0).payments() > 3 || recent.value(1).cents() > 100_000 ? "decline" : "approve";
    }

    @Override
    public void close() {
        job.close();
    }

    public static void main(String[] args) throws InterruptedException {
        try (var service = new FraudService()) {
            for (String time : List.of("09:00", "09:04", "09:08", "09:02", "09:09", "09:30")) {
                var payment = new Payment("4242", 2500, Instant.parse("2024-03-04T" + time + ":00Z"));
                System.out.println(time + " " + service.decide(payment));
            }
        }
    }
}
