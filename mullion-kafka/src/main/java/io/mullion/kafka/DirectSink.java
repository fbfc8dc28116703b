package io.mullion.kafka;

import io.mullion.connect.ConnectorException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends results as they fire, for a job without checkpoints. The producer is idempotent, so a retry repeats nothing. */
final class DirectSink implements RecordSink {
    private final OutputTopic topic;
    private final TopicClients clients;
    private final KafkaProducer<byte[], byte[]> producer;
    private volatile @Nullable Exception failure;
    private boolean notTaken;

    // The producer retries for ever and in silence, so only these show an outage before its buffer is full.
    private final AtomicLong unanswered = new AtomicLong();
    private volatile boolean heard;
    private long quietSince = TopicClients.now();
    private long lookedForQuota = quietSince;

    /** Whether the user has had an error, which says that results are missing. */
    private boolean gaveUp;

    DirectSink(OutputTopic topic) {
        this.topic = topic;
        this.clients = topic.clients;
        this.producer = clients.producer(null);
    }

    @Override
    public void write(ProducerRecord<byte[], byte[]> record) {
        while (!offer(record)) {
            reportAndPause();
        }
    }

    /**
     * A record that the producer has no room or no partition for times out on this thread, and can be offered again. Any
     * failure on the producer's thread is of a record that it had taken, and that is now lost.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the same.
    private boolean offer(ProducerRecord<byte[], byte[]> record) {
        flush();
        notTaken = false;
        unanswered.incrementAndGet();
        Thread caller = Thread.currentThread();
        try {
            producer.send(record, (written, e) -> {
                if (e == null) {
                    heard = true;
                } else if (e instanceof TimeoutException
                        && Thread.currentThread().equals(caller)) {
                    notTaken = true;
                } else if (failure == null) {
                    failure = e;
                }
                unanswered.decrementAndGet();
            });
        } catch (KafkaException e) {
            throw clients.explain(e);
        }
        return !notTaken;
    }

    private void reportAndPause() {
        gaveUp = true;
        try {
            topic.lookForQuota(producer);
            topic.reportAndPause(OutputTopic.Awaited.RECORDS);
        } catch (CancellationException e) {
            throw lost();
        }
        gaveUp = false;
    }

    /** The producer holds nothing back for long, so this only reports what has gone wrong. */
    @Override
    public void flush() {
        Exception failed = failure;
        if (failed != null) {
            gaveUp = true;
            throw clients.explain(failed);
        }
        long now = TopicClients.now();
        if (now - lookedForQuota > TopicClients.SHORT_TIMEOUT_MILLIS) {
            lookedForQuota = now;
            topic.lookForQuota(producer);
        }
        if (heard) {
            heard = false;
            topic.notice.end();
        } else if (unanswered.get() > 0) {
            if (now - quietSince < TopicClients.CALL_TIMEOUT_MILLIS) {
                return;
            }
            reportAndPause();
        }
        quietSince = TopicClients.now();
    }

    @Override
    public void finish() {
        // A producer's own flush has no timeout.
        var drained = new FutureTask<>(producer::flush, true);
        var thread = new Thread(drained, "mullion-kafka-flush");
        thread.setDaemon(true);
        thread.start();
        while (!clients.isDoneWithin(drained, 100)) {
            flush();
        }
        flush();
    }

    @Override
    public void close() {
        producer.close(Duration.ofMillis(gaveUp ? 0 : TopicClients.CALL_TIMEOUT_MILLIS));
        if (!gaveUp && (failure != null || unanswered.get() > 0)) {
            throw lost();
        }
    }

    private ConnectorException lost() {
        return new ConnectorException(
                "Some results did not reach " + clients + ". With a checkpoint folder, none is lost.");
    }
}
