package io.mullion.cli.spec;

import org.jspecify.annotations.Nullable;

/**
 * Where the rows come from, beyond their files.
 *
 * @param follow whether the last file is read on as it grows
 * @param topic the input, if that is no file
 * @param fromLatest whether a first run skips the records that the topic already has
 * @param untilEnd whether the topic ends at the offsets that it had at the start
 * @param kafkaConfig the file of client settings, for the output too
 */
public record SourceSpec(
        boolean follow,
        @Nullable Topic topic,
        boolean fromLatest,
        boolean untilEnd,
        @Nullable String kafkaConfig) {
    /** Whether only a signal ends the run. */
    public boolean isEndless() {
        return follow || (topic != null && !untilEnd);
    }

    /** Returns this source, read from its start to the end that it has now. */
    SourceSpec asItIsNow() {
        return new SourceSpec(false, topic, false, topic != null, kafkaConfig);
    }
}
