package io.mullion.internal.flow;

/** One step of a pipeline. */
@FunctionalInterface
public interface Stage {
    /** Creates this step's operators for a job. All later stages have been wired. */
    void wire(Wiring wiring);

    /** Adds this step to the signature of its pipeline, unless no stream leaves it. */
    default void describe(PipelineSignature signature) {}
}
