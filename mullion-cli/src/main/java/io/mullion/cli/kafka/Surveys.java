package io.mullion.cli.kafka;

import io.mullion.cli.error.DataException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Asks the brokers about a topic: at the start, and then again and again without ever waiting for them. A consumer
 * cannot tell a silent topic from a lost connection.
 */
final class Surveys implements AutoCloseable {
    private static final long EVERY_MILLIS = 100;

    private record Survey(Future<TopicDescription> topic, Future<Map<TopicPartition, ListOffsetsResultInfo>> ends) {}

    private final Clients clients;
    private final Outage outage;
    private final Admin admin;
    final String topicId;
    final int partitionsAtStart;
    private @Nullable Survey survey;
    private long began = now();
    private boolean caughtUp;
    private int denials;

    Surveys(Clients clients, Outage outage) {
        this.clients = clients;
        this.outage = outage;
        this.admin = clients.admin();
        try {
            TopicDescription topic = clients.await(clients.describe(admin));
            topicId = topic.topicId().toString();
            partitionsAtStart = topic.partitions().size();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }

    private Future<Map<TopicPartition, ListOffsetsResultInfo>> ask(
            int partitions, OffsetSpec which, IsolationLevel level) {
        Map<TopicPartition, OffsetSpec> questions = new HashMap<>();
        for (int i = 0; i < partitions; i++) {
            questions.put(new TopicPartition(clients.topic.name(), i), which);
        }
        return admin.listOffsets(questions, new ListOffsetsOptions(level).timeoutMs(Clients.PATIENCE_MILLIS))
                .all();
    }

    /** Waits for the first or last offsets. The last lie before any open transaction. */
    long[] offsets(boolean last) {
        long[] offsets = new long[partitionsAtStart];
        clients.await(ask(
                        offsets.length,
                        last ? OffsetSpec.latest() : OffsetSpec.earliest(),
                        IsolationLevel.READ_COMMITTED))
                .forEach((id, answer) -> offsets[id.partition()] = answer.offset());
        return offsets;
    }

    /**
     * Begins or ends a survey, if either is due. Tells whether one has found the run caught up.
     *
     * @param grow is told how many partitions there are, if that is more than are known
     */
    boolean step(List<Partition> partitions, IntConsumer grow) {
        caughtUp = false;
        if (survey == null) {
            if (now() - began >= EVERY_MILLIS) {
                began = now();
                partitions.forEach(partition -> partition.active = false);
                survey = new Survey(
                        clients.describe(admin),
                        ask(partitions.size(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED));
            }
        } else if (survey.topic.isDone()
                && survey.ends.isDone()
                && (conclude(survey, partitions, grow) || now() - began > Clients.PATIENCE_MILLIS)) {
            survey = null;
        }
        return caughtUp;
    }

    private boolean conclude(Survey answered, List<Partition> partitions, IntConsumer grow) {
        TopicDescription topic;
        Map<TopicPartition, ListOffsetsResultInfo> ends;
        try {
            topic = clients.await(answered.topic);
            ends = clients.await(answered.ends);
        } catch (DataException e) {
            denials = e.getCause() instanceof UnknownTopicOrPartitionException ? denials + 1 : 0;
            if (denials > Clients.MOST_DENIALS || !(e.getCause() instanceof RetriableException)) {
                throw e;
            }
            outage.begin();
            return true;
        }
        denials = 0;
        outage.end();
        if (!topic.topicId().toString().equals(topicId)) {
            throw new DataException(clients.topic + " has been deleted and created again. Start a new run.");
        }
        if (topic.partitions().size() > partitions.size()) {
            grow.accept(topic.partitions().size());
            return true;
        }
        caughtUp = partitions.stream()
                .noneMatch(each -> each.isOpen()
                        && !each.active
                        && each.offset
                                < Objects.requireNonNull(ends.get(each.id)).offset());
        return caughtUp;
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
