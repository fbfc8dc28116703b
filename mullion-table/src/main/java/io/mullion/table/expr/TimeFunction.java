package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;
import static io.mullion.table.expr.DataType.TIME;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The functions of times. They go by the clocks of the run's zone. */
enum TimeFunction implements ScalarFunction {
    YEAR(NUMBER, 1, TIME),
    QUARTER(NUMBER, 1, TIME),
    MONTH(NUMBER, 1, TIME),
    WEEK(NUMBER, 1, TIME),
    DAY(NUMBER, 1, TIME),
    DAYOFYEAR(NUMBER, 1, TIME),
    DAYOFWEEK(NUMBER, 1, TIME),
    ISODOW(NUMBER, 1, TIME),
    HOUR(NUMBER, 1, TIME),
    MINUTE(NUMBER, 1, TIME),
    SECOND(NUMBER, 1, TIME),
    DAYNAME(TEXT, 1, TIME),
    MONTHNAME(TEXT, 1, TIME),
    EPOCH(NUMBER, 1, TIME),
    TO_TIMESTAMP(TIME, 1, NUMBER),
    DATE_TRUNC(TIME, 2, TEXT, TIME);

    @SuppressWarnings("ImmutableEnumChecker") // Its list is one of List.of.
    private final Signature signature;

    TimeFunction(DataType result, int least, DataType... parameters) {
        this.signature = new Signature(result, least, parameters);
    }

    @Override
    public Signature signature() {
        return signature;
    }

    @Override
    public Body bind(List<Term> arguments) {
        return switch (this) {
            case YEAR -> a -> a.time(0).getYear();
            case QUARTER -> a -> a.time(0).get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> a -> a.time(0).getMonthValue();
            case WEEK -> a -> a.time(0).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case DAY -> a -> a.time(0).getDayOfMonth();
            case DAYOFYEAR -> a -> a.time(0).getDayOfYear();
            case DAYOFWEEK -> a -> a.time(0).getDayOfWeek().getValue() % 7;
            case ISODOW -> a -> a.time(0).getDayOfWeek().getValue();
            case HOUR -> a -> a.time(0).getHour();
            case MINUTE -> a -> a.time(0).getMinute();
            case SECOND -> a -> a.time(0).getSecond();
            case DAYNAME -> a -> capitalized(a.time(0).getDayOfWeek());
            case MONTHNAME -> a -> capitalized(a.time(0).getMonth());
            case EPOCH -> a -> a.number(0);
            case TO_TIMESTAMP -> a -> EpochSeconds.checked(a.number(0));
            case DATE_TRUNC -> {
                UnaryOperator<ZonedDateTime> start = startOf(arguments.get(0));
                yield a -> BigDecimal.valueOf(start.apply(a.time(1)).toEpochSecond());
            }
        };
    }

    private static String capitalized(Enum<?> word) {
        return word.name().charAt(0) + word.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static UnaryOperator<ZonedDateTime> startOf(Term unit) {
        return switch (unit.constantText().toLowerCase(Locale.ROOT)) {
            case "second" -> time -> time.truncatedTo(ChronoUnit.SECONDS);
            case "minute" -> time -> time.truncatedTo(ChronoUnit.MINUTES);
            case "hour" -> time -> time.truncatedTo(ChronoUnit.HOURS);
            case "day" -> midnight(day -> day);
            case "week" -> midnight(day -> day.with(DayOfWeek.MONDAY));
            case "month" -> midnight(day -> day.withDayOfMonth(1));
            case "quarter" -> midnight(day -> day.with(IsoFields.DAY_OF_QUARTER, 1));
            case "year" -> midnight(day -> day.withDayOfYear(1));
            default ->
                throw unit.location()
                        .refuse("there is no such unit. Use second, minute, hour, day, week, month, quarter or year.");
        };
    }

    private static UnaryOperator<ZonedDateTime> midnight(UnaryOperator<LocalDate> firstDay) {
        return time -> firstDay.apply(time.toLocalDate()).atStartOfDay(time.getZone());
    }
}
