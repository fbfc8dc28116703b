package io.mullion.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.types.Password;

/**
 * Where the brokers are, and the properties of Kafka's clients, such as those for TLS and SASL. It is immutable, and one
 * can serve several sources and sinks. Messages hide the values of secret properties.
 *
 * <p>Properties on which exactly once depends are overridden: {@code group.id}, {@code isolation.level}, {@code
 * auto.offset.reset}, {@code enable.auto.commit}, {@code allow.auto.create.topics}, {@code acks}, {@code
 * enable.idempotence}, {@code retries}, {@code delivery.timeout.ms} and, in transactions, {@code linger.ms}. A {@code
 * transactional.id} serves as the prefix of a sink's own.
 */
public final class KafkaSettings {
    private static final Pattern SECRET =
            Pattern.compile("(?i)password|secret|jaas|token|credential|\\.key$|user\\.info");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

    final String servers;
    final String description;
    private final Map<String, Object> properties;

    private KafkaSettings(String servers, Map<String, Object> properties, String description) {
        this.servers = servers;
        this.properties = Map.copyOf(properties);
        this.description = description;
    }

    /** Takes the brokers to ask first, as {@code HOST:PORT} with commas between them. */
    public static KafkaSettings of(String bootstrapServers) {
        return new KafkaSettings(
                Objects.requireNonNull(bootstrapServers, "bootstrapServers"), Map.of(), "the Kafka settings");
    }

    /** Adds client properties, from a map or from {@link Properties}. Each client takes those that it knows. */
    public KafkaSettings with(Map<?, ?> more) {
        Map<String, Object> all = new HashMap<>(properties);
        if (more instanceof Properties withDefaults) {
            withDefaults.stringPropertyNames().forEach(name -> all.put(name, withDefaults.getProperty(name)));
        }
        more.forEach((name, value) -> all.put(name.toString(), Objects.requireNonNull(value, name + " is null.")));
        return new KafkaSettings(servers, all, description);
    }

    /**
     * Names the place where a user sets these properties, such as a file or a flag. Error messages tell the reader to
     * check that place. By default they call it "the Kafka settings".
     */
    public KafkaSettings describedAs(String name) {
        return new KafkaSettings(servers, properties, Objects.requireNonNull(name, "name"));
    }

    /** Returns our defaults, overridden by the user's properties, overridden by those that we depend on. */
    Map<String, Object> clientProperties(Map<String, ?> defaults, Map<String, ?> fixed) {
        Map<String, Object> all = new HashMap<>(defaults);
        all.putAll(properties);
        // Each client that needs one gets its own.
        all.keySet().removeAll(List.of("group.id", "transactional.id"));
        all.putAll(fixed);
        all.put("bootstrap.servers", servers);
        return all;
    }

    String get(String name, String otherwise) {
        return properties.getOrDefault(name, otherwise).toString().trim();
    }

    /** Hides each word of each secret, since a parser that trips over one quotes only a part. */
    String hideSecrets(String message) {
        String hidden = message;
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            if (SECRET.matcher(property.getKey()).find()) {
                Object value = property.getValue();
                for (String word : BETWEEN_WORDS.split(
                        value instanceof Password password ? password.value() : value.toString(), -1)) {
                    hidden = word.isEmpty()
                            ? hidden
                            : hidden.replaceAll("(?<![\\p{L}\\p{N}])" + word + "(?![\\p{L}\\p{N}])", "***");
                }
            }
        }
        return hidden;
    }

    /** Shows the brokers and the names of the properties, but no value. */
    @Override
    public String toString() {
        return servers + " " + new TreeSet<>(properties.keySet());
    }
}
