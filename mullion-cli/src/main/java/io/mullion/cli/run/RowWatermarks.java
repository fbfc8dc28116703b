package io.mullion.cli.run;

import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WatermarkSpec;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.time.JumpListener;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkGeneratorSupplier;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The flags on disorder as a watermark strategy. It also notes how far rows have brought the watermark. */
public final class RowWatermarks {
    private static final String HIGHEST = "highest-watermark";

    /** For how long a topic's partition holds the watermark back while it is silent, or has never given a row. */
    private static final long SILENT_MILLIS = 30_000;

    private static final long EMPTY_MILLIS = 3_000;

    private final RunSpec spec;
    private final WatermarkSpec rules;
    private final JumpListener<Row> jumps;
    private final boolean movesWatermark;
    private long highest = Long.MIN_VALUE;

    public RowWatermarks(RunSpec spec, JumpListener<Row> jumps) {
        this.spec = spec;
        this.rules = spec.watermarks() != null ? spec.watermarks() : sorted(spec);
        this.jumps = jumps;
        this.movesWatermark = spec.watermarks() != null || spec.sortsRows();
    }

    /** A row exactly at a session's end still joins it, so the session must outlast all rows of that instant. */
    private static WatermarkSpec sorted(RunSpec spec) {
        boolean sessions = spec.windowing().window() instanceof WindowSpec.Session;
        return new WatermarkSpec(Duration.ofMillis(sessions ? 1 : 0), null, null);
    }

    public WatermarkStrategy<Row> strategy() {
        boolean needed =
                movesWatermark || (spec.holdsAllWindows() && spec.windowing().followsQuietKeys());
        return (needed ? WatermarkStrategy.<Row>forGenerator(Generator::new) : WatermarkStrategy.<Row>noWatermarks())
                .withTimestampAssigner((row, none) -> row.time());
    }

    /** The watermark if no row were to come out of order: just before the largest trusted time. */
    public long withoutDisorder() {
        return highest == Long.MIN_VALUE
                ? highest
                : highest + rules.outOfOrder().toMillis();
    }

    public void save(RunPosition position) {
        if (highest != Long.MIN_VALUE) {
            position.put(HIGHEST, highest);
        }
    }

    public void resume(RunPosition position) {
        highest = position.number(HIGHEST, Long.MIN_VALUE);
    }

    /** The generator of one partition. It wraps the library's generator, and sees each watermark that a row causes. */
    private final class Generator implements WatermarkGenerator<Row>, WatermarkOutput {
        private final WatermarkGeneratorSupplier.Context context;
        private final WatermarkGenerator<Row> inner;
        private final boolean mayBeIdle = spec.source().topic() != null;
        private final long idleMillis =
                rules.idle() == null ? SILENT_MILLIS : rules.idle().toMillis();
        private @Nullable WatermarkOutput output;
        private boolean hasWatermark;

        Generator(WatermarkGeneratorSupplier.Context context) {
            WatermarkStrategy<Row> strategy = WatermarkStrategy.forBoundedOutOfOrderness(rules.outOfOrder());
            if (rules.maxJump() != null) {
                strategy = strategy.withMaxJump(rules.maxJump(), jumps);
            }
            if (rules.idle() != null) {
                strategy = strategy.withIdleAdvance(rules.idle());
            }
            this.context = context;
            this.inner = strategy.createWatermarkGenerator(context);
        }

        @Override
        public void onEvent(Row row, long time, WatermarkOutput next) {
            output = next;
            inner.onEvent(row, time, this);
        }

        @Override
        public void emitWatermark(Watermark watermark) {
            hasWatermark = true;
            highest = Math.max(highest, watermark.timestamp());
            if (movesWatermark) {
                Objects.requireNonNull(output).emitWatermark(watermark);
            }
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput next) {
            inner.onPeriodicEmit(next);
            if (mayBeIdle
                    && context.getCurrentProcessingTime() - context.getLiveSince()
                            >= (hasWatermark ? idleMillis : Math.min(EMPTY_MILLIS, idleMillis))) {
                next.markIdle();
            }
        }

        @Override
        public void markIdle() {}

        @Override
        public void markActive() {}

        @Override
        public void writeState(DataOutput out) throws IOException {
            out.writeBoolean(hasWatermark);
            inner.writeState(out);
        }

        @Override
        public void readState(DataInput in) throws IOException {
            hasWatermark = in.readBoolean();
            inner.readState(in);
        }
    }
}
