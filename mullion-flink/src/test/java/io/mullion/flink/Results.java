package io.mullion.flink;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Gathers the results of the one running job. They are part of its state, so a restore takes back the later ones. */
final class Results implements MapFunction<String, String>, CheckpointedFunction {
    private static volatile List<String> lines = List.of();

    private transient ListState<String> state;

    /** Each result becomes a line that starts with the name of its stream. */
    static void gather(Map<String, DataStream<?>> streams) {
        lines = List.of();
        List<DataStream<String>> named = new ArrayList<>();
        streams.forEach((name, stream) -> named.add(stream.map(result -> name + ": " + result, Types.STRING)));
        named.stream()
                .reduce(DataStream::union)
                .orElseThrow()
                .map(new Results())
                .uid("results")
                .setParallelism(1)
                .sinkTo(new DiscardingSink<>())
                .setParallelism(1);
    }

    /** Returns all lines, sorted. */
    static List<String> all() {
        return lines.stream().sorted().toList();
    }

    /** Returns the results of one stream, sorted. */
    static List<String> of(String name) {
        return all().stream()
                .filter(line -> line.startsWith(name + ": "))
                .map(line -> line.substring(name.length() + 2))
                .toList();
    }

    @Override
    public String map(String line) {
        lines.add(line);
        return line;
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
        state.update(lines);
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("lines", Types.STRING));
        List<String> restored = new CopyOnWriteArrayList<>();
        state.get().forEach(restored::add);
        lines = restored;
    }
}
