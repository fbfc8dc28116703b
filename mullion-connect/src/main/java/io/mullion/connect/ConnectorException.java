package io.mullion.connect;

/** Says that a source or a sink cannot go on. The last checkpoint stays good. */
public final class ConnectorException extends RuntimeException {
    /** Takes whole sentences that name the cause and the cure. */
    public ConnectorException(String message) {
        super(message);
    }

    /** Takes whole sentences that name the cause and the cure, and the failure behind them. */
    public ConnectorException(String message, Throwable cause) {
        super(message, cause);
    }
}
