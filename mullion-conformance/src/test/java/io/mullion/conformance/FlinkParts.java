package io.mullion.conformance;

import static java.time.Duration.ofMillis;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.ProcessingTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.assigners.WindowStagger;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.evictors.DeltaEvictor;
import org.apache.flink.streaming.api.windowing.evictors.Evictor;
import org.apache.flink.streaming.api.windowing.evictors.TimeEvictor;
import org.apache.flink.streaming.api.windowing.triggers.ContinuousEventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.ContinuousProcessingTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.triggers.DeltaTrigger;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.ProcessingTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.ProcessingTimeoutTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;

/** Flink's assigner, trigger and evictor for a scenario. The casts hold because a scenario has one kind of window. */
@SuppressWarnings("unchecked")
final class FlinkParts {
    static final TypeInformation<Element> ELEMENT_TYPE = new GenericTypeInfo<>(Element.class);

    private FlinkParts() {}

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
        } else if (spec instanceof AssignerSpec.Nested n) {
            return new FlinkNestedWindows(n);
        }
        return new FlinkBlockSessions((AssignerSpec.BlockSession) spec);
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
            var serializer = ELEMENT_TYPE.createSerializer(new ExecutionConfig().getSerializerConfig());
            return DeltaTrigger.of((double) d.threshold(), d.delta()::between, serializer);
        } else if (spec instanceof TriggerSpec.ProcessingTimeout t) {
            return ProcessingTimeoutTrigger.of(
                    trigger(t.inner(), assigner), ofMillis(t.timeout()), t.resetOnElement(), t.clearOnTimeout());
        } else if (spec instanceof TriggerSpec.Purging p) {
            return PurgingTrigger.of(trigger(p.inner(), assigner));
        } else if (spec instanceof TriggerSpec.Budget b) {
            return new FlinkBudgetTrigger(b.limit());
        } else if (spec instanceof TriggerSpec.Alarm a) {
            return new FlinkAlarmTrigger(a.delay());
        }
        return assigner.getDefaultTrigger();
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
        return new FlinkSieveEvictor(((EvictorSpec.Sieve) spec).modulus());
    }
}
