package io.mullion.kafka;

import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.Optional;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * The topic that a sink writes to. A producer retries in silence, whatever is wrong, so this asks the brokers why one has
 * to wait.
 */
final class OutputTopic {
    private static final long PAUSE_MILLIS = 200;

    /** What a producer can wait for. A coordinator needs an internal topic, which the brokers create on first use. */
    enum Awaited {
        RECORDS("have not taken the results", "", ""),
        TRANSACTION(
                "have no coordinator for transactions that answers",
                "__transaction_state",
                "transaction.state.log.replication.factor"),
        COUNT(
                "have no coordinator for consumer groups that answers",
                "__consumer_offsets",
                "offsets.topic.replication.factor");

        final String symptom;
        final String internalTopic;
        final String replicationSetting;

        Awaited(String symptom, String internalTopic, String replicationSetting) {
            this.symptom = symptom;
            this.internalTopic = internalTopic;
            this.replicationSetting = replicationSetting;
        }
    }

    final String name;
    final TopicClients clients;
    final WaitNotice notice;
    private boolean toldOfQuota;

    OutputTopic(TopicClients clients) {
        this.name = clients.topics.get(0);
        this.clients = clients;
        this.notice = new WaitNotice(clients);
    }

    /** Fails if the topic cannot be reached. As any producer does, this lets a broker create it if it is set to. */
    void require() {
        try {
            clients.await(clients.describe(name, TopicClients.CALL_TIMEOUT_MILLIS));
        } catch (UnknownTopicOrPartitionException e) {
            try (KafkaProducer<byte[], byte[]> producer = clients.producer(null)) {
                producer.partitionsFor(name);
            } catch (KafkaException notCreated) {
                throw clients.explain(e);
            }
        } catch (KafkaException e) {
            throw clients.explain(e);
        }
        String policy = clients.setting(ConfigResource.Type.TOPIC, name, "cleanup.policy");
        if (policy != null && policy.contains("compact")) {
            clients.context.log(
                    Level.WARNING,
                    clients + " is compacted, so in the end it keeps only the last result with each record key."
                            + " To keep every window, set its cleanup.policy to delete.");
        }
    }

    /**
     * For a caller that has waited in vain, and will try again. It tells the cause, and fails if the run is stopping or
     * the topic is gone.
     */
    void reportAndPause(Awaited awaited) {
        clients.giveUpIfStopping();
        TopicDescription topic = describeUnlessDeleted();
        if (topic == null) {
            notice.noAnswer();
        } else {
            notice.because(Optional.ofNullable(awaited == Awaited.RECORDS ? unwritable(topic) : noCoordinator(awaited))
                    .orElse("the brokers answer, but " + awaited.symptom + ". "
                            + (toldOfQuota ? "Raise the quota" : "See their logs")));
        }
        clients.pause(PAUSE_MILLIS);
    }

    /** The same, for a caller that has been told a cause. */
    void pauseAfter(KafkaException failure) {
        clients.giveUpIfStopping();
        if (describeUnlessDeleted() == null) {
            notice.noAnswer();
        } else {
            notice.because(clients.reason(failure));
        }
        clients.pause(PAUSE_MILLIS);
    }

    /** Returns null if the brokers do not answer, and fails if they keep saying that the topic is gone. */
    private @Nullable TopicDescription describeUnlessDeleted() {
        long began = TopicClients.now();
        while (true) {
            try {
                return clients.await(clients.describe(name, TopicClients.SHORT_TIMEOUT_MILLIS));
            } catch (UnknownTopicOrPartitionException e) {
                if (TopicClients.now() - began > TopicClients.MISSING_TOPIC_MILLIS) {
                    throw clients.explain(e);
                }
                clients.pause(PAUSE_MILLIS);
            } catch (RetriableException e) {
                return null;
            } catch (KafkaException e) {
                throw clients.explain(e);
            }
        }
    }

    private @Nullable String unwritable(TopicDescription topic) {
        String leaderless = TopicClients.leaderless(topic);
        if (leaderless != null) {
            return leaderless;
        }
        String least = clients.setting(ConfigResource.Type.TOPIC, topic.name(), "min.insync.replicas");
        for (TopicPartitionInfo partition : topic.partitions()) {
            // Brokers ask for no more replicas than a partition has.
            if (least != null
                    && partition.isr().size()
                            < Math.min(
                                    Integer.parseInt(least),
                                    partition.replicas().size())) {
                return "partition " + partition.partition() + " of " + topic.name()
                        + " has fewer replicas in sync than min.insync.replicas, which is " + least
                        + ". Start the brokers that hold it";
            }
        }
        return null;
    }

    private @Nullable String noCoordinator(Awaited awaited) {
        try {
            return unwritable(
                    clients.await(clients.describe(awaited.internalTopic, TopicClients.SHORT_TIMEOUT_MILLIS)));
        } catch (KafkaException absentOrHidden) {
            return tooFewBrokers(awaited);
        }
    }

    private @Nullable String tooFewBrokers(Awaited awaited) {
        Collection<Node> brokers;
        try {
            brokers = clients.await(clients.admin
                    .describeCluster(new DescribeClusterOptions().timeoutMs(TopicClients.SHORT_TIMEOUT_MILLIS))
                    .nodes());
        } catch (KafkaException untold) {
            return null;
        }
        String wanted = brokers.isEmpty()
                ? null
                : clients.setting(
                        ConfigResource.Type.BROKER, brokers.iterator().next().idString(), awaited.replicationSetting);
        String count = "the cluster has " + brokers.size() + (brokers.size() == 1 ? " broker" : " brokers");
        if (wanted == null) {
            return "the brokers " + awaited.symptom + ". Check that their " + awaited.replicationSetting
                    + " is not too high: " + count;
        }
        return Integer.parseInt(wanted) <= brokers.size()
                ? null
                : "the brokers cannot create " + awaited.internalTopic + ", since " + awaited.replicationSetting
                        + " is " + wanted + " and " + count
                        + ". Lower that setting on the brokers, or start more of them";
    }

    /** Tells the user, once, if the brokers are holding this producer back. */
    void lookForQuota(KafkaProducer<?, ?> producer) {
        if (!toldOfQuota
                && producer.metrics().values().stream()
                        .anyMatch(metric -> metric.metricName().name().equals("produce-throttle-time-max")
                                && metric.metricValue() instanceof Double millis
                                && millis > 0)) {
            toldOfQuota = true;
            clients.context.log(Level.WARNING, "A quota of the brokers slows the results for " + clients + ".");
        }
    }
}
