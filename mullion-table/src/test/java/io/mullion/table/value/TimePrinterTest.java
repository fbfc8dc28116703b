package io.mullion.table.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimePrinterTest {
    /** Monrovia's clocks were 44 minutes and 30 seconds behind until 1972. */
    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Paris", "Africa/Monrovia", "-03:30"})
    void aTimeIsSpelledAlikeWhateverCameBefore(String name) {
        var zone = ZoneId.of(name);
        var printer = new TimePrinter(zone);
        var random = new Random(1);
        for (String around : List.of("1972-01-07T00:44:30Z", "2024-10-27T01:00:00Z", "1970-01-01T00:00:00Z")) {
            for (int i = 0; i < 500; i++) {
                var time = Instant.parse(around).plusMillis((random.nextInt(2000) - 1000L) * (i % 2 == 0 ? 100 : 37));
                String pattern = time.toEpochMilli() % 1000 == 0
                        ? "uuuu-MM-dd'T'HH:mm:ssXXXXX"
                        : "uuuu-MM-dd'T'HH:mm:ss.SSSXXXXX";

                assertThat(printer.print(time.toEpochMilli()))
                        .isEqualTo(DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                                .format(time.atZone(zone)));
            }
        }
    }
}
