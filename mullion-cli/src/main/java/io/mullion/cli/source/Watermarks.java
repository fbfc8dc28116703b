package io.mullion.cli.source;

import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.WatermarkSpec;
import io.mullion.time.JumpListener;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkGeneratorSupplier;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;

/**
 * The watermark of one sequence of rows, by the library's rules. It knows neither the job nor the input: it is told of
 * each row and each silence, and says where the watermark then is. That may be lower than before a resume.
 */
public final class Watermarks implements WatermarkGeneratorSupplier.Context, WatermarkOutput {
    private final long disorder;
    private final WatermarkGenerator<Row> generator;

    /** The highest that rows have made it. */
    private long byRows = Long.MIN_VALUE;

    private long emitted = Long.MIN_VALUE;
    private long silence;

    public Watermarks(WatermarkSpec spec, JumpListener<Row> jumps) {
        disorder = spec.outOfOrder().toMillis();
        WatermarkStrategy<Row> strategy = WatermarkStrategy.forBoundedOutOfOrderness(spec.outOfOrder());
        if (spec.maxJump() != null) {
            strategy = strategy.withMaxJump(spec.maxJump(), jumps);
        }
        if (spec.idle() != null) {
            strategy = strategy.withIdleAdvance(spec.idle());
        }
        generator = strategy.createWatermarkGenerator(this);
    }

    public long afterRow(Row row) {
        emitted = byRows;
        generator.onEvent(row, row.time(), this);
        byRows = Math.max(byRows, emitted);
        return byRows;
    }

    /** Where rows have brought it. */
    public long current() {
        return byRows;
    }

    /** Takes a further stretch of time in which the input surely had nothing to give. */
    public long afterSilence(long millis) {
        // The first call after a row starts the stopwatch. It is made here so that rows do not pay for it.
        generator.onPeriodicEmit(this);
        silence += millis;
        generator.onPeriodicEmit(this);
        return emitted;
    }

    /** The watermark if no row were to come out of order: just before the largest trusted time. */
    public long withoutDisorder() {
        return byRows == Long.MIN_VALUE ? byRows : byRows + disorder;
    }

    public void save(String name, RunPosition position) {
        var bytes = new ByteArrayOutputStream();
        try {
            generator.writeState(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        position.put(name, byRows);
        position.put(name + ".generator", Base64.getEncoder().encodeToString(bytes.toByteArray()));
    }

    public void resume(String name, RunPosition position) {
        if (!position.has(name)) {
            return;
        }
        byRows = position.number(name);
        byte[] bytes = Base64.getDecoder().decode(position.text(name + ".generator"));
        try {
            generator.readState(new DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public long getCurrentProcessingTime() {
        return System.currentTimeMillis();
    }

    @Override
    public long getInputActivityTime() {
        return silence;
    }

    @Override
    public void emitWatermark(Watermark watermark) {
        emitted = watermark.timestamp();
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
}
