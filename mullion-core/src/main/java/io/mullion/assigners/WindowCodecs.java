package io.mullion.assigners;

import io.mullion.codec.Codec;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The codecs of the built-in windows. */
final class WindowCodecs {
    static final Codec<TimeWindow> TIME = new TimeCodec();
    static final Codec<GlobalWindow> GLOBAL = new GlobalCodec();

    private WindowCodecs() {}

    private static final class TimeCodec implements Codec<TimeWindow> {
        @Override
        public void write(TimeWindow window, DataOutput out) throws IOException {
            out.writeLong(window.getStart());
            out.writeLong(window.getEnd());
        }

        @Override
        public TimeWindow read(DataInput in) throws IOException {
            return new TimeWindow(in.readLong(), in.readLong());
        }
    }

    private static final class GlobalCodec implements Codec<GlobalWindow> {
        @Override
        public void write(GlobalWindow window, DataOutput out) {}

        @Override
        public GlobalWindow read(DataInput in) {
            return GlobalWindow.get();
        }
    }
}
