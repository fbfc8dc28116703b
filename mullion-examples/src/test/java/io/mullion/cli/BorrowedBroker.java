package io.mullion.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Opens the broker of the command's tests to those of the examples. */
public final class BorrowedBroker implements AutoCloseable {
    private final Broker broker;

    public BorrowedBroker(Path folder) throws Exception {
        broker = new Broker(folder);
    }

    public String address() {
        return "127.0.0.1:" + broker.port;
    }

    public String newTopic(int partitions) throws Exception {
        return broker.newTopic(partitions);
    }

    public void grow(String topic, int partitions) throws Exception {
        broker.grow(topic, partitions);
    }

    public void send(List<ProducerRecord<String, String>> records) throws Exception {
        broker.send(records);
    }

    /** Sends the records in a transaction, and leaves it open. Closing the result commits it. */
    public AutoCloseable beginWith(List<ProducerRecord<String, String>> records) throws Exception {
        var producer = broker.producer(Map.of("transactional.id", records.get(0).topic()));
        producer.initTransactions();
        producer.beginTransaction();
        Broker.send(producer, records);
        return () -> {
            try (producer) {
                producer.commitTransaction();
            }
        };
    }

    public void deleteAll(String topic, int partition) throws Exception {
        broker.deleteBefore(topic, partition, -1);
    }

    @Override
    public void close() {
        broker.close();
    }
}
