package io.mullion.time;

/** Takes what a {@link WatermarkGenerator} has to say. */
public interface WatermarkOutput {
    /** Raises the watermark and makes the stream active. A watermark that does not rise is ignored. */
    void emitWatermark(Watermark watermark);

    /** Stops this stream from holding back the watermark of a union. */
    void markIdle();

    /** Makes an idle stream count again. */
    void markActive();
}
