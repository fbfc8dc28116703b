package io.mullion.process;

import org.jspecify.annotations.Nullable;

/** A rich function whose {@code open} and {@code close} do nothing until they are overridden. */
public abstract class AbstractRichFunction implements RichFunction {
    private transient @Nullable RuntimeContext runtimeContext;

    /** For subclasses. */
    protected AbstractRichFunction() {}

    @Override
    public void open(OpenContext openContext) throws Exception {
        open(new Configuration());
    }

    /** Flink 1.18's form of {@link #open(OpenContext)}, which calls it unless it is overridden. */
    public void open(Configuration parameters) throws Exception {}

    @Override
    public void close() throws Exception {}

    @Override
    public RuntimeContext getRuntimeContext() {
        if (runtimeContext == null) {
            throw new IllegalStateException("There is no runtime context before the job starts. Ask for it in open().");
        }
        return runtimeContext;
    }

    @Override
    public void setRuntimeContext(RuntimeContext context) {
        runtimeContext = context;
    }
}
