package io.mullion.kafka;

import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.AlterConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Copies checkpointed offsets to a consumer group, for tools that show its lag. Nothing depends on them, so the job does not
 * wait for a commit. One is under way at a time, so that they arrive in order.
 */
final class GroupOffsets implements AutoCloseable {
    private final TopicClients clients;
    private final String group;
    private Map<TopicPartition, OffsetAndMetadata> unsent = Map.of();
    private @Nullable Future<Void> sent;
    private boolean failing;

    GroupOffsets(TopicClients clients, String group) {
        this.clients = clients;
        this.group = group;
        if (clients.context.checkpointFolder().isEmpty()) {
            clients.context.log(
                    Level.WARNING, "The job takes no checkpoints, so the group " + group + " gets no offsets.");
        }
    }

    void commit(Collection<PartitionCursor> partitions, Map<String, String> position) {
        unsent = new HashMap<>();
        for (PartitionCursor partition : partitions) {
            OffsetAndMetadata offset = partition.offsetIn(position);
            if (offset != null) {
                unsent.put(partition.id, offset);
            }
        }
        step();
    }

    /** Takes the answer to the last commit, if it has come, and then sends the newest offsets. */
    void step() {
        if (sent != null && sent.isDone()) {
            try {
                clients.await(sent);
                failing = false;
            } catch (KafkaException e) {
                warn(clients.reason(e));
            }
            sent = null;
        }
        if (sent == null && !unsent.isEmpty()) {
            var options = new AlterConsumerGroupOffsetsOptions().timeoutMs(TopicClients.CALL_TIMEOUT_MILLIS);
            sent = clients.admin
                    .alterConsumerGroupOffsets(group, unsent, options)
                    .all();
            unsent = Map.of();
        }
    }

    private void warn(String reason) {
        if (!failing) {
            failing = true;
            clients.context.log(
                    Level.WARNING,
                    "Cannot commit the offsets of " + clients + " to the group " + group + ": " + reason
                            + ". The job is not affected, but the group's lag is wrong. The group must have no members, and the user needs Read on it.");
        }
    }

    /** Gives the last checkpoint's offsets a short time to arrive. */
    @Override
    public void close() {
        while (sent != null && !Thread.currentThread().isInterrupted()) {
            if (!clients.isDoneWithin(sent, TopicClients.MISSING_TOPIC_MILLIS)) {
                warn("the brokers do not answer");
                return;
            }
            step();
        }
    }
}
