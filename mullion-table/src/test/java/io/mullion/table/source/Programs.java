package io.mullion.table.source;

import io.mullion.table.plan.ColumnFlags;
import io.mullion.table.plan.ColumnPlanner;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.InputSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Adds expressions to what a test reads. */
final class Programs {
    private Programs() {}

    static InputSpec with(InputSpec spec, ColumnFlags flags) {
        ColumnPlanner.Planned planned = ColumnPlanner.plan(flags, spec.conventions());
        return new InputSpec(
                spec.files(),
                planned.columns(),
                spec.timeFormat(),
                spec.zone(),
                spec.dialect(),
                flags.where(),
                planned.rows(),
                spec.keepOriginals(),
                spec.badRows(),
                spec.rules(),
                spec.fill());
    }

    /** Puts expressions into every role, over two columns of numbers, one of texts, and the time. */
    static InputSpec random(InputSpec spec, Random random, String x, String y, String text) {
        List<String> times = spec.columns().times();
        String time = times.isEmpty() ? "to_timestamp(1730000000)" : '"' + times.get(0) + '"';
        UnaryOperator<String> named = sql -> sql.replace("X", '"' + x + '"')
                .replace("Y", '"' + y + '"')
                .replace("S", '"' + text + '"')
                .replace("T", time);
        List<String> lets = new ArrayList<>(List.of("product=X*Y", "word=upper(S)||'!'", "part=hour(T)"));
        if (times.size() == 1 && random.nextInt(4) == 0) {
            lets.add(0, "moment=coalesce(T, null)");
            times = List.of("moment");
        }
        List<Condition> where = new ArrayList<>(spec.where());
        where.addAll(some(random, 1, new Condition("product", "!=", "4"), new Condition("word", "!=", "K1!")));
        return with(
                spec,
                new ColumnFlags(
                        times,
                        random.nextBoolean() ? spec.columns().keys() : some(random, 2, "word", "part", text),
                        lets.stream().map(named).toList(),
                        where,
                        some(random, 2, "X > 0 or S = 'NA'", "S not like '%1'", "X <= Y or Y is null", "second(T) < 50")
                                .stream()
                                .map(named)
                                .toList(),
                        some(
                                        random,
                                        3,
                                        "sum(product)",
                                        "median(X/Y)",
                                        "max(T)",
                                        "last(word)",
                                        "sum(X)",
                                        "first(S)",
                                        "avg(Y>1)")
                                .stream()
                                .<AggSpec>map(sql -> new AggSpec.OfExpression(named.apply(sql)))
                                .toList(),
                        List.of(),
                        List.of(),
                        false,
                        false,
                        List.of(),
                        List.of()));
    }

    @SafeVarargs
    private static <E> List<E> some(Random random, int most, E... all) {
        List<E> shuffled = new ArrayList<>();
        for (E each : all) {
            shuffled.add(random.nextInt(shuffled.size() + 1), each);
        }
        return shuffled.subList(0, random.nextInt(most + 1));
    }
}
