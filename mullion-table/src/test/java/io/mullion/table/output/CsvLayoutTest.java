package io.mullion.table.output;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.Decimal;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CsvLayoutTest {
    @Test
    void cellsAreWrittenAsFastCsvAndBigDecimalSpellThem() throws IOException {
        var random = new Random(1);
        var actual = new StringWriter();
        var expected = new StringWriter();
        var layout = new CsvLayout(actual, List.of(), false, new Formulas(false, RulesVersion.V2));
        var guard = new Formulas(false, RulesVersion.V2);
        String letters = "aZ09 -_./:,\"\n\r\t;=+@#'\u00E9";
        try (var csv = CsvWriter.builder()
                .commentCharacter('\0')
                .lineDelimiter(LineDelimiter.LF)
                .build(expected)) {
            for (int i = 0; i < 20_000; i++) {
                long whole = random.nextLong() >> random.nextInt(64);
                BigDecimal number =
                        BigDecimal.valueOf(random.nextInt(9) == 0 ? 0 : whole / 1000 * 1000, random.nextInt(24) - 3);
                String text = random.ints(random.nextInt(4), 0, letters.length())
                        .mapToObj(at -> letters.substring(at, at + 1))
                        .collect(Collectors.joining());
                layout.write(new Object[] {text, whole, number, null});
                csv.writeRecord(
                        guard.disarm(text),
                        Long.toString(whole),
                        number.stripTrailingZeros().toPlainString(),
                        "");
                csv.flush();
                assertThat(actual.toString()).isEqualTo(expected.toString());
                assertThat(Decimal.format(number))
                        .isEqualTo(number.stripTrailingZeros().toPlainString());
                actual.getBuffer().setLength(0);
                expected.getBuffer().setLength(0);
            }
        }
    }
}
