package io.mullion.examples.flink;

import java.time.Instant;
import java.util.SplittableRandom;

/** One sale. The record is public so that Flink stores it by its fields, and not with Kryo. */
public record Sale(String shop, long cents, long time) {
    private static final long OPENING = Instant.parse("2024-03-04T08:00:00Z").toEpochMilli();

    /**
     * Makes up a sale from its number alone, so that a replay after a failure brings the same sales. There are a hundred
     * to the second, each up to two seconds out of order.
     */
    static Sale numbered(long number) {
        var random = new SplittableRandom(number);
        return new Sale(
                "shop-" + random.nextInt(50),
                random.nextLong(100, 5_000),
                OPENING + 10 * number - random.nextLong(2_000));
    }
}
