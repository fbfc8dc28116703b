package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code --let} and {@code --filter} mean where SQL does not say, or DuckDB differs. */
class ExpressionsTest {
    /** The value of an expression for one row, whose cells are written like {@code a=1,b=}. */
    private static Outcome compute(String expression, String cells, String... flags) {
        String csv =
                ("id=1," + cells).replaceAll("=[^,]*", "") + "\n" + ("id=1," + cells).replaceAll("[^,=]*=", "") + "\n";
        List<String> more = new ArrayList<>(List.of("--let", "v=" + expression));
        more.addAll(List.of(flags));
        return Outcome.piping(csv, "--window global --key v --agg count --raw-text", more.toArray());
    }

    private static String valueOf(String expression, String cells, String... flags) {
        List<String> rows = compute(expression, cells, flags).rows();
        assertThat(rows).hasSize(1);
        return rows.get(0).replaceFirst(",1$", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            a + b                     ; a=0.1,b=0.2                  ; 0.3
            a / b                     ; a=2,b=3                      ; 0.6666666666666667
            a / b                     ; a=7,b=2                      ; 3.5
            a / b                     ; a=1,b=0.0                    ; ``
            a % b                     ; a=1,b=0                      ; ``
            a * b                     ; a=999999999999999999,b=11    ; 10999999999999999989
            a * a                     ; a=4294967296                 ; 18446744073709551616
            a + b                     ; a=999999999999999999,b=0.1   ; 999999999999999999.1
            a - b                     ; a=-999999999999999999,b=1    ; -1000000000000000000
            a * b                     ; a=0.0000000001,b=0.0000000003; 0.00000000000000000003
            a % b                     ; a=1e30,b=7                   ; 1
            a > b                     ; a=999999999999999999,b=0.25  ; true
            a < b                     ; a=1e30,b=1e29                ; false
            round(a, -2000000000)     ; a=5                          ; 0
            pow(a, 64)                ; a=2                          ; 18446744073709551616
            sqrt(a)                   ; a=-1                         ; ``
            ln(a)                     ; a=0                          ; ``
            a < b                     ; a=9,b=10                     ; true
            a::text < b               ; a=9,b=10                     ; false
            a < '10'                  ; a=9                          ; false
            a = b                     ; a=1.0,b=1                    ; false
            a = b and a > 0           ; a=1.0,b=1                    ; true
            coalesce(a, c) = b and a > 0; a=1.0,b=1,c=               ; true
            b = nullif(a, 0)          ; a=1.0,b=1                    ; true
            a is not true             ; a=                           ; true
            a is false                ; a=no                         ; true
            2024 - 03 - 05 + a        ; a=0                          ; 2016
            a = 1                     ; a=1.0                        ; true
            a = '1'                   ; a=1.0                        ; false
            a > 5 and a like '0%'     ; a=007                        ; true
            split_part(a, ':', 2) + 1 ; a=ms:41                      ; 42
            split_part(a, ':', 3) + 1 ; a=ms:41                      ; ``
            a is null                 ; a=NA                         ; true
            a is null                 ; a=-                          ; false
            a is null or a > 0        ; a=-                          ; true
            a = 'NA'                  ; a=NA                         ; true
            a in ('US', 'NA')         ; a=NA                         ; true
            a                         ; a=NA                         ; NA
            coalesce(a, b, 0) + 1     ; a=,b=NA                      ; 1
            a + 1                     ; a=$5                         ; 6
            end - start               ; start=2,end=5                ; 3
            "and" || @x               ; and=a,@x=b                   ; ab
            a > 5 and b = 'n'         ; a=x,b=t                      ; false
            b = 't' or a > 5          ; a=x,b=t                      ; true
            if(b = 'n', a * 2, 0)     ; a=x,b=t                      ; 0
            a = 'é'                   ; a=e\u0301                    ; true
            """)
    void gives(String expression, String cells, String expected) {
        assertThat(valueOf(expression, cells)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            done - t                  ; 90.25
            t - done                  ; -90.25
            t + 30                    ; 2024-03-31T03:00:00+02:00
            t - 0.000001              ; 2024-03-31T01:59:29.999999+01:00
            hour(done)                ; 3
            epoch(t)                  ; 1711846770
            t > '2024-03-31 01:59'    ; true
            t < 1711846771            ; true
            t < done                  ; true
            substr(t, 1, 10)          ; 2024-03-31
            to_timestamp(86400)       ; 1970-01-02T01:00:00+01:00
            """)
    void timesGoByTheZoneAndDifferBySeconds(String expression, String expected) {
        assertThat(valueOf(
                        expression,
                        "t=2024-03-31 01:59:30,done=2024-03-31T01:01:00.25Z",
                        "--time",
                        "t",
                        "--zone",
                        "Europe/Paris"))
                .isEqualTo(expected);
    }

    @Test
    void aRepeatedHourStartsBeforeItsTimes() {
        assertThat(valueOf("date_trunc('hour', t)", "t=2024-10-27T00:30:00Z", "--zone", "Europe/Paris"))
                .isEqualTo("2024-10-27T02:00:00+02:00");
    }

    @Test
    void eachColumnOfATimeStandsForAllOfIt() {
        assertThat(valueOf("hour(day) || ' ' || day", "day=2024-01-31,clock=17:05", "--time", "day", "--time", "clock"))
                .isEqualTo("17 2024-01-31");
    }

    @Test
    void cellsFollowTheLocaleAndLiteralsDoNot() {
        assertThat(Outcome.piping(
                                "a;b\n1.234,5;x:0,5\n",
                                "--locale de --window global --agg",
                                "v=sum(a + 1.000 + '2.000' + split_part(b, ':', 2))")
                        .rows())
                .containsExactly("1238");
    }

    @Test
    void everyFlagCanNameAColumnOfLet() {
        String csv = """
                at,path,ms
                1700000001x,/api/a,5
                1700000002x,/web/b,50
                1700000003x,/api/c,6
                1700000004x,/api/c,9
                1700000005x,/api/d,1
                """;

        var outcome = Outcome.piping(
                csv,
                "--time t --key section --window global --trigger delta:ms/2500 --where ms>=5000 --where section!=web"
                        + " --where t>2023-01-01 --agg sum:ms --agg max:t --agg last:section",
                "--let",
                "t=rtrim(at, 'x')",
                "--let",
                "section=split_part(path, '/', 2)",
                "--let",
                "ms=ms * 1000");

        assertThat(outcome.lines())
                .containsExactly("section,timing,sum_ms,max_t,last_section", "api,early,20000,1700000004,api");
        assertThat(outcome.err()).contains("5 rows read", "--where left out 2 rows.");
    }

    @Test
    void aComputedTimeMakesTheWindows() {
        var outcome = Outcome.piping(
                "end,took\n1700000065,10\n1700000041,2\n1700000040,\n",
                "--time start --window tumbling:1m --agg count --filter took>0 --let start=end-took");

        assertThat(outcome.rows())
                .containsExactly(
                        "2023-11-14T22:13:00Z,2023-11-14T22:14:00Z,1", "2023-11-14T22:14:00Z,2023-11-14T22:15:00Z,1");
        assertThat(outcome.err()).contains("--filter left out 1 row.");
        Outcome.piping("end,took\n1700000040,\n", "--time start --window tumbling:1m --agg count --let start=end-took")
                .failsWith(1, "line 2", "\"start\": the time is missing");
    }

    @Test
    void nestedFieldsAndBooleansOfJson() {
        String rows = """
                {"r":{"ms":5},"hit":true}
                {"r":{"ms":7},"hit":false}
                {"r":{},"hit":true}
                """;

        var outcome = Outcome.piping(rows, "--window global --filter hit --agg count --agg", "twice=sum(r.ms * 2)");

        assertThat(outcome.rows()).containsExactly("2,10");
        assertThat(outcome.err()).contains("Missing: 1 value of \"r.ms * 2\".");
    }

    @Test
    void aColumnOfTimesOrConditionsThatIsReadAsNumbersGetsTheCastThatReadsIt() {
        String csv = "a,b\n2024-03-04 09:00,true\n2024-03-04 09:01,False\n";

        Outcome.piping(csv, "--window global --agg max(a)").failsWith(1, "max(x::timestamp)");
        Outcome.piping(csv, "--window global --agg avg(b)").failsWith(1, "avg(x::boolean)");
        assertThat(Outcome.piping(csv, "--window global --agg max(a::timestamp) --agg avg(b::boolean)")
                        .rows())
                .containsExactly("2024-03-04T09:01:00Z,0.5");
    }

    @Test
    void aMarkInTheColumnOfTimesCanBeNamed() {
        var outcome =
                Outcome.piping("t,v\n2024-03-04,1\nNA,2\n", "--time t --window global --agg sum:v --filter t!='NA'");

        assertThat(outcome.rows()).containsExactly("1");
    }

    @Test
    void aRowThatCannotBeComputedIsABadRow(@TempDir Path folder) throws IOException {
        String csv = "a,b\n1,x:2\nn,x:3\n4,x:y\n";
        String flags = "--window global --let n=split_part(b,':',2) --agg v=sum(a*n)";

        Outcome.piping(csv, flags).failsWith(1, "line 3, column \"a\": \"n\" is not a number", "--bad-rows");
        var outcome = Outcome.piping(csv, flags, "--bad-rows", folder.resolve("bad.csv"));

        assertThat(outcome.rows()).containsExactly("2");
        assertThat(outcome.err()).contains("Set aside 2 bad rows");
        assertThat(Files.readString(folder.resolve("bad.csv")))
                .contains("line 4", "v=sum(a*n)", "\"\"y\"\" is not a number");
    }

    @Test
    void fillReachesTheRowsThatAFilterLeavesOutUnlessItIsOnTheTime() {
        String rows = "a@1=1 b@25=0 b@45=0";

        assertThat(Shorthand.results(Shorthand.run(rows, "--window tumbling:10s --fill --agg count --filter v>0")
                        .rows()))
                .containsExactly("a 0-10 1", "a 10-20 0", "a 20-30 0", "a 30-40 0");
        assertThat(Shorthand.results(
                        Shorthand.run(rows, "--window tumbling:10s --fill --agg count --filter (v>0)and(t<30)")
                                .rows()))
                .containsExactly("a 0-10 1", "a 10-20 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            --filter; a > 1 b < 2          ; 6 ; an operator should come here, not "b"
            --filter; 'a b' = '1'          ; 0 ; put its name in double quotes
            --filter; not 'a b' in ('1')   ; 4 ; put its name in double quotes
            --agg   ; n=distinct('path')   ; 11; put its name in double quotes
            --agg   ; n=sum('a b' * 2)     ; 6 ; put its name in double quotes
            --agg   ; n=sum(a b)           ; 8 ; whose name has a space in double quotes
            --filter; a >                  ; 3 ; a value should come at the end
            --filter; (a > 1               ; 6 ; ")" should come at the end
            --filter; a > 1)               ; 5 ; has no opening bracket
            --filter; path = 'x            ; 7 ; never closed
            --filter; a > 1 && a < 3       ; 6 ; Write "and" between conditions
            --filter; 1 < a < 3            ; 6 ; cannot be chained
            --filter; a = null             ; 2 ; x is null
            --filter; a > 5ms              ; 4 ; without a unit
            --filter; a --1 > 0            ; 2 ; starts a comment
            --filter; a + 1                ; 2 ; where a condition is needed
            --filter; a > 1 + 'x'          ; 8 ; "x" is not a number
            --filter; t > 'noon'           ; 4 ; "noon" is not a
            --filter; t * 2 > 1            ; 0 ; this is a time, where a number is needed
            --filter; lenght(path) > 1     ; 0 ; no function "lenght". Did you mean "length"?
            --filter; a > 0 and paht = 'x' ; 10; no column "paht"
            --filter; a > 0 and paht = 'x' ; 10; Did you mean "path"?
            --filter; path = "GET"         ; 7 ; 'single quotes'
            --filter; sum(a) > 1           ; 0 ; use --having
            --filter; round(a, 1, 2) > 1   ; 0 ; round takes 1 to 2 arguments, not 3
            --filter; a > 2024-03-05       ; 4 ; 'single quotes'
            --filter; a is 5               ; 5 ; null, true or false
            --filter; t::date = t          ; 3 ; date_trunc('day', t)
            --filter; extract(hour from t) = 9 ; 0 ; as in hour(t)
            --filter; t + interval 5 minute > t; 13; subtract seconds
            --agg   ; sum(a) as total      ; 7 ; total=sum(x)
            --agg   ; total=sum:a          ; 9 ; total=sum(x)
            --agg   ; sum(a) filter (where a > 1); 7 ; case when
            --agg   ; x=quantile_cont(a, 0.9)    ; 2 ; p95(x)
            --agg   ; x=max(a) - min(t)    ; 11; max(x::timestamp)
            --let   ; a * 2                ; 0 ; needs a name
            --let   ; x=regexp_extract(path, '(')   ; 23; not a regular expression
            --let   ; x=regexp_extract(path, 'a', 1); 28; no group "1"
            --let   ; x=regexp_extract(path, path)  ; 23; the same for all rows
            --let   ; x=date_trunc('eon', t)        ; 13; no such unit
            --let   ; x=a::blob            ; 5 ; no such type
            --agg   ; x=a * 2              ; 2 ; must stand inside an aggregate
            --agg   ; x=sum(max(a))        ; 6 ; pipe them into a second run
            --agg   ; x=smu(a)             ; 2 ; Did you mean "sum"?
            --agg   ; x=p101(a)            ; 2 ; from 0 to 100
            --agg   ; x=avg(t)             ; 6 ; this is a time
            --agg   ; count=sum(a)         ; 0 ; two columns of the results are named "count"
            --having; cuont > 1            ; 0 ; Did you mean "count"?
            """)
    void anErrorPointsAtItsPlaceBeforeAnyRowIsRead(String flag, String value, int at, String message) {
        var outcome =
                Outcome.piping("t,a,path\nno time,no number\n", "--time t --window global --agg count", flag, value);

        List<String> lines = outcome.err().lines().toList();
        assertThat(lines).hasSize(3);
        assertThat(lines.get(0)).startsWith("mullion: " + flag).contains(message);
        assertThat(lines.subList(1, 3)).containsExactly("  " + value, "  " + " ".repeat(at) + "^");
        assertThat(outcome.status()).isEqualTo(2);
    }

    @Test
    void nestingAndLengthHaveLimits() {
        assertThat(valueOf("(".repeat(99) + "a" + ")".repeat(99), "a=1")).isEqualTo("1");
        assertThat(valueOf("a=0" + " or a=1".repeat(1000), "a=1")).isEqualTo("true");
        for (String deep : List.of(
                "(".repeat(4000) + "a", "a" + "+1".repeat(4000), "not ".repeat(2000) + "a", "- ".repeat(4000) + "a")) {
            assertThat(compute(deep, "a=1").err())
                    .contains("may have at most 100 levels")
                    .hasLineCount(3)
                    .hasSizeLessThan(400);
        }
        assertThat(compute("a" + " ".repeat(10_000), "a=1").err()).contains("may have at most 10,000 characters");
    }

    /** Each column is made of the one before it, in place of x. */
    private static Outcome chain(int count, String step, String cell) {
        List<String> flags = new ArrayList<>();
        for (int i = 1; i <= count; i++) {
            flags.addAll(List.of("--let", "c" + i + "=" + step.replace("x", "c" + (i - 1))));
        }
        return Outcome.piping("c0\n" + cell + "\n", "--window global --agg max:c" + count, flags.toArray());
    }

    @Test
    @Timeout(60)
    void noChainOfColumnsRunsAway() {
        assertThat(chain(100, "x + x", "1").rows())
                .containsExactly(BigInteger.TWO.pow(100).toString());
        assertThat(chain(100, "coalesce(x, x)", "7").rows()).containsExactly("7");
        chain(60, "x or x", "maybe").failsWith(1, "neither true nor false");
        chain(100, "x * x", "3").failsWith(1, "more than 1,000 digits");
        chain(100, "x || x", "1").failsWith(1, "more than 4,000,000 characters");
        assertThat(chain(2000, "x + 1", "1").err()).contains("may have at most 500 levels");
    }

    @Test
    @Timeout(60)
    void noTextHangsAPattern() {
        compute("regexp_matches(a, '(.*a){12}b')", "a=" + "a".repeat(60)).failsWith(1, "line 2", "too many steps");
        assertThat(valueOf("regexp_matches(a, '^(a|b)*$')", "a=" + "ab".repeat(10_000)))
                .isEqualTo("true");
        assertThat(valueOf("a like '%a%a%a%a%a%a%a%a%b'", "a=" + "a".repeat(5000)))
                .isEqualTo("false");
    }

    @Test
    void aRowThatIsTooMuchForAPatternDoesNotAffectTheNext(@TempDir Path folder) {
        String matching = "a".repeat(12) + "b";
        String csv = String.join("\n", "a", matching, "a".repeat(60), matching, "b");

        var outcome = Outcome.piping(
                csv,
                "--window global --agg n=sum(regexp_matches(a,'(.*a){12}b')) --agg count",
                "--bad-rows",
                folder.resolve("bad.csv"));

        assertThat(outcome.rows()).containsExactly("2,3");
        assertThat(outcome.err()).contains("Set aside 1 bad row");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"lower(k); name it with --let", "k,v; repeat the flag"})
    void aKeyThatIsNoSingleColumnGetsItsCure(String key, String cure) {
        Outcome.piping("k,v\na,1\n", "--window global --agg count --key " + key).failsWith(2, "has no column", cure);
    }
}
