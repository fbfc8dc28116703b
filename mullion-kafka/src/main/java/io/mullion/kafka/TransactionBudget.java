package io.mullion.kafka;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * How much one transaction may hold. It must end within the brokers' timeout, however many results fire together and
 * however low a quota is. So the first is small, and the next grow while they are quick.
 */
final class TransactionBudget {
    private static final int MOST_RECORDS = 20_000;
    private static final long FIRST_BYTES = 256 * 1024;
    private static final long MOST_BYTES = 8 * 1024 * 1024;
    private static final int RECORD_OVERHEAD = 10;

    private final long timeoutMillis;
    private long allowed = FIRST_BYTES;
    private long bytes;
    private int records;
    private boolean open;
    private long began;
    private long beganOnWallClock;

    TransactionBudget(long timeoutMillis) {
        this.timeoutMillis = timeoutMillis;
    }

    void begin() {
        bytes = 0;
        records = 0;
        open = true;
        began = TopicClients.now();
        beganOnWallClock = System.currentTimeMillis();
    }

    void spend(ProducerRecord<byte[], byte[]> record) {
        records++;
        bytes += RECORD_OVERHEAD + length(record.key()) + length(record.value());
        for (Header header : record.headers()) {
            bytes += header.key().length() + length(header.value());
        }
    }

    private static long length(byte @Nullable [] part) {
        return part == null ? 0 : part.length;
    }

    boolean isSpent() {
        return bytes >= allowed || records == MOST_RECORDS;
    }

    /** Only the wall clock goes on while a machine sleeps. */
    private long age() {
        return Math.max(TopicClients.now() - began, System.currentTimeMillis() - beganOnWallClock);
    }

    boolean isOverdue() {
        return open && age() >= timeoutMillis;
    }

    void committed() {
        open = false;
        if (age() > timeoutMillis / 4) {
            allowed = Math.max(1, allowed / 2);
        } else if (age() < timeoutMillis / 16 && bytes >= allowed) {
            allowed = Math.min(MOST_BYTES, 2 * bytes);
        }
    }

    void failed() {
        if (open) {
            open = false;
            allowed = Math.max(1, Math.min(allowed, bytes) / 4);
        }
    }
}
