package io.mullion.connect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sink in a run. */
final class ConnectedSink<T> extends Connector {
    static final String KIND = "sink";

    private final Sink<? super T> sink;

    /** A restored job may fire as it starts, as when an input has left a union. Null once the sink can take that. */
    private @Nullable List<Step> early = new ArrayList<>();

    private long written;

    ConnectedSink(String name, Sink<? super T> sink) {
        super(KIND, name);
        this.sink = sink;
    }

    @Override
    void onOpen(ConnectorContext context, StoredPositions stored) throws Exception {
        sink.open(context);
    }

    /** To be called once the restored position has been committed. */
    void begin() {
        List<Step> held = early;
        early = null;
        if (held != null) {
            held.forEach(this::run);
        }
    }

    void write(T result, long timestamp) throws Exception {
        if (early != null) {
            early.add(() -> write(result, timestamp));
        } else {
            written++;
            sink.write(result, timestamp);
        }
    }

    /** Counts the results of this run. */
    long written() {
        return written;
    }

    void flush() {
        run(sink::flush);
    }

    @Override
    Map<String, String> prepare(StoredPositions checkpoint) {
        Map<String, String> position = Map.copyOf(call(sink::prepare));
        checkpoint.put(KIND, name, position);
        return position;
    }

    @Override
    void commit(Map<String, String> position) {
        run(() -> sink.commit(position));
    }

    void finish() {
        run(sink::finish);
    }

    @Override
    void onClose() throws Exception {
        sink.close();
    }
}
