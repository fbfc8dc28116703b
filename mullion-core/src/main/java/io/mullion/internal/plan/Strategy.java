package io.mullion.internal.plan;

/** The ways to run a definition. Checkpoints store their names, so each stays, whether or not it is still chosen. */
public enum Strategy {
    GENERAL("general", "per-window"),
    GENERAL_QUEUE("general", "queue"),
    TUMBLING("aligned", "tumbling"),
    TWO_STACKS("aligned", "slices"),
    SLIDING_BUFFERS("aligned", "buffered slices"),
    PER_WINDOW("aligned", "per-window"),
    SESSION("session", "per-window"),
    COUNTED("counted", "per-window"),
    COUNTED_QUEUE("counted", "queue"),
    BATCH("batch", "per-window"),
    TRAILING("trailing", "shared elements");

    private final String algorithm;
    private final String layout;

    Strategy(String algorithm, String layout) {
        this.algorithm = algorithm;
        this.layout = layout;
    }

    /** Returns the name of the algorithm that decides when windows fire. */
    public String algorithm() {
        return algorithm;
    }

    /** Tells whether it calls the assigner and the trigger for each element, as Flink does. */
    public boolean isGeneral() {
        return this == GENERAL || this == GENERAL_QUEUE;
    }

    /** Returns the name of the way in which their contents are kept. */
    public String layout() {
        return layout;
    }

    /** Tells whether a window keeps partial results in place of the elements that its evictor would need. */
    boolean isQueue() {
        return this == GENERAL_QUEUE || this == COUNTED_QUEUE;
    }
}
