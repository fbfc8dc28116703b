package io.mullion.cli.kafka;

import io.mullion.cli.resume.JobPosition;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.SourceSpec;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import io.mullion.kafka.KafkaRecord;
import io.mullion.kafka.KafkaSettings;
import io.mullion.kafka.KafkaSource;
import io.mullion.table.input.BadRow;
import io.mullion.table.input.InputNotes;
import io.mullion.table.resume.PartContext;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.source.RecordRows;
import io.mullion.table.source.RowSource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The records of a topic, as rows. Rows that wait for the end are read one partition after another, so that a topic has one
 * order, as a file has.
 */
final class TopicRows implements RowSource {
    private static final String ROWS = "rows";

    private final RunSpec spec;
    private final String topic;
    private final RecordRows records;
    private final KafkaSource<Row> source;
    private long rows;
    private int partition = -1;
    private String place = "";
    private long unreadAtStart;
    private boolean closed;

    /** What has ended the run from within the source, which would set the record aside by its own rules. */
    private @Nullable RuntimeException refusal;

    TopicRows(KafkaSettings settings, String topic, RunSpec spec, Consumer<BadRow> badRows) {
        this.spec = spec;
        this.topic = topic;
        this.records = new RecordRows(spec.input(), badRows, spec.hasTime());
        SourceSpec flags = spec.source();
        KafkaSource<Row> chosen = KafkaSource.ofBytes(settings, List.of(topic), this::parse);
        if (flags.fromLatest()) {
            chosen = chosen.fromLatest();
        }
        if (flags.untilEnd()) {
            chosen = spec.waitsForTheEnd() ? chosen.partitionByPartition() : chosen.untilEnd();
        }
        this.source = flags.kafkaGroup() == null ? chosen : chosen.withGroup(flags.kafkaGroup());
    }

    private @Nullable Row parse(KafkaRecord record) {
        if (record.partition() != partition) {
            partition = record.partition();
            place = "topic " + topic + ", partition " + partition;
        }
        try {
            Row row = records.parse(record.value(), place, record.offset(), record.timestamp());
            rows += row == null ? 0 : 1;
            return row;
        } catch (RuntimeException e) {
            refusal = e;
            throw new ConnectorException("Cannot read " + record + ".", e);
        }
    }

    @Override
    public void open(ConnectorContext context) {
        Kafka.open(() -> source.open(new PartContext(context, JobPosition.TOPIC, "")));
        unreadAtStart = unread();
        if (!context.position().isEmpty() && !spec.readsAgain()) {
            var position = new RunPosition(context.position());
            rows = position.number(ROWS);
            records.resume(position, rows);
        }
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) {
        Status status;
        try {
            status = source.poll(batch, wait);
        } catch (ConnectorException e) {
            throw refusal != null ? refusal : Kafka.failure(e);
        }
        if (status == Status.END && !spec.source().once()) {
            records.end();
        }
        return status;
    }

    @Override
    public int sequence() {
        return Math.max(0, partition);
    }

    @Override
    public String header() {
        return "";
    }

    @Override
    public InputNotes notes() {
        return records.notes();
    }

    @Override
    public double share() {
        return spec.source().untilEnd() ? 1 - (double) unread() / unreadAtStart : Double.NaN;
    }

    /** Counts the offsets before the ends, if there are any. */
    private long unread() {
        return PartitionProgress.allIn(topic, source.position(), Map.of()).stream()
                .mapToLong(progress -> progress.end() == Long.MAX_VALUE ? 0 : progress.end() - progress.offset())
                .sum();
    }

    @Override
    public Map<String, String> position() {
        var position = new RunPosition();
        position.putPart(JobPosition.TOPIC, source.position());
        if (!spec.readsAgain()) {
            position.put(ROWS, rows);
            records.save(position);
        }
        return position.toMap();
    }

    @Override
    public void commit(Map<String, String> position) {
        source.commit(new RunPosition(position).part(JobPosition.TOPIC));
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            source.close();
        }
    }
}
