package io.mullion.bench;

/** Runs workloads on the calling thread. */
interface MeasuredEngine {
    static MeasuredEngine named(String name) {
        return name.equals("flink") ? new FlinkEngine() : new MullionEngine();
    }

    /** Returns an empty operator that adds its results to a checksum. */
    Operator open(Case of, Checksum out) throws Exception;

    /** The state of one pass over the input. */
    interface Operator {
        void process(Event[] events, int from, int to) throws Exception;

        void watermark(long watermark) throws Exception;

        /** Gives the final watermark, and frees the state. */
        void finish() throws Exception;
    }
}
