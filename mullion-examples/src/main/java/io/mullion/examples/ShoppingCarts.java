package io.mullion.examples;

import static java.time.Duration.ofMinutes;

import io.mullion.DataStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.functions.Collector;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.TimeWindow;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * Reports a cart as ordered at its checkout, or as abandoned after half an hour without a change. A custom trigger
 * decides when, and a custom evictor drops the items that the user removed. Each user's events must come in order.
 */
public final class ShoppingCarts {
    enum Action {
        ADD,
        REMOVE,
        CHECKOUT
    }

    record Event(String user, Action action, String item) {}

    record Cart(boolean ordered, List<String> items) {}

    private ShoppingCarts() {}

    static WindowResults<Cart, String, TimeWindow> carts(DataStream<Event> events) {
        return events.keyBy(Event::user)
                .window(EventTimeSessionWindows.withGap(ofMinutes(30)))
                .trigger(new CheckoutOrSilence())
                .evictor(new TakenOut())
                .apply(ShoppingCarts::toCart)
                .name("carts");
    }

    /** One instance serves all carts, so what it remembers is in the context's state, and not in fields. */
    private static final class CheckoutOrSilence extends Trigger<Event, TimeWindow> {
        // Sessions merge, so the state must be of a kind that can merge, such as reducing state.
        private static final ReducingStateDescriptor<Long> CHANGES =
                new ReducingStateDescriptor<>("changes", Long::sum, Long.class);

        @Override
        public TriggerResult onElement(Event event, long timestamp, TimeWindow window, TriggerContext ctx)
                throws Exception {
            if (event.action() == Action.CHECKOUT) {
                // The purge empties the cart, but leaves the trigger's state and timers to us.
                clear(window, ctx);
                return TriggerResult.FIRE_AND_PURGE;
            }
            ctx.getPartitionedState(CHANGES).add(1L);
            ctx.registerEventTimeTimer(window.maxTimestamp());
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext ctx) {
            return time == window.maxTimestamp() ? TriggerResult.FIRE_AND_PURGE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public boolean canMerge() {
            return true;
        }

        @Override
        public void onMerge(TimeWindow window, OnMergeContext ctx) {
            // The event that caused the merge comes to onElement next, which sets the new window's timer.
            ctx.mergePartitionedState(CHANGES);
        }

        @Override
        public void clear(TimeWindow window, TriggerContext ctx) {
            ctx.getPartitionedState(CHANGES).clear();
            ctx.deleteEventTimeTimer(window.maxTimestamp());
        }

        @Override
        public String describe() {
            return "at a checkout, or when the session ends";
        }

        @Override
        public String describeWait(TimeWindow window, TriggerContext ctx, ZoneId zone) throws Exception {
            Long changes = ctx.getPartitionedState(CHANGES).get();
            if (changes == null) {
                return "has been checked out";
            }
            LocalTime end = LocalTime.ofInstant(Instant.ofEpochMilli(window.getEnd()), zone);
            return "waits for a checkout until " + end + " (changes so far: " + changes + ")";
        }

        /** A checkpoint knows a trigger by this text, so any settings belong in it. */
        @Override
        public String toString() {
            return "CheckoutOrSilence";
        }
    }

    /** Leaves one ADD for each item that is still in the cart, and the CHECKOUT. */
    private static final class TakenOut implements Evictor<Event, TimeWindow> {
        @Override
        public void evictBefore(
                Iterable<TimestampedValue<Event>> events, int size, TimeWindow window, EvictorContext ctx) {
            List<String> inCart = new ArrayList<>();
            for (TimestampedValue<Event> each : events) {
                Event event = each.getValue();
                if (event.action() == Action.ADD) {
                    inCart.add(event.item());
                } else if (event.action() == Action.REMOVE) {
                    inCart.remove(event.item());
                }
            }
            for (var iterator = events.iterator(); iterator.hasNext(); ) {
                Event event = iterator.next().getValue();
                boolean stays = switch (event.action()) {
                    case ADD -> inCart.remove(event.item());
                    case REMOVE -> false;
                    case CHECKOUT -> true;
                };
                if (!stays) {
                    iterator.remove();
                }
            }
        }

        @Override
        public void evictAfter(
                Iterable<TimestampedValue<Event>> events, int size, TimeWindow window, EvictorContext ctx) {}

        @Override
        public String describe() {
            return "items that were taken out again";
        }
    }

    private static void toCart(String user, TimeWindow window, Iterable<Event> events, Collector<Cart> out) {
        boolean ordered = false;
        List<String> items = new ArrayList<>();
        for (Event event : events) {
            if (event.action() == Action.CHECKOUT) {
                ordered = true;
            } else {
                items.add(event.item());
            }
        }
        if (!items.isEmpty()) {
            out.collect(new Cart(ordered, items));
        }
    }

    /** Prints the plan, two users' carts, and what one of them waits for meanwhile. */
    public static void main(String[] args) {
        var pipeline = Pipeline.create();
        var events = pipeline.input("events", WatermarkStrategy.<Event>forMonotonousTimestamps());
        carts(events)
                .forEachFiring(f -> System.out.println(f.key()
                        + (f.value().ordered() ? " ordered " : " abandoned ")
                        + f.value().items()));
        pipeline.plans().forEach(System.out::println);

        try (var job = pipeline.start()) {
            job.push(events, new Event("ann", Action.ADD, "kettle"), at("09:00"));
            job.push(events, new Event("bob", Action.ADD, "teapot"), at("09:02"));
            job.push(events, new Event("ann", Action.ADD, "mug"), at("09:03"));
            job.push(events, new Event("ann", Action.REMOVE, "kettle"), at("09:04"));
            job.push(events, new Event("bob", Action.ADD, "tea"), at("09:05"));
            job.push(events, new Event("ann", Action.CHECKOUT, ""), at("09:06"));
            job.openWindows("bob").forEach(open -> System.out.println("bob " + open.waitsFor()));
            job.advanceWatermark(events, at("10:00"));
        }
    }

    private static long at(String time) {
        return Instant.parse("2024-03-04T" + time + ":00Z").toEpochMilli();
    }
}
