package io.mullion.kafka;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Makes the clients for the topics of one source or sink, and puts their failures into words. */
final class TopicClients implements AutoCloseable {
    /** How long one call may take. A timeout at the start ends the run. Later, the call is made again. */
    static final int CALL_TIMEOUT_MILLIS = 10_000;

    /** Healthy brokers answer within this time. */
    static final int SHORT_TIMEOUT_MILLIS = 2_000;

    /** A topic counts as deleted only after it has been missing for this long. A new broker may not know it yet. */
    static final int MISSING_TOPIC_MILLIS = 5_000;

    final KafkaSettings settings;
    final List<String> topics;
    final ConnectorContext context;
    final Admin admin;

    /** @throws IllegalArgumentException if Kafka's client refuses the settings */
    TopicClients(KafkaSettings settings, List<String> topics, ConnectorContext context) {
        this.settings = settings;
        this.topics = topics;
        this.context = context;
        this.admin = create(Admin::create, Map.of());
    }

    static long now() {
        return System.nanoTime() / 1_000_000;
    }

    /** @param group null for a consumer that asks for no stored offsets */
    KafkaConsumer<byte[], byte[]> consumer(@Nullable String group) {
        Map<String, Object> fixed = new HashMap<>();
        fixed.put("group.id", group);
        if (group != null) {
            // It serves a sink and reads no record, so any interceptors are meant for the producer.
            fixed.put("interceptor.classes", List.of());
        }
        fixed.put("isolation.level", "read_committed");
        fixed.put("enable.auto.commit", false);
        fixed.put("allow.auto.create.topics", false);
        // Anything else would skip lost records without a word.
        fixed.put("auto.offset.reset", "none");
        return create(all -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()), fixed);
    }

    /**
     * Returns a producer that never gives up on a record that it has taken.
     *
     * @param id null for one without transactions
     */
    KafkaProducer<byte[], byte[]> producer(@Nullable String id) {
        Map<String, Object> fixed = new HashMap<>();
        fixed.put("enable.idempotence", true);
        fixed.put("acks", "all");
        fixed.put("retries", Integer.MAX_VALUE);
        fixed.put("delivery.timeout.ms", Integer.MAX_VALUE);
        if (id != null) {
            fixed.put("transactional.id", id);
            // A transaction's records are all at hand, so there is nothing to linger for.
            fixed.put("linger.ms", 5);
        }
        return create(all -> new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer()), fixed);
    }

    private <C> C create(Function<Map<String, Object>, C> factory, Map<String, Object> fixed) {
        try {
            return factory.apply(settings.clientProperties(
                    Map.of("max.block.ms", CALL_TIMEOUT_MILLIS, "max.poll.records", 2000), fixed));
        } catch (KafkaException e) {
            throw new IllegalArgumentException(
                    "Cannot connect to " + this + ": " + reason(e) + ". Check the address and " + settings.description
                            + ".",
                    unlessSecret(e));
        }
    }

    Future<TopicDescription> describe(String topic, int millis) {
        return Objects.requireNonNull(
                admin.describeTopics(List.of(topic), new DescribeTopicsOptions().timeoutMs(millis))
                        .topicNameValues()
                        .get(topic));
    }

    /** Returns the cause of a wait if a partition has no leader, and else null. */
    static @Nullable String leaderless(TopicDescription topic) {
        return topic.partitions().stream()
                .filter(partition ->
                        partition.leader() == null || partition.leader().isEmpty())
                .map(partition -> "partition " + partition.partition() + " of " + topic.name()
                        + " has no leader. Start the brokers that hold it")
                .findFirst()
                .orElse(null);
    }

    Future<Map<TopicPartition, ListOffsetsResultInfo>> offsets(
            Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel level) {
        Map<TopicPartition, OffsetSpec> questions = new HashMap<>();
        partitions.forEach(partition -> questions.put(partition, which));
        return admin.listOffsets(questions, new ListOffsetsOptions(level).timeoutMs(CALL_TIMEOUT_MILLIS))
                .all();
    }

    /** Returns a setting of a topic or a broker, or null if the brokers do not tell it at once, or not to this user. */
    @Nullable
    String setting(ConfigResource.Type type, String of, String name) {
        var resource = new ConfigResource(type, of);
        try {
            Config all = await(admin.describeConfigs(
                                    List.of(resource), new DescribeConfigsOptions().timeoutMs(SHORT_TIMEOUT_MILLIS))
                            .all())
                    .get(resource);
            ConfigEntry entry = all == null ? null : all.get(name);
            return entry == null ? null : entry.value();
        } catch (KafkaException untold) {
            return null;
        }
    }

    /** Returns an answer, or throws the client's own exception. A run that is stopping waits only for the short timeout. */
    <V> V await(Future<V> answer) {
        while (!isDoneWithin(answer, SHORT_TIMEOUT_MILLIS)) {
            giveUpIfStopping();
        }
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException own ? own : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    boolean isDoneWithin(Future<?> answer, long millis) {
        try {
            answer.get(millis, TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException | java.util.concurrent.TimeoutException e) {
            return answer.isDone();
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    void giveUpIfStopping() {
        if (context.isStopping()) {
            throw new CancellationException("Stopped while waiting for " + this + ".");
        }
    }

    private CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("Interrupted while waiting for " + this + ".");
    }

    static boolean isCausedBy(Throwable failure, List<Class<? extends Exception>> kinds) {
        return causes(failure).anyMatch(cause -> kinds.stream().anyMatch(kind -> kind.isInstance(cause)));
    }

    private static Stream<Throwable> causes(Throwable failure) {
        // Causes can form a circle.
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
    }

    /** The producer reports some refusals only in words. */
    static boolean isForbidden(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof AuthorizationException
                        || String.valueOf(cause.getMessage()).contains("authorization failed"));
    }

    RuntimeException explain(Exception failure) {
        return explain(toString(), failure);
    }

    /** @param what the address of the topics that failed */
    RuntimeException explain(String what, Exception failure) {
        if (failure instanceof InterruptException) {
            return interrupted();
        }
        String problem;
        if (failure instanceof UnknownTopicOrPartitionException) {
            problem = "there is no such topic. Check its name, or create it";
        } else if (failure instanceof TimeoutException) {
            problem = "no broker answers. Check the address, and whether the broker needs TLS or SASL in "
                    + settings.description;
        } else if (isForbidden(failure) || isCausedBy(failure, List.of(AuthenticationException.class))) {
            problem = reason(failure) + ". Check " + settings.description + ", and what that user may do";
        } else if (isCausedBy(failure, List.of(RecordTooLargeException.class))) {
            problem = reason(failure) + ". Raise max.request.size in " + settings.description
                    + ", and the topic's max.message.bytes";
        } else if (isCausedBy(failure, List.of(InvalidTimestampException.class))) {
            problem = reason(failure)
                    + ". Raise the topic's message.timestamp.before.max.ms or message.timestamp.after.max.ms";
        } else {
            problem = reason(failure);
        }
        return failure("Cannot use " + what + ": " + problem + ".", failure);
    }

    ConnectorException failure(String message, Exception cause) {
        Throwable shown = unlessSecret(cause);
        return shown == null ? new ConnectorException(message) : new ConnectorException(message, shown);
    }

    /** A stack trace shows the messages of all causes. */
    private @Nullable Throwable unlessSecret(Throwable failure) {
        return messages(failure).stream()
                        .allMatch(message -> settings.hideSecrets(message).equals(message))
                ? failure
                : null;
    }

    private static List<String> messages(Throwable failure) {
        return causes(failure)
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The innermost message names the cause, and the one around it often the file or setting. */
    String reason(Throwable failure) {
        List<String> messages = messages(failure);
        String text = String.join(": ", messages.subList(Math.max(0, messages.size() - 2), messages.size()));
        return text.isEmpty()
                ? failure.getClass().getSimpleName()
                : settings.hideSecrets(text).replaceAll("([a-z]+\\.)+\\w+Exception: |\\.$", "");
    }

    String address(String topic) {
        return "kafka://" + settings.servers + "/" + topic;
    }

    @Override
    public String toString() {
        return address(String.join(",", topics));
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
