package io.mullion.connect;

import io.mullion.checkpoint.internal.folder.Disk;
import java.util.Map;

/** What the runner does alike for a source and a sink. It turns their checked exceptions into its own. */
abstract class Connector implements AutoCloseable {
    interface Call<V> {
        V call() throws Exception;
    }

    interface Step {
        void run() throws Exception;
    }

    /** Either "source" or "sink". */
    final String kind;

    final String name;
    private boolean opened;

    Connector(String kind, String name) {
        this.kind = kind;
        this.name = name;
    }

    final void open(ConnectorContext context, StoredPositions stored) {
        opened = true;
        run(() -> onOpen(context, stored));
    }

    abstract void onOpen(ConnectorContext context, StoredPositions stored) throws Exception;

    /** Makes ready for a checkpoint, adds to it, and returns the position that is then to be committed. */
    abstract Map<String, String> prepare(StoredPositions checkpoint);

    abstract void commit(Map<String, String> position);

    abstract void onClose() throws Exception;

    @Override
    public final void close() {
        if (opened) {
            run(this::onClose);
        }
    }

    final void run(Step step) {
        try {
            step.run();
        } catch (Exception e) {
            throw unchecked(e);
        }
    }

    final <V> V call(Call<V> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw unchecked(e);
        }
    }

    private RuntimeException unchecked(Exception e) {
        if (e instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        return e instanceof RuntimeException unchecked
                ? unchecked
                : new ConnectorException("The " + this + " failed: " + Disk.reason(e) + ".", e);
    }

    @Override
    public final String toString() {
        return kind + " \"" + name + "\"";
    }
}
