package io.mullion.cli.kafka;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.output.FolderSync;
import io.mullion.cli.output.RecordOutlet;
import io.mullion.cli.resume.Fingerprint;
import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.sort.SpillStrings;
import io.mullion.connect.ConnectorContext;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Gives a topic each result once. Results are numbered, and wait in a file beside the checkpoints. Only when a checkpoint
 * has counted them does the {@link Publisher} get them, and the file goes when it has committed them all.
 *
 * <p>So after a crash, results that no checkpoint counts were never sent and will fire again, and those that one counts
 * are either in the topic or still in the file.
 */
final class Outbox implements RecordOutlet {
    private static final String ID = "outbox.id";
    private static final String FROM = "outbox.from";
    private static final String TO = "outbox.to";
    private static final String PRINT = "outbox";

    private final Path folder;
    private final Clients clients;
    private final Outage outage;
    private String id;
    private @Nullable Publisher publisher;

    /** The numbers of the file's first result, and of the result after its last. */
    private long from;

    private long to;
    private @Nullable FileOutputStream file;
    private @Nullable DataOutputStream out;

    Outbox(Path folder, Clients clients, Outage outage) {
        this.folder = folder;
        this.clients = clients;
        this.outage = outage;
        this.id = clients.newId();
    }

    private Path path() {
        return folder.resolve("outbox-" + from);
    }

    @Override
    public void send(@Nullable String key, String json) {
        try {
            if (out == null) {
                file = new FileOutputStream(path().toFile());
                out = new DataOutputStream(new BufferedOutputStream(file));
            }
            SpillStrings.writeAll(new @Nullable String[] {key, json}, out);
            to++;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public RuntimeException failure(IOException e) {
        return new DataException("Cannot use " + path() + ": " + Text.reason(e) + ".", e);
    }

    @Override
    public void flush() {}

    @Override
    public void complete() {}

    @Override
    public void save(RunPosition position) {
        position.put(ID, id);
        position.put(FROM, from);
        position.put(TO, to);
        if (out != null) {
            try {
                out.flush();
                Objects.requireNonNull(file).getFD().sync();
                FolderSync.sync(folder);
            } catch (IOException e) {
                throw failure(e);
            }
            position.put(PRINT, print());
        }
    }

    private String print() {
        return Fingerprint.of(path().toString(), Long.MAX_VALUE, () -> false).text();
    }

    @Override
    public void open(ConnectorContext context) {
        if (context.position().isEmpty()) {
            return;
        }
        var position = new RunPosition(context.position());
        id = position.text(ID);
        from = position.number(FROM);
        to = position.number(TO);
        if (from < to && !Files.exists(path())) {
            from = to;
        }
        if (from < to && !print().equals(position.text(PRINT))) {
            throw context.cannotResume(
                    path() + ", which holds results for the topic, is damaged", "Put it back as it was");
        }
    }

    @Override
    public void commit(RunPosition position) {
        if (publisher == null) {
            publisher = new Publisher(clients, outage, id, folder);
        }
        try {
            closeFile();
            publisher.publish(from, to, this::read);
            Files.deleteIfExists(path());
        } catch (IOException e) {
            throw failure(e);
        }
        from = to;
    }

    private void read(Consumer<ProducerRecord<String, String>> each) throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path())))) {
            for (long number = from; number < to; number++) {
                @Nullable String[] parts = SpillStrings.readAll(in);
                each.accept(new ProducerRecord<>(clients.topic.name(), parts[0], parts[1]));
            }
        }
    }

    private void closeFile() throws IOException {
        if (out != null) {
            out.close();
            out = null;
        }
    }

    @Override
    public void close() {
        Publisher open = publisher;
        try (open) {
            closeFile();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
