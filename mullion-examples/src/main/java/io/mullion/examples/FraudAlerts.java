package io.mullion.examples;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.mullion.DataStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Every minute, looks for cards with four payments or more in the last ten minutes, and raises one alert a burst. */
public final class FraudAlerts {
    private static final Duration SPAN = ofMinutes(10);
    private static final int SUSPICIOUS = 4;

    record Payment(String card, long cents, Instant time) {}

    record Spending(long payments, long cents) {}

    record Alert(String card, Instant until, Spending spending) {}

    private FraudAlerts() {}

    static WindowResults<Alert, String, TimeWindow> alerts(DataStream<Payment> payments) {
        // A payment is in ten windows, but built-in aggregates are combinable, so it is added only once.
        return payments.keyBy(Payment::card)
                .window(SlidingEventTimeWindows.of(SPAN, ofMinutes(1)))
                // Forgets a card's last alert once no window can overlap it.
                .expireAfter(SPAN.multipliedBy(2))
                .aggregate(
                        Aggregates.combine(Aggregates.count(), Aggregates.sumLong(Payment::cents), Spending::new),
                        new OncePerBurst());
    }

    /** A burst shows in many windows, so those that overlap the last alert's window stay silent. */
    private static final class OncePerBurst extends ProcessWindowFunction<Spending, Alert, String, TimeWindow> {
        private static final ValueStateDescriptor<Long> ALERTED_UNTIL =
                new ValueStateDescriptor<>("alerted until", Long.class);

        @Override
        public void process(String card, Context context, Iterable<Spending> result, Collector<Alert> out)
                throws Exception {
            Spending spending = result.iterator().next();
            TimeWindow window = context.window();
            ValueState<Long> alertedUntil = context.globalState().getState(ALERTED_UNTIL);
            Long last = alertedUntil.value();
            if (spending.payments() >= SUSPICIOUS && (last == null || last <= window.getStart())) {
                alertedUntil.update(window.getEnd());
                out.collect(new Alert(card, Instant.ofEpochMilli(window.getEnd()), spending));
            }
        }
    }

    /** Prints the alerts of a morning's payments. */
    public static void main(String[] args) {
        var pipeline = Pipeline.create();
        var payments = pipeline.input(
                "payments",
                WatermarkStrategy.<Payment>forBoundedOutOfOrderness(ofSeconds(30))
                        .withTimestampAssigner(
                                (payment, previous) -> payment.time().toEpochMilli()));
        alerts(payments)
                .forEach(alert -> System.out.printf(
                        "%s card %s: %s payments in ten minutes, %s cents in all%n",
                        alert.until(),
                        alert.card(),
                        alert.spending().payments(),
                        alert.spending().cents()));

        try (var job = pipeline.start()) {
            job.pushAll(
                    payments,
                    List.of(
                            payment("1881", 450, "09:01:00"),
                            payment("1881", 1200, "09:06:00"),
                            payment("4242", 100, "09:08:10"),
                            payment("4242", 100, "09:09:40"),
                            payment("4242", 25000, "09:10:55"),
                            payment("1881", 320, "09:11:05"),
                            payment("4242", 49900, "09:10:50"), // out of order, but within the 30 seconds
                            payment("4242", 9900, "09:12:30"), // the same burst, so no second alert
                            payment("1881", 800, "09:17:00")));
            job.finish();
        }
    }

    private static Payment payment(String card, long cents, String time) {
        return new Payment(card, cents, Instant.parse("2024-03-04T" + time + "Z"));
    }
}
