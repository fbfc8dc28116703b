package io.mullion.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** The checks on whole data sets, on files that the test writes itself. */
class GeneratedFilesTest extends DataSetChecks {
    private final Path folder;

    GeneratedFilesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Override
    Path find(String name) throws IOException {
        return GeneratedDataSets.write(folder, name);
    }

    @Override
    int rowsIn(String name) {
        return GeneratedDataSets.ROWS;
    }
}
