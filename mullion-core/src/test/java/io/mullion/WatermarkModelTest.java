package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.internal.util.BinaryIo;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds withIdleAdvance and withMaxJump against their rules, worked out from the whole history at each step. */
class WatermarkModelTest {
    private static final long NONE = Long.MIN_VALUE;
    private static final long DISORDER = 3;
    private static final long TIMEOUT = 10;
    private static final long JUMP = 20;

    @ParameterizedTest
    @CsvSource({"true,false", "false,true", "true,true"})
    void generatorFollowsTheRules(boolean advances, boolean guards) throws IOException {
        for (int seed = 0; seed < 1500; seed++) {
            var random = new Random(seed);
            var model = new Model(advances, guards);
            var real = new Real(advances, guards, random);
            long truth = random.nextInt(60) - 30L;
            for (int step = 0; step < 40; step++) {
                if (random.nextInt(3) == 0) {
                    long pause = random.nextInt(random.nextBoolean() ? 8 : 50);
                    truth += random.nextBoolean() ? pause : 0;
                    model.pause(pause);
                    real.pause(pause);
                } else {
                    truth += random.nextInt(random.nextInt(6) == 0 ? 90 : 6);
                    long time = truth + (random.nextInt(5) == 0 ? random.nextInt(400) - 100 : -random.nextInt(5));
                    model.element(time);
                    real.element(time);
                }
                if (random.nextInt(4) == 0) {
                    real.restore();
                }
                assertThat(real.watermark).as("seed %d, step %d", seed, step).isEqualTo(model.watermark());
                assertThat(real.leaps).as("seed %d, step %d", seed, step).isEqualTo(model.leaps);
            }
        }
    }

    private static final class Element {
        final long time;
        boolean trusted;
        boolean straggler;
        long silenceAfter;

        /** The number of elements that there were when it became trusted. */
        int trustedAt;

        Element(long time) {
            this.time = time;
        }
    }

    private static final class Model {
        final List<Long> leaps = new ArrayList<>();
        private final List<Element> elements = new ArrayList<>();
        private final boolean advances;
        private final boolean guards;
        private long clock;

        Model(boolean advances, boolean guards) {
            this.advances = advances;
            this.guards = guards;
        }

        void element(long time) {
            long before = eventTime();
            var element = new Element(time);
            element.straggler = elements.stream().anyMatch(other -> other.trusted && time < other.time - DISORDER);
            elements.add(element);
            if (!guards || (before != NONE && time <= before + JUMP)) {
                trust(element);
                return;
            }
            if (before != NONE) {
                leaps.add(time);
            }
            List<Element> timely =
                    elements.stream().filter(one -> !one.straggler).toList();
            List<Element> last = timely.subList(Math.max(0, timely.size() - 3), timely.size());
            if (last.size() == 3 && last.stream().noneMatch(one -> one.trusted)) {
                confirm(last);
            }
        }

        void pause(long millis) {
            clock += millis;
            if (elements.isEmpty() || !advances) {
                return;
            }
            Element last = elements.get(elements.size() - 1);
            last.silenceAfter += millis;
            boolean borneOut = elements.size() == 2 || Math.abs(clock - last.silenceAfter - last.time) <= JUMP;
            if (last.silenceAfter >= TIMEOUT && eventTime() == NONE && borneOut) {
                confirm(elements);
            }
        }

        private void confirm(List<Element> some) {
            long before = eventTime();
            long reach = some.stream().mapToLong(element -> element.time).min().orElseThrow();
            for (Element element :
                    some.stream().sorted((a, b) -> Long.compare(a.time, b.time)).toList()) {
                if (element.time <= reach) {
                    trust(element);
                    reach = Math.max(before, element.time) + JUMP;
                }
            }
            some.stream()
                    .filter(element -> before == NONE && !element.trusted)
                    .forEach(element -> leaps.add(element.time));
        }

        private void trust(Element element) {
            element.trusted = true;
            element.trustedAt = elements.size();
        }

        /** The furthest that any trusted element, and the long silences while it was the largest, have taken it. */
        private long eventTime() {
            long furthest = NONE;
            long largest = NONE;
            long lead = 0;
            for (int count = 1; count <= elements.size(); count++) {
                for (Element element : elements) {
                    if (element.trustedAt == count && element.time > largest) {
                        largest = element.time;
                        lead = 0;
                    }
                }
                long silence = elements.get(count - 1).silenceAfter;
                if (largest != NONE) {
                    lead += silence >= TIMEOUT ? silence : 0;
                    furthest = Math.max(furthest, largest + lead);
                }
            }
            return furthest;
        }

        long watermark() {
            return eventTime() == NONE ? NONE : eventTime() - DISORDER - 1;
        }
    }

    private static final class Real implements WatermarkOutput {
        final List<Long> leaps = new ArrayList<>();
        long watermark = NONE;
        private WatermarkStrategy<String> strategy = WatermarkStrategy.forBoundedOutOfOrderness(ms(DISORDER));
        private WatermarkGenerator<String> generator;
        private long clock;

        /** The order of the calls, and an idle timeout among them, must make no difference. */
        Real(boolean advances, boolean guards, Random random) {
            List<UnaryOperator<WatermarkStrategy<String>>> calls = new ArrayList<>();
            calls.add(s -> advances ? s.withIdleAdvance(ms(TIMEOUT)) : s);
            calls.add(s -> guards ? s.withMaxJump(ms(JUMP), (element, time, trusted) -> leaps.add(time)) : s);
            calls.add(s -> random.nextBoolean() ? s.withIdleness(ms(5)) : s);
            Collections.shuffle(calls, random);
            calls.forEach(call -> strategy = call.apply(strategy));
            generator = strategy.createWatermarkGenerator(() -> clock);
        }

        void element(long time) {
            generator.onEvent("element", time, this);
            generator.onPeriodicEmit(this);
        }

        void pause(long millis) {
            clock += millis;
            generator.onPeriodicEmit(this);
        }

        void restore() throws IOException {
            byte[] state = BinaryIo.bytesOf(generator::writeState);
            generator = strategy.createWatermarkGenerator(() -> clock);
            BinaryIo.readIfAny(state, generator::readState);
        }

        @Override
        public void emitWatermark(Watermark emitted) {
            watermark = Math.max(watermark, emitted.timestamp());
        }

        @Override
        public void markIdle() {}

        @Override
        public void markActive() {}
    }
}
