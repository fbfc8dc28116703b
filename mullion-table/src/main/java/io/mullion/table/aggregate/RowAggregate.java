package io.mullion.table.aggregate;

import io.mullion.Pipeline;
import io.mullion.codec.Codec;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.PackableAggregate;
import io.mullion.table.error.HeapAlarm;
import io.mullion.table.row.Row;
import io.mullion.table.spec.AggregateCall;
import io.mullion.table.value.Cells;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the aggregates of a run as one function. Its result has the {@linkplain Cells value} of each, and then one more null
 * if any is an estimate. Checkpoints hold such results for {@code --top}; release 0.1.0 stored numbers as their text.
 */
public final class RowAggregate
        implements AggregateFunction<Row, Accumulator, @Nullable Object[]>, PackableAggregate<Accumulator> {
    private final ColumnAggregator[] aggregators;
    private final ColumnAggregator[] stored;
    private final AggregatePlan.Reading[] readings;
    private final int words;
    private final boolean needsObjects;
    private final boolean marksEstimates;

    public RowAggregate(List<AggregateCall> calls, Exactness exactness) {
        var plan = new AggregatePlan(calls, exactness);
        aggregators = plan.aggregators.toArray(new ColumnAggregator[0]);
        stored = plan.stored.toArray(new ColumnAggregator[0]);
        readings = plan.readings.toArray(new AggregatePlan.Reading[0]);
        words = plan.layout.words;
        needsObjects = plan.layout.needsObjects;
        marksEstimates = exactness.marksEstimates();
    }

    /** Returns this function, for callers that cannot name its accumulator. */
    public AggregateFunction<Row, ?, @Nullable Object[]> function() {
        return this;
    }

    /** Lets a pipeline store the accumulators. The bytes do not say which aggregates they are of: a resumed run has the same ones. */
    public void registerWith(Pipeline pipeline) {
        // Release 0.1.0 had an array, which its checkpoints spell in two ways.
        pipeline.registerFormerName(Accumulator.class, "io.mullion.cli.aggregate.Fold[]");
        pipeline.registerFormerName(Accumulator.class, "[Lio.mullion.cli.aggregate.Fold;");
        pipeline.registerType(Accumulator.class, new Codec<>() {
            @Override
            public void write(Accumulator state, DataOutput out) throws IOException {
                HeapAlarm.check();
                for (ColumnAggregator aggregator : stored) {
                    aggregator.write(state, out);
                }
            }

            @Override
            public Accumulator read(DataInput in) throws IOException {
                HeapAlarm.check();
                Accumulator state = createAccumulator();
                for (ColumnAggregator aggregator : stored) {
                    aggregator.read(state, in);
                }
                return state;
            }
        });
    }

    @Override
    public Accumulator createAccumulator() {
        return new Accumulator(words);
    }

    @Override
    public Accumulator add(Row row, Accumulator state) {
        for (ColumnAggregator aggregator : aggregators) {
            aggregator.add(row, state);
        }
        return state;
    }

    @Override
    public Accumulator merge(Accumulator state, Accumulator other) {
        for (ColumnAggregator aggregator : aggregators) {
            aggregator.merge(state, other);
        }
        return state;
    }

    @Override
    public int packedLength() {
        return needsObjects ? 0 : words;
    }

    @Override
    public boolean pack(Accumulator state, long[] packed, int at) {
        return state.pack(packed, at);
    }

    @Override
    public void unpack(long[] packed, int at, Accumulator state) {
        state.unpack(packed, at);
    }

    @Override
    public @Nullable Object[] getResult(Accumulator state) {
        @Nullable Object[] cells = new Object[readings.length];
        boolean estimate = false;
        for (int i = 0; i < cells.length; i++) {
            cells[i] = readings[i].value().apply(state);
            estimate |= readings[i].isEstimate().test(state);
        }
        return estimate && marksEstimates ? Arrays.copyOf(cells, cells.length + 1) : cells;
    }
}
