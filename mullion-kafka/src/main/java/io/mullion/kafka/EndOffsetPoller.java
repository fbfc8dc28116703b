package io.mullion.kafka;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Finds out when a source is caught up. A consumer cannot tell a silent topic from a lost connection, so this asks the
 * brokers again and again where each partition ends. It never waits for their answer.
 *
 * <p>One round of questions is a survey. The source is caught up when each partition has either given an element or
 * been read as far as the survey says. So unread records, an open transaction, a slow job and an outage never count as
 * silence.
 */
final class EndOffsetPoller {
    /** Well below the longest time that the runner counts as silence at once. */
    private static final long EVERY_MILLIS = 150;

    private record Survey(
            Map<String, Future<TopicDescription>> topics, Future<Map<TopicPartition, ListOffsetsResultInfo>> ends) {
        boolean isAnswered() {
            return ends.isDone() && topics.values().stream().allMatch(Future::isDone);
        }
    }

    private final TopicClients clients;
    private final InputTopics input;
    private final WaitNotice notice;
    private final Function<PartitionCursor, @Nullable String> whyUnread;
    private @Nullable Survey survey;
    private long began = TopicClients.now() - EVERY_MILLIS;
    private OptionalLong missingSince = OptionalLong.empty();

    /** Where each partition was when the survey began. */
    private final Map<TopicPartition, Long> offsetsBefore = new HashMap<>();

    /** @param whyUnread gives the cause for a partition that has stood still before its end, or null if it is not being read */
    EndOffsetPoller(TopicClients clients, InputTopics input, Function<PartitionCursor, @Nullable String> whyUnread) {
        this.clients = clients;
        this.input = input;
        this.notice = new WaitNotice(clients);
        this.whyUnread = whyUnread;
    }

    /**
     * Begins or ends a survey, if either is due, and tells whether the source is caught up.
     *
     * @param added is told of each new partition
     */
    boolean step(Consumer<PartitionCursor> added) {
        Survey asked = survey;
        if (asked == null) {
            if (TopicClients.now() - began >= EVERY_MILLIS) {
                begin();
            }
            return false;
        }
        if (!asked.isAnswered()) {
            return false;
        }
        Map<TopicPartition, ListOffsetsResultInfo> ends = endsIn(asked, added);
        if (ends == null) {
            survey = null;
            return false;
        }
        return conclude(ends);
    }

    private void begin() {
        began = TopicClients.now();
        input.partitions.forEach((id, partition) -> offsetsBefore.put(id, partition.offset));
        Map<String, Future<TopicDescription>> topics = new LinkedHashMap<>();
        clients.topics.forEach(topic -> topics.put(topic, clients.describe(topic, TopicClients.CALL_TIMEOUT_MILLIS)));
        survey = new Survey(
                topics,
                clients.offsets(input.partitions.keySet(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED));
    }

    /** Returns null unless the survey has the ends of all partitions. */
    private @Nullable Map<TopicPartition, ListOffsetsResultInfo> endsIn(
            Survey answered, Consumer<PartitionCursor> added) {
        String asking = clients.toString();
        String leaderless = null;
        try {
            for (Map.Entry<String, Future<TopicDescription>> each : answered.topics.entrySet()) {
                asking = clients.address(each.getKey());
                TopicDescription topic = clients.await(each.getValue());
                input.update(topic).forEach(added);
                leaderless = leaderless != null ? leaderless : TopicClients.leaderless(topic);
            }
            asking = clients.toString();
            Map<TopicPartition, ListOffsetsResultInfo> ends = clients.await(answered.ends);
            missingSince = OptionalLong.empty();
            return ends.size() == input.partitions.size() ? ends : null;
        } catch (UnknownTopicOrPartitionException e) {
            missingSince = OptionalLong.of(missingSince.orElse(TopicClients.now()));
            if (began - missingSince.getAsLong() > TopicClients.MISSING_TOPIC_MILLIS) {
                throw clients.explain(asking, e);
            }
        } catch (RetriableException e) {
            missingSince = OptionalLong.empty();
            if (leaderless != null) {
                notice.because(leaderless);
            } else if (e instanceof TimeoutException) {
                notice.noAnswer();
            } else {
                notice.because(clients.reason(e));
            }
        } catch (KafkaException e) {
            throw clients.explain(asking, e);
        }
        return null;
    }

    private boolean conclude(Map<TopicPartition, ListOffsetsResultInfo> ends) {
        notice.endIfUnanswered();
        List<PartitionCursor> behind = input.partitions.values().stream()
                .filter(each -> each.isOpen()
                        && !each.active
                        && each.offset
                                < Objects.requireNonNull(ends.get(each.id)).offset())
                .toList();
        if (behind.isEmpty()) {
            notice.end();
            input.partitions.values().forEach(partition -> partition.active = false);
            survey = null;
            return true;
        }
        if (TopicClients.now() - began > TopicClients.CALL_TIMEOUT_MILLIS) {
            // Only a new survey would show an outage that has begun since.
            survey = null;
            behind.stream()
                    .filter(each -> Objects.equals(offsetsBefore.get(each.id), each.offset))
                    .map(whyUnread)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresentOrElse(notice::because, notice::end);
        }
        return false;
    }
}
