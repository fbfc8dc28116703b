package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.UsageException;
import io.mullion.table.row.Key;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Amount;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.LocalNumbers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies {@code --where} to rows that are still text, so that a row which it drops may hold anything else. */
final class RowFilter {
    private final List<Test> tests = new ArrayList<>();
    private final Values values;
    private final RecentKeys texts = new RecentKeys(key -> key);

    /** A condition, with its value as text, and as a time or a number if it is compared as one. */
    private record Test(
            Condition condition,
            Field field,
            Key text,
            @Nullable TimeBound time,
            @Nullable Decimal number) {}

    RowFilter(InputSpec spec, Values values) {
        this.values = values;
        List<Field> fields = Field.allOf(spec);
        for (Condition condition : spec.where()) {
            Field field = fields.stream()
                    .filter(each -> each.name.equals(condition.column()))
                    .findFirst()
                    .orElseThrow();
            char[] value = condition.value().toCharArray();
            if (!condition.isEquality() && !field.isTime && values.currencies.isAmount(value)) {
                throw new UsageException("--where " + condition.spelling() + ": an amount would be compared as text."
                        + " Write a number like -1234.5, without a currency or brackets.");
            }
            TimeBound time = field.isTime ? TimeBound.of(condition, spec) : null;
            boolean isWholeTime = field.isTime && spec.columns().times().size() == 1;
            tests.add(new Test(
                    condition,
                    field,
                    texts.get(value, 0, value.length),
                    time,
                    time != null || isWholeTime ? null : number(condition.value())));
        }
    }

    private static @Nullable Decimal number(String value) {
        try {
            return Decimal.parse(value);
        } catch (BadValueException e) {
            return null;
        }
    }

    /** @throws Flaw if a field cannot be compared, and no other condition drops the row */
    boolean admits(RawRows rows, int row) {
        Flaw flaw = null;
        for (Test test : tests) {
            try {
                if (!admits(test, rows, row)) {
                    return false;
                }
            } catch (BadValueException e) {
                if (flaw == null) {
                    flaw = test.time != null
                            ? values.timeFlaw(rows, row, test.field, e)
                            : Values.flaw(rows, row, test.field, e);
                }
            }
        }
        if (flaw != null) {
            throw flaw;
        }
        return true;
    }

    /** Those of the fields that it reads. A condition on a part of the time reads all parts. */
    List<Field> fields(List<Field> all) {
        return all.stream()
                .filter(field -> tests.stream()
                        .anyMatch(test -> test.field.index == field.index || (test.field.isTime && field.isTime)))
                .toList();
    }

    /** Drops the conditions on other columns than the time. */
    RowFilter onTimeAlone() {
        tests.removeIf(test -> !test.field.isTime);
        return this;
    }

    /** Whether a {@code !=} names the row's very text. Nothing less drops a row whose fields may be out of place. */
    boolean excludesByName(RawRows rows, int row) {
        for (Test test : tests) {
            if (test.condition.operator().equals("!=")
                    && rows.start(row, test.field.index) > 0
                    && rows.string(row, test.field.index).equals(test.condition.value())) {
                return true;
            }
        }
        return false;
    }

    private boolean admits(Test test, RawRows rows, int row) {
        Condition condition = test.condition;
        int end = rows.end(row, test.field.index);
        int from = Spaces.start(rows.text, rows.start(row, test.field.index), end);
        int to = Spaces.end(rows.text, from, end);
        TimeBound time = test.time;
        Decimal number = test.number;
        if (time == null && number == null) {
            return condition.admits(texts.get(rows.text, from, to).compareTo(test.text));
        }
        if (values.missing.inComparison(test.field).matches(rows.text, from, to)) {
            return condition.operator().equals("!=");
        }
        if (number != null) {
            Amount amount = values.currencies.amount(test.field, rows.text, from, to);
            if (condition.isEquality() && amount == null && !Decimal.resembles(rows.text, from, to)) {
                return condition.operator().equals("!=");
            }
            try {
                return condition.admits(
                        values.number(rows, row, test.field, from, to).compareWith(number));
            } catch (BadValueException e) {
                if (!condition.isEquality() || amount != null || LocalNumbers.inSomeLocale(rows.text, from, to)) {
                    throw e;
                }
                // A version, an address or a hash.
                return condition.operator().equals("!=");
            }
        }
        return time != null
                && condition.admits(time.compare(
                        values.time(rows, row, test.field, from, to),
                        values.timeDetails().picos()));
    }
}
