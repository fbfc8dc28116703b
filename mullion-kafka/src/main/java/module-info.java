/** Kafka topics for a job. Start at {@link io.mullion.kafka.KafkaSource} and {@link io.mullion.kafka.KafkaSink}. */
// Kafka's client has no descriptor.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module io.mullion.kafka {
    requires transitive io.mullion.connect;
    requires transitive kafka.clients;
    requires java.net.http;
    requires static org.jspecify;

    exports io.mullion.kafka;
}
