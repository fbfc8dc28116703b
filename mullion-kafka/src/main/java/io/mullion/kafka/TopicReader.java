package io.mullion.kafka;

import io.mullion.connect.ConnectorException;
import io.mullion.connect.Source;
import io.mullion.time.TimestampAssigner;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** An open {@link KafkaSource}: it fetches records, and hands on one partition's at a time. */
final class TopicReader<T> implements AutoCloseable {
    private static final String SKIPPED = "skipped";
    private static final long RETRY_MILLIS = 500;

    /** Failures of a decoder that say nothing against the record. A parser's are often IOExceptions too. */
    private static final List<Class<? extends Exception>> TRANSIENT = List.of(
            RetriableException.class,
            SocketException.class,
            SocketTimeoutException.class,
            UnknownHostException.class,
            HttpTimeoutException.class);

    private static final List<Class<? extends Exception>> REFUSED =
            List.of(AuthenticationException.class, AuthorizationException.class);

    /** What is left of one partition's share of a fetch. It may have had only the markers and remains of transactions. */
    private record Fetched(
            PartitionCursor partition, Deque<ConsumerRecord<byte[], byte[]>> records, OffsetAndMetadata next) {}

    private final TopicClients clients;
    private final ReadOptions options;
    private final RecordDecoder<T> decoder;
    private final InputTopics input;
    private final EndOffsetPoller endOffsets;
    private final WaitNotice decoding;
    private final @Nullable GroupOffsets group;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Deque<Fetched> fetched = new ArrayDeque<>();
    private final Set<TopicPartition> gaveElements = new HashSet<>();
    private final AtomicLong skipped = new AtomicLong();
    private Set<TopicPartition> assigned = Set.of();
    private boolean named;
    private long retryAt = TopicClients.now();

    TopicReader(TopicClients clients, ReadOptions options, RecordDecoder<T> decoder) {
        this.clients = clients;
        this.options = options;
        this.decoder = decoder;
        this.input = new InputTopics(clients, options);
        this.endOffsets = new EndOffsetPoller(clients, input, this::whyUnread);
        this.decoding = new WaitNotice(clients);
        this.group = options.group() == null ? null : new GroupOffsets(clients, options.group());
        this.skipped.set(Long.parseLong(clients.context.position().getOrDefault(SKIPPED, "0")));
        this.consumer = clients.consumer(null);
    }

    Source.Status poll(Source.Batch<T> batch, Duration wait) {
        if (!named) {
            named = true;
            input.partitions.values().forEach(partition -> batch.partition(partition.name()));
            input.partitions.values().forEach(partition -> endIfRead(partition, batch));
        }
        if (group != null) {
            group.step();
        }
        if (fetched.isEmpty() && !fetch(wait)) {
            return Source.Status.END;
        }
        if (TopicClients.now() < retryAt) {
            clients.pause(wait.toMillis());
        } else if (!fetched.isEmpty() && take(fetched.element(), batch)) {
            endIfRead(fetched.remove().partition, batch);
        }
        boolean caughtUp = endOffsets.step(added -> batch.partition(added.name()));
        // A run that reads once knows its ends, and would take this answer for having reached them.
        return caughtUp && !clients.context.isOnce() ? Source.Status.CAUGHT_UP : Source.Status.MORE;
    }

    /** In a run that reads once, a partition that is in use goes on in the next, and so still holds the watermark back. */
    private void endIfRead(PartitionCursor partition, Source.Batch<T> batch) {
        boolean inUse = gaveElements.contains(partition.id) || partition.hasMoreToCome;
        if (partition.offset >= partition.end || (!partition.isOpen() && !inUse)) {
            batch.endPartition(partition.name());
        }
    }

    /** Returns false at the end. */
    private boolean fetch(Duration wait) {
        Set<TopicPartition> wanted = input.partitions.values().stream()
                .filter(PartitionCursor::isOpen)
                .limit(options.byPartition() ? 1 : Long.MAX_VALUE)
                .map(partition -> partition.id)
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return false;
        }
        try {
            assign(wanted);
            ConsumerRecords<byte[], byte[]> records = consumer.poll(wait);
            records.nextOffsets()
                    .forEach((id, next) ->
                            fetched.add(new Fetched(input.get(id), new ArrayDeque<>(records.records(id)), next)));
            return true;
        } catch (LogTruncationException e) {
            TopicPartition id = e.partitions().iterator().next();
            OffsetAndMetadata kept = e.divergentOffsets().get(id);
            throw input.truncated(id, kept == null ? -1 : kept.offset());
        } catch (OffsetOutOfRangeException e) {
            throw input.removed(e.partitions().iterator().next());
        } catch (KafkaException e) {
            throw clients.explain(e);
        }
    }

    private void assign(Set<TopicPartition> wanted) {
        if (!wanted.equals(assigned)) {
            consumer.assign(wanted);
            for (TopicPartition id : wanted) {
                if (!assigned.contains(id)) {
                    PartitionCursor partition = input.get(id);
                    consumer.seek(id, new OffsetAndMetadata(partition.offset, partition.epoch, ""));
                }
            }
            assigned = wanted;
        }
    }

    /** Returns false if a record has to be tried again. */
    private boolean take(Fetched share, Source.Batch<T> batch) {
        PartitionCursor partition = share.partition;
        batch.partition(partition.name());
        while (!share.records.isEmpty() && share.records.element().offset() < partition.limit()) {
            ConsumerRecord<byte[], byte[]> record = share.records.element();
            if (!give(record, partition, batch)) {
                return false;
            }
            share.records.remove();
            partition.moveTo(record.offset() + 1, record.leaderEpoch());
            decoding.end();
        }
        if (share.next.offset() <= partition.limit()) {
            partition.moveTo(share.next.offset(), share.next.leaderEpoch());
        } else if (partition.isOpen()) {
            // The epoch of what lies between the last record and the limit is not known.
            partition.moveTo(partition.limit(), Optional.empty());
        }
        return true;
    }

    private boolean give(ConsumerRecord<byte[], byte[]> record, PartitionCursor partition, Source.Batch<T> batch) {
        T element;
        try {
            element = decoder.decode(record);
        } catch (ConnectorException e) {
            throw e;
        } catch (Exception e) {
            return onFailure(KafkaRecord.of(record), e, batch);
        }
        if (element == null) {
            skipped.incrementAndGet();
        } else {
            batch.add(element, record.timestamp() < 0 ? TimestampAssigner.NO_TIMESTAMP : record.timestamp());
            if (!partition.active) {
                partition.active = true;
                gaveElements.add(partition.id);
            }
        }
        return true;
    }

    private boolean onFailure(KafkaRecord record, Exception failure, Source.Batch<T> batch) {
        if (TopicClients.isCausedBy(failure, REFUSED)) {
            throw clients.failure(
                    "Cannot decode the record at " + record + ": " + clients.reason(failure)
                            + ". Check the deserializer's credentials.",
                    failure);
        }
        if (TopicClients.isCausedBy(failure, TRANSIENT)) {
            decoding.because("the record at " + record + " cannot be decoded for now: " + clients.reason(failure));
            retryAt = TopicClients.now() + RETRY_MILLIS;
            return false;
        }
        batch.addBad(record, failure);
        return true;
    }

    private @Nullable String whyUnread(PartitionCursor partition) {
        if (!assigned.contains(partition.id) || !fetched.isEmpty()) {
            return null;
        }
        // The consumer's own end lies before any open transaction.
        return consumer.currentLag(partition.id).orElse(-1) == 0
                ? "an open transaction holds back partition " + partition.id.partition() + " of " + partition.id.topic()
                        + " at offset " + partition.offset
                : null;
    }

    long skipped() {
        return skipped.get();
    }

    Map<String, String> position() {
        Map<String, String> position = input.position();
        position.put(SKIPPED, Long.toString(skipped()));
        return position;
    }

    void commit(Map<String, String> position) {
        if (group != null) {
            group.commit(input.partitions.values(), position);
        }
    }

    @Override
    public void close() {
        try (clients;
                group) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
