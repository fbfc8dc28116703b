package io.mullion.cli.kafka;

import io.mullion.cli.error.DataException;
import io.mullion.cli.input.BadRow;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.input.JsonRecords;
import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.row.Row;
import io.mullion.cli.source.RowSource;
import io.mullion.cli.spec.RunSpec;
import io.mullion.connect.ConnectorContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * The records of a topic, a partition's at a time. Offsets are kept in checkpoints, and not in a consumer group.
 *
 * <p>Rows that wait for the end are read one partition after another, so that a topic has one order, as a file has. If they
 * are sorted, a resumed run reads them all again.
 */
final class TopicSource implements RowSource {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final String ROWS = "rows";

    private final Clients clients;
    private final RunSpec spec;
    private final JsonRecords records;
    private final Surveys surveys;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final List<Partition> partitions = new ArrayList<>();
    private final Deque<TopicPartition> fetchedIds = new ArrayDeque<>();
    private ConsumerRecords<byte[], byte[]> fetched = ConsumerRecords.empty();
    private int named;
    private boolean closed;
    private List<TopicPartition> assigned = List.of();
    private long rows;
    private int sequence;

    TopicSource(Clients clients, Outage outage, RunSpec spec, Consumer<BadRow> badRows) {
        this.clients = clients;
        this.spec = spec;
        this.records = new JsonRecords(spec.input(), badRows, spec.hasTime());
        this.surveys = new Surveys(clients, outage);
        try {
            this.consumer = clients.consumer(null);
        } catch (RuntimeException e) {
            surveys.close();
            throw e;
        }
    }

    private void add(long start, long end) {
        var id = new TopicPartition(clients.topic.name(), partitions.size());
        partitions.add(new Partition(id, start, end));
    }

    private void beginUnlessResumed() {
        if (partitions.isEmpty()) {
            long[] starts = surveys.offsets(spec.source().fromLatest());
            long[] ends = spec.source().untilEnd() ? surveys.offsets(true) : null;
            for (int i = 0; i < starts.length; i++) {
                add(starts[i], ends == null ? Long.MAX_VALUE : ends[i]);
            }
        }
    }

    /** A new partition is read from its very start, and is no part of a run that has its ends. */
    private void grow(int count) {
        while (partitions.size() < count) {
            add(0, spec.source().untilEnd() ? 0 : Long.MAX_VALUE);
        }
    }

    @Override
    public Status poll(Batch<Row> batch, Duration wait) {
        grow(surveys.partitionsAtStart);
        boolean caughtUp = surveys.step(partitions, this::grow);
        for (; named < partitions.size(); named++) {
            batch.partition(Integer.toString(named));
            if (!partitions.get(named).isOpen()) {
                batch.endPartition(Integer.toString(named));
            }
        }
        if (fetchedIds.isEmpty() && !fetch()) {
            records.end();
            return Status.END;
        }
        if (!fetchedIds.isEmpty()) {
            Partition partition = partitions.get(fetchedIds.remove().partition());
            String name = Integer.toString(partition.id.partition());
            batch.partition(name);
            take(partition).forEach(batch::add);
            if (!partition.isOpen()) {
                batch.endPartition(name);
            }
        }
        return caughtUp ? Status.CAUGHT_UP : Status.MORE;
    }

    /** Returns false at the end. */
    private boolean fetch() {
        List<TopicPartition> wanted = partitions.stream()
                .filter(Partition::isOpen)
                .limit(spec.waitsForTheEnd() ? 1 : Long.MAX_VALUE)
                .map(partition -> partition.id)
                .toList();
        if (wanted.isEmpty()) {
            return false;
        }
        try {
            if (!wanted.equals(assigned)) {
                consumer.assign(wanted);
                wanted.stream()
                        .filter(id -> !assigned.contains(id))
                        .forEach(id -> consumer.seek(id, partitions.get(id.partition()).offset));
                assigned = wanted;
            }
            fetched = consumer.poll(POLL);
        } catch (OffsetOutOfRangeException e) {
            throw lost(e.offsetOutOfRangePartitions().entrySet().iterator().next());
        } catch (KafkaException e) {
            throw clients.explain(e);
        }
        // These include partitions that had only the markers and remains of transactions.
        fetchedIds.addAll(fetched.nextOffsets().keySet());
        return true;
    }

    private List<Row> take(Partition partition) {
        String source = "topic " + partition.id.topic() + ", partition " + partition.id.partition();
        List<Row> batch = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : fetched.records(partition.id)) {
            Row row = record.offset() < partition.end
                    ? records.parse(record.value(), source, record.offset(), record.timestamp())
                    : null;
            if (row != null) {
                batch.add(row);
            }
        }
        long next =
                Objects.requireNonNull(fetched.nextOffsets().get(partition.id)).offset();
        partition.offset = Math.min(next, partition.end);
        partition.active |= !batch.isEmpty();
        sequence = partition.id.partition();
        rows += batch.size();
        return batch;
    }

    private DataException lost(Map.Entry<TopicPartition, Long> place) {
        String folder = spec.durability().checkpointDir();
        return new DataException("Cannot go on at offset " + place.getValue() + " of partition "
                + place.getKey().partition() + " of " + clients.topic + ": the broker no longer has it, as after the"
                + " topic's retention, so records are lost. " + (folder == null ? "Run again" : "Delete " + folder)
                + " to start from those that are left.");
    }

    @Override
    public int sequence() {
        return sequence;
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
        return spec.source().untilEnd()
                ? (double) partitions.stream()
                                .mapToLong(each -> each.offset - each.start)
                                .sum()
                        / partitions.stream()
                                .mapToLong(each -> each.end - each.start)
                                .sum()
                : Double.NaN;
    }

    @Override
    public Map<String, String> position() {
        var position = new RunPosition();
        position.put("topic.id", surveys.topicId);
        position.putAll(
                PartitionMark.OFFSETS,
                partitions.stream().map(each -> each.offset).toList());
        position.putAll(
                PartitionMark.ENDS, partitions.stream().map(each -> each.end).toList());
        if (!spec.readsAgain()) {
            position.put(ROWS, rows);
            records.save(position);
        }
        return position.toMap();
    }

    @Override
    public void open(ConnectorContext context) {
        if (context.position().isEmpty()) {
            beginUnlessResumed();
            // The ends of a topic move, and a resumed run must have the same.
            context.requestCheckpoint();
            return;
        }
        var position = new RunPosition(context.position());
        if (!position.text("topic.id").equals(surveys.topicId)) {
            throw context.cannotResume(
                    clients.topic + " is another topic than that run's, or has been deleted and created again",
                    "Name the same cluster");
        }
        PartitionMark.allIn(position, Map.of()).forEach(mark -> add(mark.offset(), mark.end()));
        if (!spec.readsAgain()) {
            rows = position.number(ROWS);
            records.resume(position, rows);
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (surveys) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
