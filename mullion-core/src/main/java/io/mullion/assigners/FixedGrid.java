package io.mullion.assigners;

import io.mullion.internal.util.Times;
import java.io.Serializable;
import java.math.BigInteger;
import java.time.Duration;

/** Windows of one size, a fixed slide apart. Window 0 starts at the offset, which is from 0 to {@code slide - 1}. */
record FixedGrid(long size, long slide, long offset) implements WindowGrid, Serializable {
    /** Checks an offset as the user gave it. {@code name} is what the user calls the slide. */
    static FixedGrid of(long size, long slide, Duration offset, String name) {
        long millis = Times.millis(offset, "The window offset");
        if (millis <= -slide || millis >= slide) {
            throw new IllegalArgumentException("The window offset is " + Times.show(millis) + ", but the " + name
                    + " is only " + Times.show(slide) + ". Use the offset " + Times.show(millis % slide)
                    + ", which gives the same windows.");
        }
        return new FixedGrid(size, slide, Math.floorMod(millis, slide));
    }

    /** Returns these windows moved by 0 to {@code slide - 1}. */
    FixedGrid shifted(long shift) {
        return shift == 0 ? this : new FixedGrid(size, slide, Math.floorMod(offset - slide + shift, slide));
    }

    @Override
    public long start(long number) {
        return bound(number, 0);
    }

    @Override
    public long end(long number) {
        return bound(number, size);
    }

    private long bound(long number, long length) {
        try {
            return Math.addExact(Math.addExact(Math.multiplyExact(number, slide), offset), length);
        } catch (ArithmeticException e) {
            BigInteger exact = BigInteger.valueOf(number)
                    .multiply(BigInteger.valueOf(slide))
                    .add(BigInteger.valueOf(offset))
                    .add(BigInteger.valueOf(length));
            return exact.max(BigInteger.valueOf(Long.MIN_VALUE))
                    .min(BigInteger.valueOf(Long.MAX_VALUE))
                    .longValueExact();
        }
    }

    @Override
    public long first(long time) {
        long sinceStart = Math.floorMod(time, slide) - offset;
        sinceStart += sinceStart < 0 ? slide : 0;
        long untilEnd = size - sinceStart;
        if (untilEnd <= 0) {
            return last(time) + 1;
        }
        long earlier = untilEnd <= slide ? 0 : (untilEnd - 1) / slide;
        if (time > Long.MAX_VALUE - untilEnd || time <= Long.MIN_VALUE + sinceStart + earlier * slide) {
            throw Times.outOfRange(time);
        }
        return last(time) - earlier;
    }

    @Override
    public long last(long time) {
        long quotient = Math.floorDiv(time, slide);
        return time - quotient * slide < offset ? quotient - 1 : quotient;
    }

    /** The end of an assigner's description. */
    String describeOffset() {
        return offset == 0 ? "" : ", offset " + Times.show(offset);
    }
}
