package io.mullion.conformance;

import io.mullion.Input;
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

/** The job that plays a scenario. A restore step replaces it with a new job that starts from its checkpoint. */
final class RestartableJob implements AutoCloseable {
    private final Pipeline pipeline;
    private final HostChoice hosts;
    private final boolean general;
    private final boolean checkpoints;
    private @Nullable Path folder;
    private int restores;
    private Job job;

    RestartableJob(Pipeline pipeline, HostChoice hosts, Variant variant, List<Step> steps) {
        this(pipeline, hosts, variant.general(), steps.stream().anyMatch(step -> step.op() == Step.Op.RESTORE));
    }

    RestartableJob(Pipeline pipeline, HostChoice hosts, boolean general, boolean restored) {
        this.pipeline = pipeline;
        this.hosts = hosts;
        this.general = general;
        this.checkpoints = hosts.restores() && restored;
        try {
            this.job = start();
        } catch (RuntimeException e) {
            deleteFolder();
            throw e;
        }
    }

    private Job start() {
        JobOptions hosted = hosts.options(restores, this::folder);
        JobOptions plain = general ? hosted.withGeneralAlgorithm() : hosted;
        return pipeline.start(checkpoints ? plain.withCheckpoints(CheckpointFolder.at(folder(), 1)) : plain);
    }

    /** Returns the folder that holds both the checkpoints and the state on disk. */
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

    /** Does what a step says, with the input that the scenario's window reads. */
    void perform(Step step, Input<Element> input) {
        switch (step.op()) {
            case ELEMENT -> {
                Long timestamp = step.ts();
                if (timestamp == null) {
                    job.push(input, step.newElement());
                } else {
                    job.push(input, step.newElement(), timestamp);
                }
            }
            case WATERMARK -> job.advanceWatermark(input, step.target());
            case CLOCK -> job.advanceClock(step.target());
            case FINISH -> job.finish();
            case RESTORE -> restore();
        }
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
