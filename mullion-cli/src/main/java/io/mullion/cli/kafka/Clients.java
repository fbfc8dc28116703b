package io.mullion.cli.kafka;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.spec.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Makes the clients for one topic, and puts their failures into words. */
final class Clients {
    /** How long one call may take. At the start that ends the run, and later the call is made again. */
    static final int PATIENCE_MILLIS = 10_000;

    /** A broker that has just started may not know its topics yet. */
    static final int MOST_DENIALS = 25;

    private static final int GLANCE_MILLIS = 2_000;
    private static final long PAUSE_NANOS = 200_000_000;

    final Topic topic;
    private final ClientSettings settings;

    Clients(Topic topic, @Nullable String configFile) {
        this.topic = topic;
        this.settings = new ClientSettings(configFile);
    }

    Admin admin() {
        return create(Admin::create, Map.of());
    }

    /** @param group null for a consumer that stores no offsets */
    KafkaConsumer<byte[], byte[]> consumer(@Nullable String group) {
        Map<String, Object> fixed = new HashMap<>(Map.of(
                "isolation.level",
                "read_committed",
                "enable.auto.commit",
                false,
                "allow.auto.create.topics",
                false,
                // Anything else would skip lost records without a word.
                "auto.offset.reset",
                "none"));
        fixed.put("group.id", group);
        return create(all -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()), fixed);
    }

    /** @param id null for a producer without transactions, which never gives up on a record that it has taken */
    KafkaProducer<String, String> producer(@Nullable String id) {
        Map<String, Object> fixed = new HashMap<>(Map.of("enable.idempotence", true, "acks", "all"));
        fixed.putAll(id == null ? Map.of("delivery.timeout.ms", Integer.MAX_VALUE) : Map.of("transactional.id", id));
        return create(all -> new KafkaProducer<>(all, new StringSerializer(), new StringSerializer()), fixed);
    }

    private <C> C create(Function<Map<String, Object>, C> factory, Map<String, Object> fixed) {
        Map<String, Object> all =
                settings.between(Map.of("max.block.ms", PATIENCE_MILLIS, "max.poll.records", 2000), fixed);
        all.put("bootstrap.servers", topic.servers());
        try {
            return factory.apply(all);
        } catch (KafkaException e) {
            throw new UsageException(
                    "Cannot connect to " + topic + ": " + reason(e) + ". Check the address and --kafka-config.");
        }
    }

    /** Names a new series of transactions. */
    String newId() {
        return settings.idPrefix() + "-" + UUID.randomUUID();
    }

    Future<TopicDescription> describe(Admin admin) {
        return describe(admin, PATIENCE_MILLIS);
    }

    private Future<TopicDescription> describe(Admin admin, int millis) {
        var options = new DescribeTopicsOptions().timeoutMs(millis);
        return Objects.requireNonNull(admin.describeTopics(List.of(topic.name()), options)
                .topicNameValues()
                .get(topic.name()));
    }

    /** As any producer does, this lets a broker create the topic if it is set to. */
    void requireOutput() {
        try (Admin admin = admin()) {
            await(describe(admin));
        } catch (DataException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw e;
            }
            try (var producer = producer(null)) {
                producer.partitionsFor(topic.name());
            } catch (KafkaException notCreated) {
                throw e;
            }
        }
    }

    /** Fails if the brokers keep saying that the topic is gone, which a producer takes for an outage. */
    void refuseIfDeleted() {
        try (Admin admin = admin()) {
            for (int denials = 1; ; denials++) {
                try {
                    await(describe(admin, GLANCE_MILLIS));
                    return;
                } catch (DataException e) {
                    if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                        return;
                    }
                    if (denials > MOST_DENIALS) {
                        throw e;
                    }
                    LockSupport.parkNanos(PAUSE_NANOS);
                }
            }
        } catch (UsageException unknownHost) {
            // The same settings made a client at the start, so this is part of the outage.
        }
    }

    <V> V await(Future<V> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for Kafka");
        }
    }

    static boolean isCausedBy(Throwable failure, List<Class<? extends Exception>> kinds) {
        return causes(failure).anyMatch(cause -> kinds.stream().anyMatch(kind -> kind.isInstance(cause)));
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    DataException explain(Throwable failure) {
        Throwable cause = failure instanceof ExecutionException ? Objects.requireNonNull(failure.getCause()) : failure;
        String problem;
        if (cause instanceof UnknownTopicOrPartitionException) {
            problem = "there is no such topic. Check its name, or create it";
        } else if (cause instanceof TimeoutException) {
            problem =
                    "no broker answers. Check the address, and whether the broker needs TLS or SASL in --kafka-config";
        } else if (isCausedBy(cause, List.of(AuthenticationException.class, AuthorizationException.class))) {
            problem = reason(cause) + ". Check --kafka-config, and what that user may do";
        } else if (isCausedBy(cause, List.of(RecordTooLargeException.class))) {
            problem = reason(cause) + ". Raise max.request.size in --kafka-config, and the topic's max.message.bytes";
        } else {
            problem = reason(cause);
        }
        return new DataException("Cannot use " + topic + ": " + problem + ".", cause);
    }

    /** The innermost message names the cause, and the one around it often the file or setting. */
    private String reason(Throwable failure) {
        List<String> messages = causes(failure)
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        String text = String.join(": ", messages.subList(Math.max(0, messages.size() - 2), messages.size()));
        return settings.hideSecrets(text).replaceAll("([a-z]+\\.)+\\w+Exception: |\\.$", "");
    }
}
