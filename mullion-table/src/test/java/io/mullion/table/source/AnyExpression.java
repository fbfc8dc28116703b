package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.error.UsageException;
import io.mullion.table.plan.ColumnFlags;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.InputSpec;
import java.util.List;
import java.util.Map;

/** Whatever its text, an expression is refused with its place, or gives the same rows on the fast path as on the general one. */
final class AnyExpression {
    private static final byte[] ROWS = ("t,k,v,w\n"
                    + "2024-03-31T01:30:00.25Z,/a/b,1.5,7\n1700000000,é😀,-999999999999999999,0\n2024-01-01,,,1e30\n"
                            .repeat(12)
                    + "2024-01-01,NA,x,-\n")
            .getBytes(UTF_8);

    private AnyExpression() {}

    /** Returns in how many of its roles it was accepted. */
    static int check(String text) {
        List<String> none = List.of();
        return check(List.of("e=" + text), none, "x=first(e)", none)
                + check(none, List.of(text), "count(*)", none)
                + check(none, none, "x=" + text, none)
                + check(none, none, "v=sum(v)", List.of(text));
    }

    private static int check(List<String> lets, List<String> filters, String aggregate, List<String> having) {
        InputSpec spec;
        try {
            spec = Programs.with(
                    AmongGoodRows.spec(',', AmongGoodRows.PARIS),
                    new ColumnFlags(
                            List.of("t"),
                            List.of("k"),
                            lets,
                            List.of(),
                            filters,
                            List.of(new AggSpec.OfExpression(aggregate)),
                            having,
                            List.of(),
                            true,
                            true,
                            List.of(),
                            List.of()));
        } catch (UsageException e) {
            assertThat(e.excerpt()).as(e.getMessage()).hasSize(2);
            assertThat(e.excerpt().get(1)).endsWith("^");
            return 0;
        }
        Twins.assertAlike(spec, Map.of("-", ROWS), 1, Integer.MAX_VALUE);
        return 1;
    }
}
