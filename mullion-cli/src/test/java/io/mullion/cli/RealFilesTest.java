package io.mullion.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** A second check on public data sets, which are not in the repository. {@link GeneratedFilesTest} is the first. */
class RealFilesTest extends DataSetChecks {
    private static final Path DATA = Path.of("../../shared/data");

    @Override
    Path find(String name) {
        Path file = DATA.resolve(name);
        assumeTrue(Files.exists(file), () -> file + " is not here");
        return file;
    }

    @Override
    int rowsIn(String name) {
        return switch (name) {
            case "wikiticker-2015-09-12-sampled.json.gz" -> 39_244;
            case "taxis.csv.gz" -> 6_433;
            case "usgs-all_month.csv.gz" -> 11_413;
            case "ooo-d-2.csv.gz" -> 10_800;
            case "blocks_timestamps.csv.gz" -> 78_265;
            case "machine_temperature_system_failure.csv.gz" -> 22_695;
            case "nyc-weather-2013.csv.gz" -> 26_115;
            default -> throw new IllegalArgumentException(name);
        };
    }
}
