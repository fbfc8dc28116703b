package io.mullion.cli.spec;

import org.jspecify.annotations.Nullable;

/**
 * Where the rows come from, beyond their files.
 *
 * @param follow whether files are read on as they grow
 * @param once whether the run ends with what the input has now, and leaves the rest to the next
 * @param topic the input, if that is no file
 * @param fromLatest whether a first run skips the records that the topic already has
 * @param untilEnd whether the topic ends at the offsets that it had at the start
 * @param kafkaConfig the file of client settings, for the output too
 * @param kafkaGroup the consumer group that gets each checkpoint's offsets
 */
public record SourceSpec(
        boolean follow,
        boolean once,
        @Nullable Topic topic,
        boolean fromLatest,
        boolean untilEnd,
        @Nullable String kafkaConfig,
        @Nullable String kafkaGroup) {
    /** Whether the input has no end, so that a run leaves windows open. */
    public boolean isEndless() {
        return follow || once || (topic != null && !untilEnd);
    }

    /** Whether files are read on from where they ended, by this run or by the next. */
    public boolean hasGrowingFiles() {
        return topic == null && isEndless();
    }

    /** Returns this source, read from its start to the end that it has now. */
    SourceSpec asItIsNow() {
        return new SourceSpec(false, false, topic, false, topic != null, kafkaConfig, null);
    }
}
