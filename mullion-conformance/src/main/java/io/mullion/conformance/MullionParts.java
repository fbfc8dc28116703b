package io.mullion.conformance;

import static java.time.Duration.ofMillis;

import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.assigners.WindowStagger;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.DeltaEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.triggers.CompositeTrigger;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.time.Duration;
import java.time.ZoneId;

/** Mullion's assigner, trigger and evictor for a scenario. The casts hold because a scenario has one kind of window. */
@SuppressWarnings("unchecked")
final class MullionParts {
    private MullionParts() {}

    static WindowAssigner<Element, Window> assigner(AssignerSpec spec) {
        return (WindowAssigner<Element, Window>) anyAssigner(spec, spec.time() == Domain.EVENT);
    }

    private static WindowAssigner<?, ?> anyAssigner(AssignerSpec spec, boolean event) {
        if (spec instanceof AssignerSpec.Tumbling t) {
            WindowStagger stagger = t.staggered() ? WindowStagger.NATURAL : WindowStagger.ALIGNED;
            return event
                    ? TumblingEventTimeWindows.of(ofMillis(t.size()), ofMillis(t.offset()), stagger)
                    : TumblingProcessingTimeWindows.of(ofMillis(t.size()), ofMillis(t.offset()), stagger);
        } else if (spec instanceof AssignerSpec.Sliding s) {
            return event
                    ? SlidingEventTimeWindows.of(ofMillis(s.size()), ofMillis(s.slide()), ofMillis(s.offset()))
                    : SlidingProcessingTimeWindows.of(ofMillis(s.size()), ofMillis(s.slide()), ofMillis(s.offset()));
        } else if (spec instanceof AssignerSpec.Session s) {
            return event
                    ? EventTimeSessionWindows.withGap(ofMillis(s.gap()))
                    : ProcessingTimeSessionWindows.withGap(ofMillis(s.gap()));
        } else if (spec instanceof AssignerSpec.DynamicSession) {
            return event
                    ? EventTimeSessionWindows.withDynamicGap(Element::value)
                    : ProcessingTimeSessionWindows.withDynamicGap(Element::value);
        } else if (spec instanceof AssignerSpec.Global g) {
            return g.endOfStream() ? GlobalWindows.createWithEndOfStreamTrigger() : GlobalWindows.create();
        } else if (spec instanceof AssignerSpec.Calendar c) {
            CalendarWindows inEventTime = CalendarWindows.of(c.unit(), c.count(), ZoneId.of(c.zone()));
            CalendarWindows periods = event ? inEventTime : inEventTime.inProcessingTime();
            return c.step() == 0 ? periods : CumulativeWindows.of(periods, ofMillis(c.step()));
        } else if (spec instanceof AssignerSpec.Cumulative c) {
            CumulativeWindows windows =
                    CumulativeWindows.of(ofMillis(c.size()), ofMillis(c.step()), ofMillis(c.offset()));
            return event ? windows : windows.inProcessingTime();
        } else if (spec instanceof AssignerSpec.Batch b) {
            BatchWindows batches = BatchWindows.of(b.count(), ofMillis(b.timeout()));
            return event ? batches : batches.inProcessingTime();
        } else if (spec instanceof AssignerSpec.CappedSession s) {
            return event
                    ? EventTimeSessionWindows.withGap(ofMillis(s.gap())).withMaxLength(ofMillis(s.maxLength()))
                    : ProcessingTimeSessionWindows.withGap(ofMillis(s.gap())).withMaxLength(ofMillis(s.maxLength()));
        } else if (spec instanceof AssignerSpec.Nested n) {
            return new NestedWindows(n);
        }
        return new BlockSessions((AssignerSpec.BlockSession) spec);
    }

    static Trigger<Element, Window> trigger(TriggerSpec spec, WindowAssigner<Element, Window> assigner) {
        return (Trigger<Element, Window>) anyTrigger(spec, assigner);
    }

    private static Trigger<?, ?> anyTrigger(TriggerSpec spec, WindowAssigner<Element, Window> assigner) {
        if (spec instanceof TriggerSpec.EventTime) {
            return EventTimeTrigger.create();
        } else if (spec instanceof TriggerSpec.ProcessingTime) {
            return ProcessingTimeTrigger.create();
        } else if (spec instanceof TriggerSpec.Count c) {
            return CountTrigger.of(c.count());
        } else if (spec instanceof TriggerSpec.ContinuousEventTime c) {
            return ContinuousEventTimeTrigger.of(ofMillis(c.interval()));
        } else if (spec instanceof TriggerSpec.ContinuousProcessingTime c) {
            return ContinuousProcessingTimeTrigger.of(ofMillis(c.interval()));
        } else if (spec instanceof TriggerSpec.Delta d) {
            return DeltaTrigger.of((double) d.threshold(), d.delta()::between);
        } else if (spec instanceof TriggerSpec.ProcessingTimeout t) {
            return ProcessingTimeoutTrigger.of(
                    trigger(t.inner(), assigner), ofMillis(t.timeout()), t.resetOnElement(), t.clearOnTimeout());
        } else if (spec instanceof TriggerSpec.Purging p) {
            return PurgingTrigger.of(trigger(p.inner(), assigner));
        } else if (spec instanceof TriggerSpec.WindowEnd w) {
            return windowEnd(w, assigner.isEventTime());
        } else if (spec instanceof TriggerSpec.Composite c) {
            Trigger<Element, Window> first = trigger(c.first(), assigner);
            Trigger<Element, Window> second = trigger(c.second(), assigner);
            return c.all() ? CompositeTrigger.allOf(first, second) : CompositeTrigger.anyOf(first, second);
        } else if (spec instanceof TriggerSpec.Budget b) {
            return new BudgetTrigger(b.limit());
        } else if (spec instanceof TriggerSpec.Alarm a) {
            return new AlarmTrigger(a.delay());
        }
        return assigner.getDefaultTrigger();
    }

    private static Trigger<?, ?> windowEnd(TriggerSpec.WindowEnd spec, boolean event) {
        WindowEndTrigger trigger = event ? WindowEndTrigger.inEventTime() : WindowEndTrigger.inProcessingTime();
        if (spec.earlyCount() > 0) {
            trigger = trigger.withEarlyFirings(spec.earlyCount());
        }
        if (spec.interval() > 0) {
            Duration interval = ofMillis(spec.interval());
            trigger = spec.byClock() ? trigger.withEarlyFiringsByClock(interval) : trigger.withEarlyFirings(interval);
        }
        return spec.lateCount() > 0 ? trigger.withLateFirings(spec.lateCount()) : trigger;
    }

    static Trigger<Element, TimeWindow> timeTrigger(boolean event) {
        Trigger<?, TimeWindow> trigger = event ? EventTimeTrigger.create() : ProcessingTimeTrigger.create();
        return (Trigger<Element, TimeWindow>) trigger;
    }

    static Evictor<? super Element, Window> evictor(EvictorSpec spec) {
        if (spec instanceof EvictorSpec.Count c) {
            return CountEvictor.of(c.count(), c.after());
        } else if (spec instanceof EvictorSpec.Time t) {
            return TimeEvictor.of(ofMillis(t.size()), t.after());
        } else if (spec instanceof EvictorSpec.Delta d) {
            return DeltaEvictor.<Element, Window>of((double) d.threshold(), d.delta()::between, d.after());
        }
        return new SieveEvictor(((EvictorSpec.Sieve) spec).modulus());
    }
}
