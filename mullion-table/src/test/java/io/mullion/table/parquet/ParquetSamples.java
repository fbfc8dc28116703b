package io.mullion.table.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/** The stored files of other writers, and ways to read a file whole. */
final class ParquetSamples {
    private static final Set<ParquetColumn.Kind> REFUSED =
            Set.of(ParquetColumn.Kind.LIST, ParquetColumn.Kind.MAP, ParquetColumn.Kind.UNSUPPORTED);

    private ParquetSamples() {}

    static Path sample(String name) {
        return Path.of("src/test/resources/parquet", name + ".parquet");
    }

    static List<ParquetColumn> readable(ParquetFile file) {
        return file.columns().stream()
                .filter(column -> !REFUSED.contains(column.kind()))
                .toList();
    }

    static ParquetColumn column(ParquetFile file, String name) {
        return file.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The texts of all readable columns, which are read together. */
    static Map<String, List<String>> texts(Path path) throws IOException {
        try (ParquetFile file = ParquetFile.open(path)) {
            List<ParquetColumn> columns = readable(file);
            List<List<String>> cells = read(file, columns, ParquetVector::text);
            Map<String, List<String>> texts = new LinkedHashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                texts.put(columns.get(i).name(), cells.get(i));
            }
            return texts;
        }
    }

    static <T> List<T> cells(Path path, String name, BiFunction<ParquetVector, Integer, T> cell) throws IOException {
        try (ParquetFile file = ParquetFile.open(path)) {
            return read(file, List.of(column(file, name)), cell).get(0);
        }
    }

    private static <T> List<List<T>> read(
            ParquetFile file, List<ParquetColumn> columns, BiFunction<ParquetVector, Integer, T> cell)
            throws IOException {
        List<List<T>> all = new ArrayList<>();
        columns.forEach(column -> all.add(new ArrayList<>()));
        RowGroupReader reader = file.reader(columns);
        for (int group = 0; group < file.rowGroups(); group++) {
            reader.open(group);
            for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                for (int i = 0; i < columns.size(); i++) {
                    ParquetVector vector = reader.vector(i);
                    for (int row = 0; row < rows; row++) {
                        all.get(i).add(vector.isNull(row) ? null : cell.apply(vector, row));
                    }
                }
            }
        }
        return all;
    }

    /** DuckDB gives a few floats, such as 5.16015625, more digits than they need. */
    private static boolean isShorterFloat(String ours, String theirs) {
        return ours.length() < theirs.length() && Float.valueOf(ours).equals(Float.valueOf(theirs));
    }

    static void assertReadAsByDuckDb(Path file, Path twin) throws Exception {
        Map<String, List<String>> texts = texts(file);
        assertThat(texts).isNotEmpty();
        for (Map.Entry<String, List<String>> column : texts.entrySet()) {
            List<String> expected = DuckDbOracle.texts(twin, column.getKey());
            assertThat(column.getValue().size()).as(column.getKey()).isEqualTo(expected.size());
            boolean floats = DuckDbOracle.column(
                            "SELECT column_name FROM (DESCRIBE FROM '" + twin + "') WHERE column_type = 'FLOAT'")
                    .contains(column.getKey());
            for (int row = 0; row < expected.size(); row++) {
                String ours = column.getValue().get(row);
                if (!Objects.equals(ours, expected.get(row)) && !(floats && isShorterFloat(ours, expected.get(row)))) {
                    assertThat(ours).as("%s, row %d", column.getKey(), row).isEqualTo(expected.get(row));
                }
            }
        }
    }
}
