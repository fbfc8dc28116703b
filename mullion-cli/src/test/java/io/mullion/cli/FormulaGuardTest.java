package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No text becomes a formula where a spreadsheet splits on semicolons or tabs. */
class FormulaGuardTest {
    private static final String FLAGS = "--key k --window global --agg count";

    /** Both columns are CSV cells as written, with Java's escapes. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x;=1+1          | x;'=1+1
            x\\t@SUM(A1)    | x\\t'@SUM(A1)
            =a;+b;-c        | '=a;'+b;'-c
            ;;=a            | ;;'=a
            x;＝a           | x;'＝a
            "x\\n=1+1"      | "x\\n'=1+1"
            "x;""=1+1"" y"  | "x;'""=1+1"" y"
            x;-2+3          | x;'-2+3
            x;=\\tA1        | x;'=\\tA1
            x;-1\\t*A1      | x;'-1\\t*A1
            x;-5;+1.5e3;-;y | x;-5;+1.5e3;-;y
            x\\t-5\\t-      | x\\t-5\\t-
            a=b;c=d;        | a=b;c=d;
            """)
    void eachPartOfACellIsGuarded(String cell, String expected) {
        String csv = "k,v\n" + cell.translateEscapes() + ",1\n";
        Outcome outcome = Outcome.piping(csv, FLAGS);
        assertThat(outcome.out()).isEqualTo("k,count\n" + expected.translateEscapes() + ",1\n");
        assertThat(outcome.err().contains("apostrophe before 1 cell")).isEqualTo(!cell.equals(expected));
        assertThat(Outcome.piping(csv, FLAGS + " --raw-text").out()).isEqualTo(csv.replace("k,v", "k,count"));
    }

    @Test
    void soAreHeadingsValuesAndBadRows(@TempDir Path folder) throws IOException {
        Path bad = folder.resolve("bad");
        Outcome outcome = Outcome.piping(
                "k;=a,v,n\nx,y;=b,1\nx,z,w;=c\n",
                "--delimiter , --key k;=a --window global --agg last:v --agg sum:n --bad-rows",
                bad);
        assertThat(outcome.lines()).containsExactly("k;'=a,last_v,sum_n", "x,y;'=b,1");
        assertThat(Files.readString(bad)).contains("x,z,w;'=c").doesNotContain(";=");
    }
}
