package io.mullion.examples.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the packaged job on a real cluster. The pom's profile "slow" supplies the jars. */
@Tag("slow")
class TakingsClusterIT {
    private static final String VERSION = System.getProperty("cluster.version");
    private static final Path LIB = Path.of(System.getProperty("cluster.lib"));
    private static final Path JOB = Path.of(System.getProperty("cluster.job"));
    private static final Path RUNS = Path.of(System.getProperty("cluster.runs"));

    // The input lasts far longer than a busy machine needs for its first checkpoints.
    private static final long SALES = 80_000;
    private static final long RATE = 2_000;

    @Test
    void jobJarHoldsMullionAndNoFlink() throws Exception {
        assertThat(classes(JOB))
                .contains("io/mullion/flink/Mullion.class", "io/mullion/windows/TimeWindow.class")
                .allMatch(name -> name.startsWith("io/mullion/"));
    }

    @Test
    void clusterHasNoMullionAndNothingOfTheOtherExamples() throws Exception {
        try (var jars = Files.list(LIB)) {
            for (Path jar : jars.toList()) {
                assertThat(classes(jar))
                        .as("%s", jar)
                        .noneMatch(name -> name.matches("(io/mullion|io/micrometer|org/apache/kafka)/.*"));
            }
        }
    }

    @Test
    void resultsAreExactThoughATaskManagerIsKilled() throws Exception {
        Path folder = Files.createTempDirectory(RUNS, "cluster-run-");
        System.out.printf("Starting Flink %s, with its logs in %s%n", VERSION, folder);
        try (var cluster = new Cluster(LIB, folder)) {
            run(cluster, folder.resolve("output"));
        } catch (Exception | AssertionError e) {
            throw new AssertionError(e + "\nThe logs are in " + folder, e);
        }
    }

    private static void run(Cluster cluster, Path output) throws Exception {
        cluster.start("taskmanager-1", "taskmanager-2");
        assertThat(cluster.read("/overview").path("flink-version").asText()).isEqualTo(VERSION);
        String job = cluster.submit(JOB, output.toUri().toString(), "" + SALES, "" + RATE);

        // Only a completed checkpoint commits results, and one that does also holds windows that are still open.
        cluster.await("the first results", () -> !Results.committed(output).isEmpty() || hasEnded(cluster, job));
        long checkpoint = checkpoint(cluster, job, "completed");
        JsonNode subtask = cluster.read(job + "/vertices/"
                        + windows(cluster, job).required("id").asText())
                .requiredAt("/subtasks/0");
        assertThat(subtask.path("status").asText()).as("the windows' subtask").isEqualTo("RUNNING");
        String victim = subtask.required("taskmanager-id").asText();
        cluster.kill(victim);
        System.out.printf("Killed %s, which ran windows, after checkpoint %d%n", victim, checkpoint);

        cluster.await("the job's end", () -> hasEnded(cluster, job));
        assertThat(cluster.read(job).path("state").asText()).as("the job").isEqualTo("FINISHED");
        long restored = checkpoint(cluster, job, "restored");
        assertThat(restored).as("the restored checkpoint").isGreaterThanOrEqualTo(checkpoint);
        // Flink counts from the last restart. Exact results would prove nothing if that read all the input, or none.
        long read = windows(cluster, job).requiredAt("/metrics/read-records").asLong();
        assertThat(read).as("the sales read after the restore").isStrictlyBetween(0L, SALES);
        System.out.printf("Restored checkpoint %d, with %d of %d sales to go%n", restored, read, SALES);

        List<String> results = Results.committed(output);
        Results.assertExact(results, Results.bruteForce(SALES));
        System.out.printf("All %d results are exact%n", results.size());
    }

    private static boolean hasEnded(Cluster cluster, String job) throws Exception {
        return Set.of("FINISHED", "FAILED", "CANCELED")
                .contains(cluster.read(job).path("state").asText());
    }

    /** Returns the id of the latest checkpoint that was "completed" or "restored". Flink's answer can lag behind. */
    private static long checkpoint(Cluster cluster, String job, String kind) throws Exception {
        String pointer = "/latest/" + kind + "/id";
        cluster.await(
                "a " + kind + " checkpoint",
                () -> cluster.read(job + "/checkpoints").at(pointer).isNumber() || hasEnded(cluster, job));
        JsonNode id = cluster.read(job + "/checkpoints").at(pointer);
        assertThat(id.isNumber())
                .withFailMessage("The job ended with no %s checkpoint", kind)
                .isTrue();
        return id.asLong();
    }

    private static JsonNode windows(Cluster cluster, String job) throws Exception {
        for (JsonNode vertex : cluster.read(job).path("vertices")) {
            if (vertex.path("name").asText().startsWith("Mullion")) {
                return vertex;
            }
        }
        throw new AssertionError("The job has no operator of Mullion's");
    }

    private static List<String> classes(Path jar) throws IOException {
        try (var file = new JarFile(jar.toFile())) {
            return file.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .toList();
        }
    }
}
