package io.mullion.cli.kafka;

import io.mullion.cli.error.DataException;
import io.mullion.cli.output.RecordOutlet;
import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.resume.StoppedException;
import io.mullion.connect.ConnectorContext;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends results as they fire, for a run without checkpoints. The producer is idempotent, so a retry repeats nothing. */
final class Sender implements RecordOutlet {
    private final Clients clients;
    private final Outage outage;
    private final KafkaProducer<String, String> producer;
    private volatile @Nullable Exception failure;
    private volatile boolean notTaken;
    private @Nullable CompletableFuture<Void> draining;

    // The producer retries for ever and in silence, so only these show an outage before its buffer is full.
    private final AtomicLong unanswered = new AtomicLong();
    private volatile boolean heard;
    private long quietSince;

    /** Whether waiting has ended in an error, which has been reported. */
    private boolean gaveUp;

    Sender(Clients clients, Outage outage) {
        this.clients = clients;
        this.outage = outage;
        this.producer = clients.producer(null);
    }

    @Override
    public void send(@Nullable String key, String json) {
        var record = new ProducerRecord<>(clients.topic.name(), key, json);
        while (!offer(record)) {
            sitOut();
        }
    }

    private void sitOut() {
        gaveUp = true;
        try {
            clients.refuseIfDeleted();
            outage.sitOut();
        } catch (StoppedException e) {
            throw lost();
        }
        gaveUp = false;
    }

    /** The only timeout is that of a full buffer, and its callback runs before {@code send} returns. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the same.
    private boolean offer(ProducerRecord<String, String> record) {
        flush();
        notTaken = false;
        unanswered.incrementAndGet();
        try {
            producer.send(record, (written, e) -> {
                unanswered.decrementAndGet();
                if (e == null) {
                    heard = true;
                } else if (e instanceof TimeoutException) {
                    notTaken = true;
                } else if (failure == null) {
                    failure = e;
                }
            });
        } catch (KafkaException e) {
            throw clients.explain(e);
        }
        return !notTaken;
    }

    /** The producer holds nothing back for long, so this only reports what has gone wrong. */
    @Override
    public void flush() {
        if (failure != null) {
            throw clients.explain(failure);
        }
        if (heard) {
            heard = false;
            outage.end();
        } else if (unanswered.get() > 0) {
            if (System.nanoTime() - quietSince < TimeUnit.MILLISECONDS.toNanos(Clients.PATIENCE_MILLIS)) {
                return;
            }
            sitOut();
        }
        quietSince = System.nanoTime();
    }

    @Override
    public void complete() {
        while (!drained()) {
            sitOut();
        }
        flush();
    }

    /** A producer's own flush has no timeout. */
    private boolean drained() {
        if (draining == null) {
            draining = CompletableFuture.runAsync(producer::flush);
        }
        return draining.thenApply(done -> true)
                .completeOnTimeout(false, Clients.PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void save(RunPosition position) {
        throw new IllegalStateException("A run with checkpoints has an outbox.");
    }

    @Override
    public void open(ConnectorContext context) {}

    @Override
    public void commit(RunPosition position) {}

    @Override
    public void close() {
        producer.close(Duration.ofMillis(gaveUp ? 0 : Clients.PATIENCE_MILLIS));
        if (failure != null && !gaveUp) {
            throw lost();
        }
    }

    private DataException lost() {
        return new DataException(
                "Some results did not reach " + clients.topic + ". With --checkpoint-dir, none is lost.");
    }
}
