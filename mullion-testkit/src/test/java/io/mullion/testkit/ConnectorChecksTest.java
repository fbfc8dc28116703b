package io.mullion.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Sink;
import io.mullion.connect.Source;
import io.mullion.connect.file.FileSink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The checks pass what keeps the contract, and name each way of breaking it. */
class ConnectorChecksTest {
    private static final List<String> ITEMS = List.of("a", "b", "c", "d", "e", "f", "g", "h");

    enum SourceFault {
        NONE(""),
        IGNORES_POSITION("repeated or unexpected: [a, b, c]"),
        POSITION_RUNS_AHEAD("lost: [a]"),
        FORGETS_UNTIL_POLLED("repeated or unexpected: [a, b, c]"),
        COUNTS_FROM_ITS_OWN_START("repeated or unexpected: [d, e, f]"),
        OTHER_ORDER("in the same order"),
        DROPS_THE_LAST("Read from its start");

        final String message;

        SourceFault(String message) {
            this.message = message;
        }
    }

    private static Source<String> source(SourceFault fault) {
        return new Source<>() {
            int start;
            int next;
            boolean polled;

            @Override
            public void open(ConnectorContext context) {
                start = fault == SourceFault.IGNORES_POSITION
                        ? 0
                        : Integer.parseInt(context.position().getOrDefault("next", "0"));
                next = start;
            }

            @Override
            public Status poll(Batch<String> batch, Duration wait) {
                polled = true;
                int end = Math.min(next + 3, ITEMS.size() - (fault == SourceFault.DROPS_THE_LAST ? 1 : 0));
                List<String> items = new ArrayList<>(ITEMS.subList(next, end));
                if (fault == SourceFault.OTHER_ORDER && start > 0) {
                    Collections.reverse(items);
                }
                items.forEach(batch::add);
                next = end;
                return items.isEmpty() ? Status.CAUGHT_UP : Status.MORE;
            }

            @Override
            public Map<String, String> position() {
                int told = switch (fault) {
                    case POSITION_RUNS_AHEAD -> next + 1;
                    case FORGETS_UNTIL_POLLED -> polled ? next : 0;
                    case COUNTS_FROM_ITS_OWN_START -> polled ? next - start : next;
                    default -> next;
                };
                return Map.of("next", Integer.toString(told));
            }
        };
    }

    @ParameterizedTest
    @EnumSource(SourceFault.class)
    void sources(SourceFault fault) {
        var check = SourceCheck.of(() -> source(fault), ITEMS);
        if (fault == SourceFault.NONE) {
            assertThatCode(check::verify).doesNotThrowAnyException();
        } else {
            assertThatThrownBy(check::verify).isInstanceOf(AssertionError.class).hasMessageContaining(fault.message);
        }
    }

    enum SinkFault {
        NONE(""),
        STAGES_IN_MEMORY("does not show all that it has committed"),
        COMMITS_TWICE("repeated"),
        COMMITS_LATER_RESULTS("repeated"),
        KEEPS_WHAT_FOLLOWED("each result once");

        final String message;

        SinkFault(String message) {
            this.message = message;
        }
    }

    /** Results are staged, and moved to the table by a commit. */
    private static final class Store {
        final List<String> staged = new ArrayList<>();
        final List<String> table = new ArrayList<>();
        int published;
    }

    private static Sink<String> sink(Store store, SinkFault fault) {
        return new Sink<>() {
            int before;

            @Override
            public void open(ConnectorContext context) {
                int count = Integer.parseInt(context.position().getOrDefault("count", "0"));
                int keep = fault == SinkFault.STAGES_IN_MEMORY
                        ? store.published
                        : fault == SinkFault.KEEPS_WHAT_FOLLOWED ? store.staged.size() : count;
                store.staged.subList(keep, store.staged.size()).clear();
                store.published = Math.min(store.published, keep);
                before = Integer.parseInt(context.position().getOrDefault("before", "0"));
            }

            @Override
            public void write(String result, long timestamp) {
                store.staged.add(result);
            }

            @Override
            public Map<String, String> prepare() {
                before = store.published;
                return Map.of("count", Integer.toString(store.staged.size()), "before", Integer.toString(before));
            }

            @Override
            public void commit(Map<String, String> position) {
                int to = fault == SinkFault.COMMITS_LATER_RESULTS
                        ? store.staged.size()
                        : Math.min(store.staged.size(), Integer.parseInt(position.get("count")));
                store.table.addAll(
                        store.staged.subList(fault == SinkFault.COMMITS_TWICE ? before : store.published, to));
                store.published = to;
            }
        };
    }

    @ParameterizedTest
    @EnumSource(SinkFault.class)
    void sinks(SinkFault fault) {
        Map<Integer, Store> stores = new HashMap<>();
        var check = SinkCheck.of(
                ITEMS,
                trial -> sink(stores.computeIfAbsent(trial, any -> new Store()), fault),
                trial -> stores.get(trial).table);
        if (fault == SinkFault.NONE) {
            check.verify();
            assertThat(stores).hasSizeGreaterThan(15);
        } else {
            assertThatThrownBy(check::verify)
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContainingAll(fault.message, "CRASH");
        }
    }

    @Test
    void aSinkThatOnlyWritesIsNotExactlyOnce() {
        Map<Integer, List<String>> tables = new HashMap<>();
        IntFunction<List<String>> table = trial -> tables.computeIfAbsent(trial, any -> new ArrayList<>());
        assertThatThrownBy(SinkCheck.<String>of(
                        ITEMS,
                        trial -> (Sink<String>)
                                (result, time) -> table.apply(trial).add(result),
                        table::apply)::verify)
                .hasMessageContaining("repeated");
    }

    @Test
    void theFileSinkKeepsTheContract(@TempDir Path folder) {
        IntFunction<Path> file = trial -> folder.resolve("out-" + trial);
        assertThatCode(SinkCheck.of(
                        ITEMS,
                        trial -> FileSink.<String>lines(file.apply(trial), item -> item),
                        trial -> Files.readAllLines(file.apply(trial)))::verify)
                .doesNotThrowAnyException();
    }
}
