package io.mullion.kafka;

import io.mullion.connect.ConnectorException;
import io.mullion.kafka.OutputTopic.Awaited;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.DescribeTransactionsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * Commits numbered results to a topic, and none twice. Each transaction also stores how many there are by then, with the
 * offset of a consumer group that has no other use. A new producer first ends its predecessor's last transaction, one way
 * or the other, so that count then says exactly where to go on.
 *
 * <p>A step that times out is repeated on the same producer, and so is a transaction that it can abort. A new producer would
 * fence any process that has taken this one's place, so it is made only when the brokers will not go on with the old.
 */
final class TransactionalPublisher implements AutoCloseable {
    private static final String COUNT = "results=";

    /** How the brokers refuse a producer that has been replaced, and also one whose transaction has timed out. */
    private static final List<Class<? extends Exception>> FENCED =
            List.of(ProducerFencedException.class, InvalidProducerEpochException.class, InvalidTxnStateException.class);

    /** The failures that a new producer can recover from, such as an id that the brokers have forgotten. */
    private static final List<Class<? extends Exception>> TRANSIENT = List.of(
            RetriableException.class, ApplicationRecoverableException.class, TransactionAbortableException.class);

    private static final Set<TransactionState> ABORTED = Set.of(
            TransactionState.PREPARE_EPOCH_FENCE, TransactionState.PREPARE_ABORT, TransactionState.COMPLETE_ABORT);

    private final OutputTopic topic;
    private final TopicClients clients;
    private final String id;
    private final Path folder;
    private final TopicPartition counter;
    private final KafkaConsumer<byte[], byte[]> group;
    private final TransactionBudget budget;
    private @Nullable KafkaProducer<byte[], byte[]> producer;

    /** How many results the topic has, or -1 until the producer has begun and asked. */
    private long committed = -1;

    private boolean inTransaction;

    TransactionalPublisher(OutputTopic topic, String id, Path folder) {
        this.topic = topic;
        this.clients = topic.clients;
        this.id = id;
        this.folder = folder;
        this.counter = new TopicPartition(topic.name, 0);
        this.producer = clients.producer(id);
        try {
            this.budget =
                    new TransactionBudget(Long.parseLong(clients.settings.get("transaction.timeout.ms", "60000")));
            this.group = clients.consumer(id);
        } catch (RuntimeException e) {
            disconnect();
            throw e;
        }
    }

    /** Returns once the topic has the results of a file, whose numbers go from one up to another, excluded. */
    void publish(long from, long to, Path file) throws IOException {
        while (true) {
            try {
                KafkaProducer<byte[], byte[]> sender = connect(from);
                if (committed < from || committed > to) {
                    throw new ConnectorException(String.format(
                            Locale.ROOT,
                            "%s has %,d %s of this run, but its checkpoint counts %,d. Put %s back as it was, or delete it to start again.",
                            clients,
                            committed,
                            committed == 1 ? "result" : "results",
                            to,
                            folder));
                }
                if (committed < to) {
                    send(sender, from, to, file);
                }
                topic.notice.end();
                return;
            } catch (KafkaException e) {
                recover(e);
            }
        }
    }

    private KafkaProducer<byte[], byte[]> connect(long from) {
        while (producer == null) {
            try {
                producer = clients.producer(id);
            } catch (IllegalArgumentException e) {
                // A broker's name may be gone while it is down, as in a container. Nothing else can have changed.
                topic.reportAndPause(Awaited.TRANSACTION);
            }
        }
        KafkaProducer<byte[], byte[]> sender = producer;
        if (committed < 0) {
            repeat(Awaited.TRANSACTION, sender::initTransactions);
            repeat(
                    Awaited.COUNT,
                    () -> committed = countIn(
                            group.committed(Set.of(counter), Duration.ofMillis(TopicClients.CALL_TIMEOUT_MILLIS))
                                    .get(counter),
                            from));
        }
        return sender;
    }

    /** A broker forgets an offset that has not changed for some days. Release 0.1.0 stored the count as the offset. */
    private static long countIn(@Nullable OffsetAndMetadata stored, long ifForgotten) {
        if (stored == null) {
            return ifForgotten;
        }
        return stored.metadata().startsWith(COUNT)
                ? Long.parseLong(stored.metadata().substring(COUNT.length()))
                : stored.offset();
    }

    private void repeat(Awaited awaited, Runnable step) {
        while (true) {
            try {
                step.run();
                return;
            } catch (TimeoutException e) {
                topic.reportAndPause(awaited);
            }
        }
    }

    private void send(KafkaProducer<byte[], byte[]> sender, long from, long to, Path file) throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (long number = from; number < committed; number++) {
                OutboxFile.read(in, topic.name);
            }
            while (committed < to) {
                // A send that timed out in asking for this would spoil the transaction.
                repeat(Awaited.RECORDS, () -> sender.partitionsFor(topic.name));
                inTransaction = true;
                sender.beginTransaction();
                budget.begin();
                List<Future<RecordMetadata>> sent = new ArrayList<>();
                do {
                    ProducerRecord<byte[], byte[]> record = OutboxFile.read(in, topic.name);
                    budget.spend(record);
                    sent.add(requireTaken(sender.send(record)));
                } while (committed + sent.size() < to && !budget.isSpent());
                commit(sender, sent);
            }
        }
    }

    /** The commit would fail too, but only after each record had waited in its turn. */
    private Future<RecordMetadata> requireTaken(Future<RecordMetadata> sent) {
        if (sent.isDone()) {
            clients.await(sent);
        }
        return sent;
    }

    private void commit(KafkaProducer<byte[], byte[]> sender, List<Future<RecordMetadata>> sent) {
        long count = committed + sent.size();
        var stored = new OffsetAndMetadata(endOfCounterPartition(sender, sent), COUNT + count);
        repeat(Awaited.COUNT, () -> sender.sendOffsetsToTransaction(Map.of(counter, stored), group.groupMetadata()));
        repeat(Awaited.TRANSACTION, sender::commitTransaction);
        inTransaction = false;
        committed = count;
        budget.committed();
        topic.lookForQuota(sender);
    }

    /** Waits for the records, and returns where the partition will end after the commit, so that the group has no lag. */
    private long endOfCounterPartition(KafkaProducer<byte[], byte[]> sender, List<Future<RecordMetadata>> sent) {
        long last = -1;
        for (Future<RecordMetadata> each : sent) {
            while (!clients.isDoneWithin(each, TopicClients.CALL_TIMEOUT_MILLIS)) {
                topic.lookForQuota(sender);
                topic.reportAndPause(Awaited.RECORDS);
            }
            RecordMetadata written = clients.await(each);
            last = written.partition() == counter.partition() ? Math.max(last, written.offset()) : last;
        }
        if (last >= 0) {
            // The commit's marker takes an offset too.
            return last + 2;
        }
        return ask(
                        Awaited.RECORDS,
                        () -> clients.offsets(List.of(counter), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED))
                .values()
                .iterator()
                .next()
                .offset();
    }

    private <V> V ask(Awaited awaited, Supplier<Future<V>> question) {
        while (true) {
            try {
                return clients.await(question.get());
            } catch (RetriableException e) {
                topic.reportAndPause(awaited);
            }
        }
    }

    /** Returns if the results may be sent again. */
    private void recover(KafkaException failure) {
        if (TopicClients.isCausedBy(failure, FENCED)) {
            disconnect();
            if (!hasTimedOut()) {
                throw clients.failure(
                        "Another producer has taken over the transactional id " + id + " for " + clients
                                + ", so this run ends. That happens when a second process runs on a copy of " + folder
                                + ". Run only one.",
                        failure);
            }
            topic.notice.because("a transaction has timed out, and its results are sent again in smaller ones");
        } else if (TopicClients.isForbidden(failure)) {
            throw clients.failure(
                    "Cannot use " + clients + ": " + clients.reason(failure) + ". With checkpoints, the user of "
                            + clients.settings.description
                            + " needs Write and Read on the topic, Write on the transactional id " + id
                            + ", and Read on the group of that name.",
                    failure);
        } else if (TopicClients.isCausedBy(failure, TRANSIENT)) {
            topic.pauseAfter(failure);
            abort();
        } else {
            throw clients.explain(failure);
        }
        budget.failed();
    }

    /** Ends a failed transaction, and keeps the producer if that can go on. */
    private void abort() {
        KafkaProducer<byte[], byte[]> sender = producer;
        if (sender == null || committed < 0) {
            disconnect();
        } else if (inTransaction) {
            try {
                repeat(Awaited.TRANSACTION, sender::abortTransaction);
                inTransaction = false;
            } catch (CancellationException stopping) {
                throw stopping;
            } catch (KafkaException | IllegalStateException unusable) {
                disconnect();
                if (unusable instanceof KafkaException fenced && TopicClients.isCausedBy(fenced, FENCED)) {
                    recover(fenced);
                }
            }
        }
    }

    /**
     * The client's exception is the same for both causes of fencing. The brokers abort a transaction only once it is
     * overdue, and it then stays the id's last unless another producer comes.
     */
    private boolean hasTimedOut() {
        if (!budget.isOverdue()) {
            return false;
        }
        var options = new DescribeTransactionsOptions().timeoutMs(TopicClients.CALL_TIMEOUT_MILLIS);
        try {
            return ABORTED.contains(ask(
                            Awaited.TRANSACTION,
                            () -> clients.admin
                                    .describeTransactions(List.of(id), options)
                                    .description(id))
                    .state());
        } catch (TransactionalIdNotFoundException | UnsupportedVersionException noSignOfAnother) {
            return true;
        } catch (KafkaException e) {
            throw clients.explain(e);
        }
    }

    private void disconnect() {
        committed = -1;
        inTransaction = false;
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }

    @Override
    public void close() {
        disconnect();
        group.close(CloseOptions.timeout(Duration.ZERO));
    }
}
