package io.mullion.table.input;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.Amount;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the amounts among numbers, and holds each column to one currency. Only rows that reach the windows count. */
public final class CurrencyCheck {
    private final boolean readsAmounts;

    /** The fields in which a currency has been met. */
    private final List<Field> watched = new ArrayList<>();

    private final Map<String, String> byColumn = new LinkedHashMap<>();

    CurrencyCheck(InputSpec spec) {
        readsAmounts = spec.rules() != RulesVersion.V1;
    }

    boolean isAmount(char[] text) {
        return readsAmounts && Amount.of(text, 0, text.length) != null;
    }

    /** Null unless the text is an amount. */
    @Nullable
    Amount amount(Field field, char[] text, int from, int to) {
        Amount amount = readsAmounts ? Amount.of(text, from, to) : null;
        if (amount != null && !amount.currency().isEmpty() && !watched.contains(field)) {
            watched.add(field);
        }
        return amount;
    }

    /**
     * To be called for each row that is used. Which of two currencies is the wrong one is unknown, so neither is a bad
     * row.
     */
    void requireOneEach(RawRows rows, int row, String unit, MissingMarksByColumn missing) {
        for (int i = 0; i < watched.size(); i++) {
            Field field = watched.get(i);
            char[] cell = rows.string(row, field.index).toCharArray();
            Amount amount = Amount.of(cell, 0, cell.length);
            if (amount == null
                    || amount.currency().isEmpty()
                    || missing.inValue(field).matches(cell, 0, cell.length)) {
                continue;
            }
            String first = byColumn.putIfAbsent(field.name, amount.currency());
            if (first != null && !first.equals(amount.currency())) {
                String complaint = Text.quote(new String(cell)) + " is in " + Text.quote(amount.currency())
                        + ", but earlier amounts are in " + Text.quote(first)
                        + ". Convert them to one currency, or keep the rows of one currency with --where";
                throw new DataException(RowFlaw.inColumn(RowFlaw.Kind.VALUE, field.name, complaint)
                        .at(rows.source, rows.place(row, unit)));
            }
        }
    }

    /** Only an input that is not read again from its start needs this. */
    public void save(RunPosition position) {
        position.putAll("currency-column", List.copyOf(byColumn.keySet()));
        position.putAll("currency", List.copyOf(byColumn.values()));
    }

    public void resume(RunPosition position) {
        for (String column : position.texts("currency-column")) {
            byColumn.put(column, position.text("currency." + (byColumn.size() + 1)));
        }
    }
}
