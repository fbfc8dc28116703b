package io.mullion.cli.resume;

import io.mullion.table.resume.RunPosition;
import java.util.Map;

/** Where the parts of a run stand in its job's position. */
public final class JobPosition {
    /** The name of the run's source. */
    public static final String INPUT = "rows";

    /** The name of the run's sink. */
    public static final String OUTPUTS = "results";

    /** The part of the input's position that is a topic's. */
    public static final String TOPIC = "kafka";

    /** The part of the outputs' position that is a topic's. It also names the files in which results wait. */
    public static final String OUTBOX = "outbox";

    private JobPosition() {}

    /** Returns the input's part of a job's position. Version 1 has no parts. */
    public static RunPosition ofInput(Map<String, String> position) {
        var all = new RunPosition(position);
        return Version1Position.is(position) ? all : new RunPosition(all.part("source/" + INPUT));
    }

    /** Tells whether a job's position is that of a run whose outputs are complete. */
    public static boolean isFinished(Map<String, String> position) {
        return Version1Position.is(position)
                ? "true".equals(position.get("finished"))
                : "finished".equals(position.get("connect"));
    }
}
