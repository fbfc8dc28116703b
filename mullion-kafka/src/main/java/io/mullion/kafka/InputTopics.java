package io.mullion.kafka;

import io.mullion.connect.ConnectorException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** The topics of a source with their partitions: where each starts and ends in this run, and the position of them all. */
final class InputTopics {
    private static final String ID = "/id";

    /** In the order in which they are read one after another. */
    final Map<TopicPartition, PartitionCursor> partitions = new LinkedHashMap<>();

    private final TopicClients clients;
    private final boolean bounded;
    private final Map<String, String> ids = new HashMap<>();

    /** What the position had of topics that are no longer read. They can come back later, and go on. */
    private final Map<String, String> removedTopics = new HashMap<>();

    /** Asks the brokers, and waits for them. */
    InputTopics(TopicClients clients, ReadOptions options) {
        this.clients = clients;
        this.bounded = options.untilEnd() || clients.context.isOnce();
        Map<String, String> position = clients.context.position();
        if (!position.isEmpty() && position.keySet().stream().noneMatch(key -> key.matches("[^/]+/(id|\\d+)"))) {
            throw clients.context.cannotResume(
                    "the source \"" + clients.context.name() + "\" was no Kafka source in that run",
                    "Give the new source another name");
        }
        position.forEach((key, value) -> {
            if (key.contains("/") && !clients.topics.contains(key.substring(0, key.indexOf('/')))) {
                removedTopics.put(key, value);
            }
        });
        for (String topic : clients.topics) {
            try {
                open(topic, options, position);
            } catch (KafkaException e) {
                throw clients.explain(clients.address(topic), e);
            }
        }
    }

    private void open(String topic, ReadOptions options, Map<String, String> position) {
        TopicDescription found = clients.await(clients.describe(topic, TopicClients.CALL_TIMEOUT_MILLIS));
        String storedId = position.get(topic + ID);
        ids.put(topic, found.topicId().toString());
        if (storedId != null && !storedId.equals(ids.get(topic))) {
            throw clients.context.cannotResume(
                    clients.address(topic) + " is another topic than that run's, or has been deleted and created again",
                    "Name the same cluster");
        }
        List<PartitionCursor> own = addPartitions(found);
        // A broker that has just started may not know the newest partitions yet.
        for (int next = own.size(); cursor(topic, next).offsetIn(position) != null; next++) {
            own.add(add(topic, next));
        }
        if (storedId == null) {
            OffsetSpec start = options.fromLatest() ? OffsetSpec.latest() : OffsetSpec.earliest();
            ask(
                    own,
                    start,
                    IsolationLevel.READ_COMMITTED,
                    (partition, at) ->
                            partition.moveTo(at.offset(), options.fromLatest() ? at.leaderEpoch() : Optional.empty()));
            clients.context.requestCheckpoint();
        }
        for (PartitionCursor partition : own) {
            OffsetAndMetadata stored = partition.offsetIn(position);
            if (stored != null) {
                partition.moveTo(stored.offset(), stored.leaderEpoch());
            }
        }
        if (options.untilEnd()) {
            findEnds(own, position);
        }
        if (clients.context.isOnce()) {
            findEndsOfRun(own);
        }
    }

    private void findEnds(List<PartitionCursor> own, Map<String, String> position) {
        if (own.get(0).endIn(position) == PartitionCursor.ENDLESS) {
            ask(
                    own,
                    OffsetSpec.latest(),
                    IsolationLevel.READ_COMMITTED,
                    (partition, at) -> partition.end = at.offset());
            clients.context.requestCheckpoint();
        } else {
            // A partition that has been added since is no part of a run that has its ends.
            own.forEach(
                    partition -> partition.end = partition.offsetIn(position) == null ? 0 : partition.endIn(position));
        }
    }

    private void findEndsOfRun(List<PartitionCursor> own) {
        Map<TopicPartition, Long> written = new HashMap<>();
        ask(
                own,
                OffsetSpec.latest(),
                IsolationLevel.READ_UNCOMMITTED,
                (partition, at) -> written.put(partition.id, at.offset()));
        ask(own, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED, (partition, at) -> {
            long last = written.getOrDefault(partition.id, 0L);
            if (last < partition.offset) {
                // No fetch would show it, since there is nothing to fetch.
                throw truncated(partition.id, last);
            }
            partition.endOfRun = at.offset();
            partition.hasMoreToCome = last > at.offset();
        });
    }

    private void ask(
            List<PartitionCursor> own,
            OffsetSpec which,
            IsolationLevel level,
            BiConsumer<PartitionCursor, ListOffsetsResultInfo> answer) {
        clients.await(clients.offsets(
                        own.stream().map(partition -> partition.id).toList(), which, level))
                .forEach((id, at) -> answer.accept(get(id), at));
    }

    private static PartitionCursor cursor(String topic, int number) {
        return new PartitionCursor(new TopicPartition(topic, number));
    }

    private PartitionCursor add(String topic, int number) {
        PartitionCursor partition = cursor(topic, number);
        partitions.put(partition.id, partition);
        return partition;
    }

    /** A new partition is read from its very start. */
    private List<PartitionCursor> addPartitions(TopicDescription topic) {
        List<PartitionCursor> added = new ArrayList<>();
        for (int number = 0; number < topic.partitions().size(); number++) {
            if (!partitions.containsKey(new TopicPartition(topic.name(), number))) {
                added.add(add(topic.name(), number));
            }
        }
        return added;
    }

    /** Takes what the brokers now say of a topic, and returns the partitions that are to be read from now on too. */
    List<PartitionCursor> update(TopicDescription topic) {
        if (!topic.topicId().toString().equals(ids.get(topic.name()))) {
            throw new ConnectorException(
                    clients.address(topic.name()) + " has been deleted and created again. Start a new run.");
        }
        return bounded ? List.of() : addPartitions(topic);
    }

    PartitionCursor get(TopicPartition id) {
        return Objects.requireNonNull(partitions.get(id));
    }

    Map<String, String> position() {
        Map<String, String> position = new HashMap<>(removedTopics);
        ids.forEach((topic, id) -> position.put(topic + ID, id));
        partitions.values().forEach(partition -> partition.save(position));
        return position;
    }

    ConnectorException removed(TopicPartition id) {
        return cannotGoOn(id, "the broker no longer has it, as after the topic's retention, so records are lost");
    }

    /** @param kept the offset up to which the log is as it was, or a negative number if that is not known */
    ConnectorException truncated(TopicPartition id, long kept) {
        return cannotGoOn(
                id,
                "the log has been truncated" + (kept < 0 ? "" : " to offset " + kept)
                        + ", as after an unclean leader election, so records that were counted are gone, and others may have their offsets");
    }

    private ConnectorException cannotGoOn(TopicPartition id, String cause) {
        return new ConnectorException(
                "Cannot go on at offset " + get(id).offset + " of partition " + id.partition() + " of "
                        + clients.address(id.topic()) + ": " + cause + ". "
                        + clients.context
                                .checkpointFolder()
                                .map(folder -> "Delete " + folder)
                                .orElse("Run again")
                        + " to start from the records that are left. That replaces any output files, so first move away those that you want to keep.");
    }
}
