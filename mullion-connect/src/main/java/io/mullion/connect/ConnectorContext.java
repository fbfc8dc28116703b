package io.mullion.connect;

import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What a {@link Source} or a {@link Sink} can ask of its run. It stays valid until the connector is closed. */
public interface ConnectorContext {
    /** Returns the name that the connector was given. It has only letters, digits, dots, hyphens and underscores. */
    String name();

    /** Returns the connector's position in the checkpoint that the job started from. It is empty at a first start. */
    Map<String, String> position();

    /**
     * Returns the job's checkpoint folder, if it has one. A connector may keep files there that belong with its
     * position. A file's name should end with the connector's name, so that two connectors do not clash. It must not
     * start with {@code checkpoint}, {@code unfinished}, {@code attachments}, {@code lock}, {@code outbox} or {@code
     * mullion}, which Mullion uses.
     */
    Optional<Path> checkpointFolder();

    /**
     * Tells whether the run {@linkplain Connect#once reads once}. A source should then give what it has now and end,
     * and leave anything incomplete, such as half a line, to a later run.
     */
    boolean isOnce();

    /**
     * Tells whether the run has been asked to stop. A connector that waits for long looks at this, and then gives up with
     * a {@link java.util.concurrent.CancellationException}.
     */
    boolean isStopping();

    /**
     * Asks for a checkpoint before the next poll. A source does this if it would begin at another place after a crash,
     * as one does that starts at the present end of a topic.
     */
    void requestCheckpoint();

    /** Tells the user something in whole sentences, such as the cause of a wait. */
    void log(Level level, String message);

    /**
     * Returns the exception to throw if the connector cannot go on from its position. The message names the checkpoint
     * folder too.
     *
     * @param cause a clause, such as "out.txt is shorter than the run left it"
     * @param cure an instruction without a full stop, such as "Put the file back"
     */
    RuntimeException cannotResume(String cause, String cure);
}
