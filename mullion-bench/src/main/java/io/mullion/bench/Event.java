package io.mullion.bench;

/** An event, in the shape that Flink handles best: a POJO. */
public class Event {
    public Long key = 0L;
    public long value;
    public long timestamp;

    public Event() {}

    /** An event whose key is also there as text. */
    public static final class Named extends Event {
        public String name = "";

        public Named() {}
    }
}
