package io.mullion.process;

import java.io.Serializable;

/** A function that is opened when its job starts and closed when the job ends. */
public interface RichFunction extends Serializable {
    /** Called once, before the first element. */
    void open(OpenContext openContext) throws Exception;

    /** Called once after {@link #open} has returned, also when the job has failed. */
    void close() throws Exception;

    /** Returns the context that the job has set. */
    RuntimeContext getRuntimeContext();

    /** Called by the job, before {@link #open}. */
    void setRuntimeContext(RuntimeContext context);
}
