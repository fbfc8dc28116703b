package io.mullion.process;

/** The argument of Flink 1.18's {@code open}, which is always empty there too. */
public final class Configuration {
    /** Creates the empty configuration. */
    public Configuration() {}
}
