package io.mullion.connect;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Gives one line of a script in each poll. {@code a@3} is an element with its timestamp, {@code p:} selects a partition,
 * {@code p!} ends it, {@code ?x} cannot be decoded, and {@code .} answers that it is caught up. After the script it ends.
 */
final class ScriptedSource implements Source<String> {
    final List<String> script;
    final List<String> commits = new ArrayList<>();
    Runnable beforePoll = () -> {};
    int next;
    boolean closed;

    ScriptedSource(String... script) {
        this.script = List.of(script);
    }

    @Override
    public void open(ConnectorContext context) {
        next = Integer.parseInt(context.position().getOrDefault("next", "0"));
    }

    @Override
    public Status poll(Batch<String> batch, Duration wait) {
        beforePoll.run();
        if (next == script.size()) {
            return Status.END;
        }
        String line = script.get(next++);
        for (String word : line.split(" ", -1)) {
            if (word.endsWith(":")) {
                batch.partition(word.replace(":", ""));
            } else if (word.endsWith("!")) {
                batch.endPartition(word.replace("!", ""));
            } else if (word.startsWith("?")) {
                batch.addBad(word, new IOException("unreadable"));
            } else if (word.contains("@")) {
                batch.add(word, Long.parseLong(word.substring(word.indexOf('@') + 1)));
            }
        }
        return line.endsWith(".") ? Status.CAUGHT_UP : Status.MORE;
    }

    @Override
    public Map<String, String> position() {
        return Map.of("next", Integer.toString(next));
    }

    @Override
    public void commit(Map<String, String> position) {
        commits.add(position.get("next"));
    }

    @Override
    public void close() {
        closed = true;
    }
}
