package io.mullion.kafka;

import io.mullion.checkpoint.internal.folder.Disk;
import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Gives a topic each result once. Results are numbered, and wait in a file beside the checkpoints. Only when a checkpoint
 * has counted them does the {@link TransactionalPublisher} get them, and the file goes when it has committed them all.
 *
 * <p>Invariant: after a crash, results that no checkpoint counts were never sent and will fire again, and those that one
 * counts are either in the topic or still in their file. Each checkpoint's results have a file of their own.
 */
final class OutboxSink implements RecordSink {
    private static final String ID = "id";
    private static final String FROM = "from";
    private static final String TO = "to";
    private static final String FINGERPRINT = "fingerprint";
    private static final String OUTBOX = "outbox";

    private final OutputTopic topic;
    private final Path folder;
    private final String suffix;
    private final String id;
    private final TransactionalPublisher publisher;

    /** The numbers of the first result since the last prepare, and of the result after the last. */
    private long from;

    private long to;
    private @Nullable OutboxFile file;
    private boolean tidied;

    /** Checks the file that the restored position names, and changes nothing. */
    OutboxSink(OutputTopic topic, Path folder) {
        ConnectorContext context = topic.clients.context;
        Map<String, String> position = context.position();
        this.topic = topic;
        this.folder = folder;
        this.suffix = context.name().equals(OUTBOX) ? "" : "." + context.name();
        if (position.isEmpty()) {
            id = topic.clients.settings.get("transactional.id", "mullion") + "-" + UUID.randomUUID();
        } else if (position.keySet().containsAll(List.of(ID, FROM, TO))) {
            id = Objects.requireNonNull(position.get(ID));
            to = number(position, TO);
            from = to;
            if (isDamaged(position)) {
                throw context.cannotResume(
                        path(number(position, FROM)) + ", which holds results for the topic, is damaged",
                        "Put it back as it was");
            }
        } else {
            throw context.cannotResume(
                    "the sink \"" + context.name() + "\" was no Kafka sink in that run",
                    "Give the new sink another name");
        }
        publisher = new TransactionalPublisher(topic, id, folder);
    }

    private static long number(Map<String, String> position, String name) {
        return Long.parseLong(Objects.requireNonNull(position.get(name)));
    }

    private Path path(long first) {
        return folder.resolve(OUTBOX + "-" + first + suffix);
    }

    /** A file is removed only after its last commit. */
    private boolean hasFile(Map<String, String> position) {
        long first = number(position, FROM);
        return first < number(position, TO) && Files.exists(path(first));
    }

    private boolean isDamaged(Map<String, String> position) {
        long first = number(position, FROM);
        try {
            return hasFile(position) && !OutboxFile.fingerprintOf(path(first)).equals(position.get(FINGERPRINT));
        } catch (IOException e) {
            throw failure(first, e);
        }
    }

    @Override
    public void write(ProducerRecord<byte[], byte[]> record) {
        try {
            if (file == null) {
                removeLeftovers();
                file = new OutboxFile(path(from));
            }
            file.add(record);
            to++;
        } catch (IOException e) {
            throw failure(from, e);
        }
    }

    /** Removes the files of an earlier run's uncounted results. Its counted ones are committed before the first write. */
    private void removeLeftovers() throws IOException {
        if (!tidied) {
            tidied = true;
            Pattern own = Pattern.compile(OUTBOX + "-\\d+" + Pattern.quote(suffix));
            try (DirectoryStream<Path> files = Files.newDirectoryStream(
                    folder, each -> own.matcher(each.getFileName().toString()).matches())) {
                for (Path leftover : files) {
                    Files.delete(leftover);
                }
            }
        }
    }

    @Override
    public Map<String, String> prepare() {
        Map<String, String> position = new HashMap<>(Map.of(ID, id, FROM, Long.toString(from), TO, Long.toString(to)));
        if (file != null) {
            try (OutboxFile full = file) {
                file = null;
                position.put(FINGERPRINT, full.sync());
                Disk.sync(folder);
            } catch (IOException e) {
                throw failure(from, e);
            }
        }
        from = to;
        return position;
    }

    @Override
    public void commit(Map<String, String> position) {
        long end = number(position, TO);
        long first = hasFile(position) ? number(position, FROM) : end;
        try {
            publisher.publish(first, end, path(first));
            if (first < end) {
                Files.delete(path(first));
            }
            removeLeftovers();
        } catch (IOException e) {
            throw failure(first, e);
        }
    }

    private ConnectorException failure(long first, IOException e) {
        return new ConnectorException(
                "Cannot use " + path(first) + ", which holds results for " + topic.clients + ": " + Disk.reason(e)
                        + ".",
                e);
    }

    @Override
    public void close() {
        OutboxFile open = file;
        try (publisher;
                open) {
            file = null;
        } catch (IOException e) {
            throw failure(from, e);
        }
    }
}
