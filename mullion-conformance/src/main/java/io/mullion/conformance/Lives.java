package io.mullion.conformance;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.checkpoint.CheckpointFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jobs that play one scenario in turn. Each starts from a checkpoint of the one before. */
final class Lives implements AutoCloseable {
    private final Pipeline pipeline;
    private final JobOptions options;
    private final @Nullable Path folder;
    private Job job;

    Lives(Pipeline pipeline, Platform platform, Variant variant, List<Step> steps) {
        boolean restores = platform.restores() && steps.stream().anyMatch(step -> step.op() == Step.Op.RESTORE);
        JobOptions plain = variant.general() ? platform.options().withGeneralAlgorithm() : platform.options();
        try {
            this.folder = restores ? Files.createTempDirectory("mullion-conformance") : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.pipeline = pipeline;
        this.options = folder == null ? plain : plain.withCheckpoints(CheckpointFolder.at(folder, 1));
        this.job = pipeline.start(options);
    }

    Job job() {
        return job;
    }

    void restore() {
        if (folder != null) {
            job.checkpoint(Map.of());
            job.close();
            job = pipeline.start(options);
        }
    }

    @Override
    public void close() {
        job.close();
        if (folder != null) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
