package io.mullion.table.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded slips in well-formed expressions, a word or a sign at a time. */
class MutatedExpressionsTest {
    private static final List<String> SAMPLES = List.of(
            "v * w + 1.5 / ( w % 2 ) - - v >= 1e3",
            "case when v > 1 then k else 'x' end || t",
            "case w when 7 then t when null then t + v end",
            "not v between 1 and w or k not in ( 'NA' , k , null ) and \"v\" is not null",
            "sum ( v * w ) / count ( * ) + count ( distinct k ) + p99.9 ( v )",
            "max ( t ) - min ( t ) > window_end - arg_min ( t , w )",
            "round ( pow ( v , w ) , w ) = least ( ln ( v ) , sqrt ( w ) , nullif ( v , 0 ) )",
            "substr ( k , v , w ) like lpad ( split_part ( k , '/' , w ) , w , '_' )",
            "hour ( date_trunc ( 'week' , to_timestamp ( v ) ) ) < cast ( first ( k ) as integer )",
            "regexp_replace ( k , '(a)|' , '\\1' , 'g' ) = concat ( v :: timestamp , coalesce ( t , w ) , true )");

    @Test
    void eachIsRefusedWithItsPlaceOrComputedAlike() {
        var random = new Random(18);
        List<String> words =
                SAMPLES.stream().flatMap(sample -> Stream.of(sample.split(" "))).toList();
        int count = Integer.getInteger("inputs", 2000);
        int accepted = 0;
        for (int i = 0; i < count; i++) {
            List<String> parts =
                    new ArrayList<>(List.of(SAMPLES.get(i % SAMPLES.size()).split(" ")));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(parts.size());
                String other = words.get(random.nextInt(words.size()));
                switch (random.nextInt(8)) {
                    case 0 -> parts.remove(at);
                    case 1 -> parts.add(at, other);
                    case 2 -> parts.set(at, other.substring(random.nextInt(other.length())));
                    // A word for a word mostly keeps the grammar, and so tries the types.
                    default -> parts.set(at, isWord(parts.get(at)) == isWord(other) ? other : parts.get(at));
                }
            }
            String text = String.join(" ", parts);
            try {
                accepted += AnyExpression.check(text);
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(accepted).isBetween(count / 10, 2 * count);
    }

    private static boolean isWord(String part) {
        return part.matches("[\\w'\"].*");
    }
}
