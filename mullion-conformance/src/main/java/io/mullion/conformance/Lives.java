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
    private final Hosting hosting;
    private final boolean general;
    private final boolean checkpoints;
    private @Nullable Path folder;
    private int restores;
    private Job job;

    Lives(Pipeline pipeline, Hosting hosting, Variant variant, List<Step> steps) {
        this(pipeline, hosting, variant.general(), steps.stream().anyMatch(step -> step.op() == Step.Op.RESTORE));
    }

    Lives(Pipeline pipeline, Hosting hosting, boolean general, boolean restored) {
        this.pipeline = pipeline;
        this.hosting = hosting;
        this.general = general;
        this.checkpoints = hosting.restores() && restored;
        try {
            this.job = start();
        } catch (RuntimeException e) {
            deleteFolder();
            throw e;
        }
    }

    private Job start() {
        JobOptions hosted = hosting.options(restores, this::folder);
        JobOptions plain = general ? hosted.withGeneralAlgorithm() : hosted;
        return pipeline.start(checkpoints ? plain.withCheckpoints(CheckpointFolder.at(folder(), 1)) : plain);
    }

    /** Checkpoints and state on disk share it. */
    private Path folder() {
        if (folder == null) {
            try {
                folder = Files.createTempDirectory("mullion-conformance");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return folder;
    }

    Job job() {
        return job;
    }

    void restore() {
        if (checkpoints) {
            job.checkpoint(Map.of());
            job.close();
            restores++;
            job = start();
        }
    }

    @Override
    public void close() {
        job.close();
        deleteFolder();
    }

    private void deleteFolder() {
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
