package io.mullion.cli.run;

import io.mullion.cli.kafka.Kafka;
import io.mullion.cli.output.Destination;
import io.mullion.cli.output.Draft;
import io.mullion.cli.output.Outlet;
import io.mullion.cli.resume.CountedFile;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Chooses how each output is written: to a stream, as a draft, counted by checkpoints, or to a topic. */
final class Places {
    private final RunSpec spec;
    private final Environment environment;
    private final @Nullable String checkpoints;

    Places(RunSpec spec, Environment environment) {
        this.spec = spec;
        this.environment = environment;
        this.checkpoints = spec.durability().checkpointDir();
    }

    Outlet results() {
        String file = spec.output().file();
        if (spec.watch().dry()) {
            return place("output", file, false);
        }
        if (Topic.is(file)) {
            return Kafka.output(spec, environment.stop(), environment.err());
        }
        if (checkpoints != null || CountedFile.isStream(file)) {
            return place("output", file, checkpoints != null);
        }
        return new Destination(file, new Draft(file, growsInPlace(spec)));
    }

    /** Whether results go to a plain file, without checkpoints, as they fire. */
    static boolean growsInPlace(RunSpec spec) {
        String file = spec.output().file();
        return FileChecks.hasLiveInput(spec)
                && !spec.waitsForTheEnd()
                && spec.durability().checkpointDir() == null
                && !spec.watch().dry()
                && !Topic.is(file)
                && !CountedFile.isStream(file);
    }

    Destination lateRows(String file) {
        return place("late-output", file, checkpoints != null);
    }

    /** Any other source is read again from its start, and gives its bad rows again. */
    Destination badRows(String file) {
        return place("bad-rows", file, checkpoints != null && spec.source().topic() != null && !spec.sortsRows());
    }

    private Destination place(String role, String file, boolean counted) {
        if (spec.watch().dry()) {
            return new Destination(RunSpec.STANDARD_STREAM, OutputStream.nullOutputStream(), null);
        }
        return new Destination(
                file, environment.out(), counted ? CountedFile.of(role, file, environment.stop()) : null);
    }
}
