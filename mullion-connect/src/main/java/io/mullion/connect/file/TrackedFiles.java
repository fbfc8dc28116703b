package io.mullion.connect.file;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * All that a file source knows, and its form in a position, which docs/internals/checkpoint-format.md describes.
 *
 * <p>The files that have had one name, one after another, are a series. A file is forgotten when it has left the folder and
 * has been read, so this grows only with the folder.
 */
final class TrackedFiles implements Closeable {
    private static final String NEXT_ID = "next-id";
    private static final String INPUT = "input.";
    private static final String FILE = "file.";
    private static final String LOSS = "loss.";

    /** By the absolute name, in the order of reading. Each is oldest first, and never empty. */
    final Map<Path, List<TrackedFile>> series = new LinkedHashMap<>();

    /** The messages that have yet to be logged. */
    final List<String> losses = new ArrayList<>();

    private long nextId = 1;

    long newId() {
        return nextId++;
    }

    List<TrackedFile> all() {
        List<TrackedFile> all = new ArrayList<>();
        series.values().forEach(all::addAll);
        return all;
    }

    Map<String, String> save(List<String> inputs) {
        Map<String, String> position = new HashMap<>(Map.of(NEXT_ID, Long.toString(nextId)));
        List<String> files = new ArrayList<>();
        series.forEach((name, members) -> members.forEach(file -> files.add(encode(name, file))));
        putAll(position, INPUT, inputs);
        putAll(position, FILE, files);
        putAll(position, LOSS, losses);
        return position;
    }

    /** A URI keeps the bytes of a name also where the locale cannot spell it, as under cron. */
    private static String encode(Path series, TrackedFile file) {
        return String.join(
                "\0",
                Long.toString(file.id),
                file.role.name(),
                file.flags.stream().map(TrackedFile.Flag::name).collect(Collectors.joining(",")),
                series.toUri().toString(),
                file.name,
                file.path == null ? "" : file.path.toUri().toString(),
                file.key,
                Long.toString(file.modified),
                file.seen.text(),
                file.given.text(),
                Long.toString(file.originalId),
                file.charset == null ? "" : file.charset.name(),
                Base64.getEncoder().encodeToString(file.carried));
    }

    /** Returns the inputs of the run that stored the position. */
    List<String> restore(Map<String, String> position) {
        nextId = Long.parseLong(position.getOrDefault(NEXT_ID, "1"));
        getAll(position, FILE).forEach(this::decode);
        losses.addAll(getAll(position, LOSS));
        return getAll(position, INPUT);
    }

    private void decode(String text) {
        Iterator<String> parts = List.of(text.split("\0", -1)).iterator();
        long id = Long.parseLong(parts.next());
        TrackedFile.Role role = TrackedFile.Role.valueOf(parts.next());
        String flags = parts.next();
        Path name = Path.of(URI.create(parts.next()));
        var file = new TrackedFile(id, role, parts.next());
        for (String flag : flags.isEmpty() ? new String[0] : flags.split(",", -1)) {
            file.flags.add(TrackedFile.Flag.valueOf(flag));
        }
        String path = parts.next();
        file.path = path.isEmpty() ? null : Path.of(URI.create(path));
        file.key = parts.next();
        file.modified = Long.parseLong(parts.next());
        file.seen = FileFingerprint.parse(parts.next());
        file.given = FileFingerprint.parse(parts.next());
        file.originalId = Long.parseLong(parts.next());
        String charset = parts.next();
        file.charset = charset.isEmpty() ? null : Charset.forName(charset);
        file.carried = Base64.getDecoder().decode(parts.next());
        series.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
    }

    private static void putAll(Map<String, String> position, String prefix, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            position.put(prefix + (i + 1), values.get(i));
        }
    }

    private static List<String> getAll(Map<String, String> position, String prefix) {
        List<String> values = new ArrayList<>();
        for (String value = position.get(prefix + 1);
                value != null;
                value = position.get(prefix + (values.size() + 1))) {
            values.add(value);
        }
        return values;
    }

    @Override
    public void close() throws IOException {
        for (TrackedFile file : all()) {
            file.close();
        }
    }
}
