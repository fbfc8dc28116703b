package io.mullion.cli.run;

import io.mullion.cli.kafka.Kafka;
import io.mullion.cli.spec.OutputName;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.table.output.Compression;
import io.mullion.table.output.Destination;
import io.mullion.table.output.Draft;
import io.mullion.table.output.Outlet;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.OutputFormat;
import java.io.OutputStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses how each output is written: to a stream, as a draft, counted by checkpoints, or to a topic. */
final class OutputTargets {
    private final RunSpec spec;
    private final Environment environment;
    private final @Nullable String checkpoints;

    OutputTargets(RunSpec spec, Environment environment) {
        this.spec = spec;
        this.environment = environment;
        this.checkpoints = spec.durability().checkpointDir();
    }

    Outlet results() {
        String file = spec.output().file();
        return Topic.is(file) && !spec.watch().dry() ? Kafka.output(spec) : place("output", file, checkpoints != null);
    }

    /** Whether a file that the run writes as it goes is a {@link Draft}. */
    static boolean isDraft(RunSpec spec, String file) {
        return spec.durability().checkpointDir() == null && !Topic.is(file) && !Destination.isStream(file);
    }

    /** Whether the run has drafts that someone may be reading as they grow. */
    static boolean growsInPlace(RunSpec spec) {
        return RunFiles.hasLiveInput(spec)
                && !spec.waitsForTheEnd()
                && !spec.watch().dry()
                && Stream.of(
                                spec.output().file(),
                                spec.output().lateFile(),
                                spec.input().badRows())
                        .anyMatch(file -> file != null && isDraft(spec, file));
    }

    Destination lateRows(String file) {
        return place("late-output", file, checkpoints != null);
    }

    /** A source that is read again from its start gives its bad rows again. */
    Destination badRows(String file) {
        return place("bad-rows", file, checkpoints != null && !spec.readsAgain());
    }

    private Destination place(String role, String file, boolean counted) {
        if (spec.watch().dry()) {
            return Destination.direct(
                    InputSpec.STANDARD_STREAM, OutputStream.nullOutputStream(), null, Compression.NONE);
        }
        Compression compression = OutputName.heeded(file, spec.rules()).compression();
        if (isDraft(spec, file)) {
            // Parquet cannot be read as it grows.
            boolean readable = !role.equals("output") || spec.output().format() != OutputFormat.PARQUET;
            return Destination.drafted(file, readable && growsInPlace(spec), compression);
        }
        return Destination.direct(file, environment.out(), counted ? role : null, compression);
    }
}
