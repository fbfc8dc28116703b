package io.mullion.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.kafka.broker.Broker;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

class KafkaSettingsTest {
    @Test
    void neitherAMessageNorAStackTraceShowsASecret() {
        var settings = KafkaSettings.of("127.0.0.1:1")
                .with(Map.of(
                        "security.protocol",
                        "SASL_PLAINTEXT",
                        "sasl.mechanism",
                        "PLAIN",
                        "sasl.jaas.config",
                        Broker.login("username=\"ann\" password=" + Broker.PASSWORD)))
                .describedAs("kafka.properties");
        var source = KafkaSource.of(settings, "t", new StringDeserializer());
        assertThatThrownBy(() -> source.open(new RecordingContext("in", Map.of(), null)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("***", "Check the address and kafka.properties")
                .satisfies(e -> {
                    var trace = new StringWriter();
                    e.printStackTrace(new PrintWriter(trace));
                    assertThat(trace + " " + settings).doesNotContain("s3cret", "horse", "battery");
                });
    }

    @Test
    void topicsMustBeNamedOnceEach() {
        for (List<String> topics : List.of(List.<String>of(), List.of("a", "a"))) {
            assertThatThrownBy(() -> KafkaSource.of(KafkaSettings.of("127.0.0.1:1"), topics, new StringDeserializer()))
                    .hasMessageContaining("Name at least one, and each once");
        }
    }
}
