package io.mullion.connect;

import io.mullion.Job;
import io.mullion.PendingCheckpoint;
import io.mullion.internal.util.CheckpointPacer;
import io.mullion.internal.util.CheckpointSchedule;
import io.mullion.state.CheckpointException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Orders the steps of a run's checkpoints, and of its recovery from one.
 *
 * <p>Invariant: a checkpoint begins between two polls, after every sink has prepared all that the job has given it. The
 * run may go on while it is written. Only what was prepared is committed, and not before the checkpoint is on the disk;
 * no other checkpoint begins until then. What a crash kept from being committed is committed before the next run reads an
 * element.
 */
final class CheckpointCoordinator {
    /** Follows any advice to delete the checkpoints. The inputs may no longer hold what the outputs were made from. */
    static final String STARTING_AGAIN =
            " Starting again replaces the output files, so first move away any that you want to keep.";

    private final Connect connect;
    private final Job job;
    private final @Nullable Path folder;
    private final CheckpointSchedule schedule;
    private final CheckpointPacer pacer = new CheckpointPacer(System::nanoTime);

    /** Sinks come first, so that a source hears of a position only when its results are out. */
    private final List<Connector> connectors = new ArrayList<>();

    private final Map<Connector, Map<String, String>> restored = new LinkedHashMap<>();

    /** The positions of the checkpoint that has begun, until they are committed. */
    private final Map<Connector, Map<String, String>> prepared = new LinkedHashMap<>();

    private @Nullable PendingCheckpoint underWay;

    /** All that tells whether the job has changed, as of the start of the newest checkpoint. */
    private @Nullable List<Object> stored;

    private boolean requested;
    private boolean finished;

    CheckpointCoordinator(Connect connect, Job job, @Nullable Path folder) {
        this.connect = connect;
        this.job = job;
        this.folder = folder;
        this.schedule = new CheckpointSchedule(connect.interval, System::nanoTime);
        connectors.addAll(connect.sinks);
        connectors.addAll(connect.sources);
    }

    /** Opens each source and sink at its position. Nothing is committed until all have agreed to theirs. */
    void openAll() {
        StoredPositions positions = positions();
        finished = positions.isFinished();
        checkNames(ConnectedSource.KIND, connect.sources, positions);
        checkNames(ConnectedSink.KIND, connect.sinks, positions);
        for (Connector connector : connectors) {
            if (positions.names(connector.kind).contains(connector.name)) {
                restored.put(connector, positions.get(connector.kind, connector.name));
            }
        }
        connect.sources.forEach(source -> source.open(new Context(source), positions));
        connect.sinks.forEach(sink -> sink.open(new Context(sink), positions));
        stored = job.restoreReport().isFromCheckpoint() ? progress() : null;
    }

    private StoredPositions positions() {
        if (!job.restoreReport().isFromCheckpoint() || StoredPositions.areIn(job.position())) {
            return new StoredPositions(job.position());
        }
        if (connect.takeOver == null) {
            throw cannotResume(
                    "a plain or live job took it, so it has no positions for sources and sinks",
                    "Translate its position with Connect.takeOver");
        }
        return new StoredPositions(connect.takeOver.apply(job));
    }

    /** If one connector is gone and another is new, it may have been renamed, and would start from the beginning. */
    private void checkNames(String kind, List<? extends Connector> present, StoredPositions positions) {
        Set<String> gone = positions.names(kind);
        Connector added = null;
        for (Connector connector : present) {
            added = gone.remove(connector.name) ? added : connector;
        }
        if (added != null && finished) {
            throw cannotResume("that run has finished, so the new " + added + " would never be used", "Leave it out");
        }
        for (String name : gone) {
            if (added != null && !positions.get(kind, name).isEmpty()) {
                throw cannotResume(
                        "it has a position for the " + kind + " \"" + name + "\", which is gone, and none for the "
                                + added,
                        "If they are the same, keep the old name. If not, remove one and add the other in two runs");
            }
        }
        for (String name : gone) {
            connect.log.accept(Level.WARNING, "The " + kind + " \"" + name + "\" is gone, so its position is dropped.");
        }
    }

    private RuntimeException cannotResume(String cause, String cure) {
        return new CheckpointException(
                "Cannot resume from the checkpoint in " + folder + ": " + cause + ". " + cure + ", or delete " + folder
                        + " to start again from the beginning." + STARTING_AGAIN,
                null);
    }

    /** Does what a crash may have cut short. From here on, sinks get results. */
    void commitRestored() {
        restored.forEach(Connector::commit);
        restored.clear();
        connect.sinks.forEach(ConnectedSink::begin);
    }

    boolean isFinished() {
        return finished;
    }

    boolean isUnderWay() {
        return underWay != null;
    }

    /** A connector that asks for a checkpoint relies on it from the next poll on, so the run waits for this one. */
    void takeIfRequested() {
        if (requested) {
            takeIfChanged();
        }
    }

    /** Goes on with the checkpoint that is under way, or begins one that is due. */
    void goOn() {
        takeIfRequested();
        if (underWay != null) {
            if (pacer.step(underWay::advance)) {
                commit();
            }
        } else if (schedule.isDue(System.nanoTime())) {
            schedule.begin();
            if (progress().equals(stored)) {
                schedule.end();
            } else if (folder == null) {
                take();
            } else {
                underWay = job.beginCheckpoint(prepare(), pacer.begin());
            }
        }
    }

    /** Returns when all so far is stored and committed. */
    void takeIfChanged() {
        if (underWay != null) {
            underWay.finish();
            commit();
        }
        if (requested || !progress().equals(stored)) {
            take();
        }
    }

    /** No other checkpoint is under way by now, since reading ends with {@link #takeIfChanged}. */
    void takeLast() {
        finished = true;
        take();
    }

    /** A timer or a watermark that changes no count is no reason for a checkpoint: it comes again after a restore. */
    private List<Object> progress() {
        List<Object> all = new ArrayList<>(List.of(job.stats()));
        connect.sinks.forEach(sink -> all.add(sink.written()));
        if (folder != null) {
            connect.sources.forEach(source -> all.add(source.position()));
        }
        return all;
    }

    private void take() {
        schedule.begin();
        Map<String, String> positions = prepare();
        if (folder != null) {
            job.checkpoint(positions);
        }
        commit();
    }

    private Map<String, String> prepare() {
        requested = false;
        StoredPositions checkpoint = StoredPositions.create(finished);
        for (Connector connector : folder == null ? connect.sinks : connectors) {
            prepared.put(connector, connector.prepare(checkpoint));
        }
        stored = progress();
        return checkpoint.toMap();
    }

    private void commit() {
        underWay = null;
        prepared.forEach(Connector::commit);
        prepared.clear();
        schedule.end();
    }

    private final class Context implements ConnectorContext {
        private final String name;
        private final Map<String, String> position;

        Context(Connector connector) {
            this.name = connector.name;
            this.position = restored.getOrDefault(connector, Map.of());
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Map<String, String> position() {
            return position;
        }

        @Override
        public Optional<Path> checkpointFolder() {
            return Optional.ofNullable(folder);
        }

        @Override
        public boolean isOnce() {
            return connect.once;
        }

        @Override
        public boolean isStopping() {
            return connect.stop.isRequested();
        }

        @Override
        public void requestCheckpoint() {
            requested = true;
        }

        @Override
        public void log(Level level, String message) {
            connect.log.accept(level, message);
        }

        @Override
        public RuntimeException cannotResume(String cause, String cure) {
            return CheckpointCoordinator.this.cannotResume(cause, cure);
        }
    }
}
