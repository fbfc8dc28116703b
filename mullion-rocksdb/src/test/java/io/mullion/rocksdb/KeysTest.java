package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Job;
import io.mullion.JobFailedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
    record Vague(String name) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Vague vague && vague.name.equalsIgnoreCase(name);
        }

        @Override
        public int hashCode() {
            return name.length();
        }
    }

    static final class WithoutEquals {
        int number = 1;
    }

    record Undeclared(int number) {}

    @TempDir
    Path folder;

    @Test
    void equalKeysOfDifferentClassesAreOneKey() {
        Rig rig = Rig.sums();
        List<Object> keys = List.of(
                List.of(1, 2),
                new LinkedHashSet<>(List.of(2, 1)),
                new ArrayList<>(List.of(1, 2)),
                new TreeSet<>(List.of(1, 2)),
                Arrays.asList(1, 2),
                Set.of(1, 2),
                List.of(2, 1));
        try (Job job = rig.pipeline.start(Rig.onDisk(folder, 1))) {
            keys.forEach(key -> job.push(rig.input, new Event(key, 1), 0));
            job.finish();
        }
        assertThat(rig.results).containsExactly("[1, 2] 10 3", "[2, 1] 10 3", "[2, 1] 10 1");
    }

    @Test
    void anArrayIsRefused() {
        assertFirstElementFails(Rig.sums(), new Event(new int[] {1}, 1), "The key is an array");
    }

    @Test
    void aKeyThatCannotBeStoredShowsAtOnce() {
        assertFirstElementFails(Rig.sums(), new Event(new Undeclared(1), 1), "registerType(Undeclared.class)");
    }

    @Test
    void anElementThatCannotBeStoredShowsAtOnce() {
        Rig rig = new Rig(keyed -> keyed.map(event -> new Event(new Undeclared(1), 1))
                .keyBy(event -> (Object) "a")
                .window(Rig.tumbling(10))
                .process(new Rig.Values<>()));
        assertFirstElementFails(rig, new Event("a", 1), "registerType(Undeclared.class)");
    }

    @Test
    void aKeyThatItsCopyDoesNotEqualShowsAtOnce() {
        Rig rig = Rig.sums();
        rig.pipeline.registerType(WithoutEquals.class);
        assertFirstElementFails(rig, new Event(new WithoutEquals(), 1), "is not the same key once it is stored");
    }

    @Test
    void equalKeysWithDifferentBytesAreReportedWhenTheyMeet() {
        Rig rig = Rig.sums();
        rig.pipeline.registerType(Vague.class);
        try (Job job = rig.pipeline.start(Rig.onDisk(folder, 1))) {
            for (String name : List.of("a", "other", "A")) {
                job.push(rig.input, new Event(new Vague(name), 1), 0);
            }
            assertThatThrownBy(job::finish).hasMessageContaining("an equals that compares all the stored fields");
        }
    }

    private void assertFirstElementFails(Rig rig, Event event, String message) {
        try (Job job = rig.pipeline.start(Rig.onDisk(folder, 1L << 30))) {
            assertThatThrownBy(() -> job.push(rig.input, event, 0))
                    .isInstanceOf(JobFailedException.class)
                    .hasMessageContaining(message);
        }
    }
}
