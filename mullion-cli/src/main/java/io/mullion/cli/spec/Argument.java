package io.mullion.cli.spec;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.time.Duration;

/** An option with its value, often {@code KIND:DETAIL}. Reads the parts, and names the whole in each complaint. */
record Argument(String option, String value) {
    // Keeps any sum of a time and a few durations far from overflow.
    private static final long MAX_DAYS = 3_650_000;
    private static final long MILLIS_PER_DAY = 86_400_000;

    String kind() {
        int colon = value.indexOf(':');
        return colon < 0 ? value : value.substring(0, colon);
    }

    /** What follows the colon, which must be something. */
    String detail(String example) {
        int colon = value.indexOf(':');
        if (colon < 0 || colon == value.length() - 1) {
            throw refuse("the part after the colon is missing. Write it like " + example);
        }
        return value.substring(colon + 1);
    }

    /** The two sides of the detail's last slash; a column's name may hold slashes of its own. */
    String[] pair(String example) {
        String detail = detail(example);
        int slash = detail.lastIndexOf('/');
        if (slash <= 0 || slash == detail.length() - 1) {
            throw refuse("it needs two parts, with a slash between them. Write it like " + example);
        }
        return new String[] {detail.substring(0, slash), detail.substring(slash + 1)};
    }

    void requireNoDetail() {
        if (!kind().equals(value)) {
            throw refuse(kind() + " takes nothing after it. Write " + option + " " + kind());
        }
    }

    Duration positiveDuration(String text) {
        Duration duration = signedDuration(text);
        if (duration.isNegative() || duration.isZero()) {
            throw refuse(text + " must be longer than zero");
        }
        return duration;
    }

    Duration duration(String text) {
        Duration duration = signedDuration(text);
        if (duration.isNegative()) {
            throw refuse(text + " is negative. Give 0s or more");
        }
        return duration;
    }

    Duration signedDuration(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        int unitAt = text.length();
        while (unitAt > 0 && Character.isLetter(text.charAt(unitAt - 1))) {
            unitAt--;
        }
        String complaint = "is not a duration. Write a number and one of the units ms, s, m, h and d, like 90s";
        long unit = switch (text.substring(unitAt)) {
            case "ms", "msec", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> MILLIS_PER_DAY;
            default -> throw refuse(Text.quote(text) + " " + complaint);
        };
        BigDecimal millis = number(text.substring(0, unitAt), text, complaint).multiply(BigDecimal.valueOf(unit));
        if (!isWhole(millis)) {
            throw refuse(text + " is not a whole number of milliseconds. Round it to the nearest millisecond");
        }
        if (millis.abs().compareTo(BigDecimal.valueOf(MAX_DAYS * MILLIS_PER_DAY)) > 0) {
            throw refuse(text + " is too long. Give at most " + MAX_DAYS + "d");
        }
        return Duration.ofMillis(millis.longValueExact());
    }

    long count(String text, long least) {
        String complaint = "is not a count. Give a whole number from " + least + " to " + Integer.MAX_VALUE;
        BigDecimal count = number(text, text, complaint);
        if (!isWhole(count) || count.doubleValue() < (double) least || count.doubleValue() > Integer.MAX_VALUE) {
            throw refuse(Text.quote(text) + " " + complaint);
        }
        return count.longValueExact();
    }

    double threshold(String text) {
        String complaint = "is not a threshold. Give a number that is 0 or more, like 2.5";
        double threshold = number(text, text, complaint).doubleValue();
        if (threshold < 0 || Double.isInfinite(threshold)) {
            throw refuse(Text.quote(text) + " " + complaint);
        }
        return threshold;
    }

    private BigDecimal number(String digits, String shown, String complaint) {
        try {
            return Decimal.parse(digits).toBigDecimal();
        } catch (BadValueException e) {
            throw refuse(Text.quote(shown) + " " + complaint);
        }
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }

    UsageException unknown(String choices) {
        return refuse("there is no such choice. Use " + choices);
    }

    UsageException refuse(String causeAndCure) {
        return new UsageException(option + " " + value + ": " + causeAndCure + ".");
    }
}
