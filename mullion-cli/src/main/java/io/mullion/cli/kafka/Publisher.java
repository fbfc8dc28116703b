package io.mullion.cli.kafka;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.error.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.jspecify.annotations.Nullable;

/**
 * Commits numbered results to a topic, and none twice. Each transaction also stores how many there are by then, as the
 * offset of a consumer group that has no other use. A new producer first ends its predecessor's last transaction, one way
 * or the other, so that count then says exactly where to go on.
 */
final class Publisher implements AutoCloseable {
    /** A transaction must end within the broker's timeout, however many results fire together. */
    private static final int MOST_RECORDS = 20_000;

    /** What an outage can cause, also by letting a transaction time out. */
    private static final List<Class<? extends Exception>> PASSING = List.of(
            RetriableException.class,
            ApplicationRecoverableException.class,
            TransactionAbortableException.class,
            InvalidTxnStateException.class);

    /** Gives the results in order, each time that it is asked. */
    interface Results {
        void read(Consumer<ProducerRecord<String, String>> each) throws IOException;
    }

    private final Clients clients;
    private final Outage outage;
    private final String id;
    private final Path folder;
    private final TopicPartition counter;
    private final KafkaConsumer<byte[], byte[]> group;
    private @Nullable KafkaProducer<String, String> producer;
    private boolean hadProducer;
    private long committed;
    private long next;

    Publisher(Clients clients, Outage outage, String id, Path folder) {
        this.clients = clients;
        this.outage = outage;
        this.id = id;
        this.folder = folder;
        this.counter = new TopicPartition(clients.topic.name(), 0);
        this.group = clients.consumer(id);
    }

    /** Returns once the topic has the results with numbers from one up to another, excluded. */
    void publish(long from, long to, Results results) throws IOException {
        while (true) {
            try {
                KafkaProducer<String, String> sender = producer != null ? producer : connect(from, to);
                next = from;
                if (committed < to) {
                    results.read(record -> send(sender, record, to));
                }
                outage.end();
                return;
            } catch (KafkaException e) {
                disconnect();
                if (!Clients.isCausedBy(e, PASSING)) {
                    throw clients.explain(e);
                }
                clients.refuseIfDeleted();
                outage.sitOut();
            } catch (UsageException e) {
                // A broker's name may be gone while it is down, as in a container. Nothing else can have changed.
                if (!hadProducer) {
                    throw e;
                }
                outage.sitOut();
            }
        }
    }

    private KafkaProducer<String, String> connect(long from, long to) {
        producer = clients.producer(id);
        hadProducer = true;
        producer.initTransactions();
        OffsetAndMetadata count = group.committed(Set.of(counter), Duration.ofMillis(Clients.PATIENCE_MILLIS))
                .get(counter);
        // A broker forgets an offset that has not changed for some days.
        committed = count == null ? from : count.offset();
        if (committed < from || committed > to) {
            throw new DataException(clients.topic + " has " + Text.count(committed, "result") + " of this run, but its"
                    + " checkpoint counts " + to + ". Put " + folder + " back as it was, or delete it to start again.");
        }
        return producer;
    }

    private void send(KafkaProducer<String, String> sender, ProducerRecord<String, String> record, long to) {
        if (next == committed) {
            sender.beginTransaction();
        }
        if (next++ < committed) {
            return;
        }
        requireTaken(sender.send(record));
        if (next == to || next - committed == MOST_RECORDS) {
            sender.sendOffsetsToTransaction(Map.of(counter, new OffsetAndMetadata(next)), group.groupMetadata());
            sender.commitTransaction();
            committed = next;
        }
    }

    /** The commit would fail too, but only after each record had waited for a missing broker in its turn. */
    private static void requireTaken(Future<?> sent) {
        try {
            if (sent.isDone()) {
                sent.get();
            }
        } catch (ExecutionException e) {
            throw new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private void disconnect() {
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
