package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhereTest {
    private static final String FLAGS = "--time t --key id --window global --agg count";
    private static final String ROWS = """
            id,t,v,name,version
            a,2024-01-30,9,é,2
            b,2024-01-31T01:00:00+01:00,10.0,Zoe,1.2.3
            c,1706745600,1e2,x=y,12e45678
            d,2024-02-02,NA,,2.0
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v=10                    | b
            v==10                   | b
            v!=10                   | acd
            v<10                    | a
            v<=10                   | ab
            v>10                    | c
            V >= 10                 | bc
            v>9&v<100               | b
            v=NA                    | d
            name=e\u0301            | a
            name=zoe                | ''
            name=x=y                | c
            name=                   | d
            name!=                  | abc
            name>a                  | ac
            t=2024-01-31            | b
            t>=2024-01-31&t<2 Feb 2024 | bc
            version=2               | ad
            version!=2              | bc
            version=1.2.3           | b
            version=12e45678        | c
            """)
    void keepsTheRowsThatMeetEveryCondition(String conditions, String kept) {
        var flags = new ArrayList<String>();
        for (String condition : conditions.split("&", -1)) {
            flags.add("--where");
            flags.add(condition);
        }
        var outcome = Outcome.piping(ROWS, FLAGS, flags.toArray());
        assertThat(String.join("", outcome.rows()).replace(",1", "")).isEqualTo(kept);
        assertThat(outcome.err()).contains("4 rows read", "--where left out " + (4 - kept.length()) + " row");
    }

    @Test
    void reachesIntoJson() {
        String text = "{\"a\":{\"ok\":true},\"v\":1}\n{\"a\":{\"ok\":false},\"v\":2}\n{\"v\":4}\n";
        String flags = "--window global --agg sum:v --where";
        assertThat(Outcome.piping(text, flags, "a.ok=true").rows()).containsExactly("1");
        assertThat(Outcome.piping(text, flags, "a.ok!=true").rows()).containsExactly("6");
        Outcome.piping(text, flags, "a.okay=true").failsWith(2, "\"a.okay\"", "\"a.ok\"");
    }

    @Test
    void aRowThatIsLeftOutMayHoldAnything() {
        assertThat(Outcome.piping("k,v\na,1\nb,oops\n", "--window global --agg sum:v --where v>0 --where k=a")
                        .rows())
                .containsExactly("1");
    }

    @Test
    void aValueThatCannotBeComparedIsABadRow() {
        Outcome.piping(ROWS, FLAGS + " --where name>5").failsWith(1, "line 2, column \"name\": \"é\" is not a number");
        String text = "k;v\na;1,5\n";
        String flags = "--window global --agg count --where v=1.5";
        Outcome.piping(text, flags).failsWith(1, "line 2", "--locale");
        assertThat(Outcome.piping(text, flags + " --locale de").rows()).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v", "=1", "v<>1", "v=>1", "v>", "v>1,5", "t>soon", "t=01/02/2024"})
    void aMalformedConditionIsRefused(String condition) {
        Outcome.piping(ROWS, FLAGS + " --where", condition).failsWith(2, "--where " + condition);
    }

    @Test
    void anUnknownColumnListsTheRealOnes() {
        Outcome.piping(ROWS, FLAGS + " --where w=1").failsWith(2, "no column \"w\"", "\"name\", \"version\"");
    }
}
