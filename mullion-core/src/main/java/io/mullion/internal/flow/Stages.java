package io.mullion.internal.flow;

import io.mullion.functions.Callback;
import io.mullion.functions.FilterFunction;
import io.mullion.functions.FlatMapFunction;
import io.mullion.functions.MapFunction;
import io.mullion.functions.TimestampedCallback;
import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.internal.user.DownstreamFailure;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkStrategy;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** The stages that are not windows. */
public final class Stages {
    private Stages() {}

    /** An input, which the job feeds. */
    public static <T> Stage input(String name, WatermarkStrategy<T> strategy, Port<T> out) {
        return new Described(signature -> signature.addStep(StepSignature.Kind.INPUT, name, List.of(), out), wiring -> {
            wiring.inputs.add(0, watermarker(strategy, out, wiring));
            wiring.inputNames.add(0, name);
        });
    }

    /** Replaces a stream's timestamps and watermarks. */
    public static <T> Stage watermarks(Port<T> in, WatermarkStrategy<T> strategy, Port<T> out) {
        return new Described(
                signature -> signature.addStep(StepSignature.Kind.WATERMARKS, null, List.of(in), out),
                wiring -> wiring.attach(in, watermarker(strategy, out, wiring)));
    }

    private static <T> WatermarkOperator<T> watermarker(WatermarkStrategy<T> strategy, Port<T> out, Wiring wiring) {
        WatermarkOperator<T> watermarker =
                new WatermarkOperator<>(strategy, out, wiring.readersOf(out), wiring.badElements);
        wiring.watermarkers.add(0, watermarker);
        wiring.operators.add(watermarker);
        wiring.stateful.add(0, watermarker);
        return watermarker;
    }

    /** Replaces each element. */
    public static <T, R> Stage map(Port<T> in, MapFunction<? super T, R> function, Port<R> out) {
        return withFunction(in, function, out, wiring -> {
            wiring.attach(in, new Relay<T, R>(wiring.readersOf(out)) {
                @Override
                public void element(T element, long timestamp) throws Exception {
                    R result = Objects.requireNonNull(
                            function.map(element), "The map function returned null. To drop elements, use flatMap.");
                    next.element(result, timestamp);
                }
            });
        });
    }

    /** Keeps some elements. */
    public static <T> Stage filter(Port<T> in, FilterFunction<? super T> function, Port<T> out) {
        return withFunction(in, function, out, wiring -> {
            wiring.attach(in, new Relay<T, T>(wiring.readersOf(out)) {
                @Override
                public void element(T element, long timestamp) throws Exception {
                    if (function.filter(element)) {
                        next.element(element, timestamp);
                    }
                }
            });
        });
    }

    /** Replaces each element by any number. */
    public static <T, R> Stage flatMap(Port<T> in, FlatMapFunction<? super T, R> function, Port<R> out) {
        return withFunction(in, function, out, wiring -> {
            wiring.attach(in, new Relay<T, R>(wiring.readersOf(out)) {
                private final DownstreamFailure downstreamFailure = new DownstreamFailure();

                @Override
                public void element(T element, long timestamp) throws Exception {
                    function.flatMap(element, result -> {
                        Objects.requireNonNull(result, "The flatMap function collected null. Collect nothing instead.");
                        try {
                            next.element(result, timestamp);
                        } catch (Exception e) {
                            throw downstreamFailure.keep(e, null, null);
                        }
                    });
                    downstreamFailure.check();
                }
            });
        });
    }

    /** Joins streams into one. */
    public static <T> Stage union(List<Port<T>> ins, Port<T> out) {
        return new Described(signature -> signature.addStep(StepSignature.Kind.UNION, null, ins, out), wiring -> {
            Union<T> union = new Union<>(ins.size(), wiring.readersOf(out));
            wiring.stateful.add(0, union);
            for (int i = 0; i < ins.size(); i++) {
                wiring.attach(ins.get(i), union.side(i));
            }
        });
    }

    /** Gives each element to a callback. */
    public static <T> Stage callback(Port<T> in, TimestampedCallback<? super T> callback) {
        return wiring -> wiring.attach(in, new Receiver<T>() {
            @Override
            public void element(T element, long timestamp) throws Exception {
                callback.accept(element, timestamp);
            }

            @Override
            public void watermark(long watermark) {}

            @Override
            public void idle(boolean idle) {}
        });
    }

    /** Gives each watermark that is higher than those before it to a callback. */
    public static <T> Stage watermarkCallback(Port<T> in, Callback<? super Watermark> callback) {
        return wiring -> wiring.attach(in, new Receiver<T>() {
            private long highest = Long.MIN_VALUE;

            @Override
            public void element(T element, long timestamp) {}

            @Override
            public void watermark(long watermark) throws Exception {
                if (watermark > highest) {
                    highest = watermark;
                    callback.accept(new Watermark(watermark));
                }
            }

            @Override
            public void idle(boolean idle) {}
        });
    }

    private static Stage withFunction(Port<?> in, Object function, Port<?> out, Stage stage) {
        return new Described(signature -> signature.addStateless(in, function, out), wiring -> {
            wiring.manage(function);
            stage.wire(wiring);
        });
    }

    private record Described(Consumer<PipelineSignature> description, Stage stage) implements Stage {
        @Override
        public void wire(Wiring wiring) {
            stage.wire(wiring);
        }

        @Override
        public void describe(PipelineSignature signature) {
            description.accept(signature);
        }
    }

    /** A receiver that passes time on unchanged. */
    private abstract static class Relay<T, R> implements Receiver<T> {
        final Receiver<R> next;

        Relay(Receiver<R> next) {
            this.next = next;
        }

        @Override
        public final void watermark(long watermark) throws Exception {
            next.watermark(watermark);
        }

        @Override
        public final void idle(boolean idle) throws Exception {
            next.idle(idle);
        }
    }
}
