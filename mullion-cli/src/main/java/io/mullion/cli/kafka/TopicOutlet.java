package io.mullion.cli.kafka;

import io.mullion.cli.resume.JobPosition;
import io.mullion.connect.ConnectorContext;
import io.mullion.kafka.KafkaSettings;
import io.mullion.kafka.KafkaSink;
import io.mullion.table.output.RecordOutlet;
import io.mullion.table.resume.PartContext;
import io.mullion.table.resume.RunPosition;
import org.jspecify.annotations.Nullable;

/** Gives results to a topic, as text. */
final class TopicOutlet implements RecordOutlet {
    private record KeyedLine(@Nullable String key, String json) {}

    private final KafkaSink<KeyedLine> sink;

    TopicOutlet(KafkaSettings settings, String topic, boolean windowTime) {
        KafkaSink<KeyedLine> text = KafkaSink.ofText(settings, topic, KeyedLine::key, KeyedLine::json);
        this.sink = windowTime ? text.withWindowTime() : text;
    }

    @Override
    public void open(ConnectorContext context) {
        Kafka.open(() -> sink.open(new PartContext(context, JobPosition.OUTBOX, "")));
    }

    @Override
    public void send(@Nullable String key, String json, long timestamp) {
        Kafka.run(() -> sink.write(new KeyedLine(key, json), timestamp));
    }

    @Override
    public void flush() {
        Kafka.run(sink::flush);
    }

    @Override
    public void complete() {
        Kafka.run(sink::finish);
    }

    @Override
    public void save(RunPosition position) {
        Kafka.run(() -> position.putPart(JobPosition.OUTBOX, sink.prepare()));
    }

    @Override
    public void commit(RunPosition position) {
        Kafka.run(() -> sink.commit(position.part(JobPosition.OUTBOX)));
    }

    @Override
    public void close() {
        Kafka.run(sink::close);
    }
}
