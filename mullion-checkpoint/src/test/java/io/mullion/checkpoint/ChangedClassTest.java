package io.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.state.CheckpointException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes that keep their names from one build to the next. Only a state descriptor shows them. */
class ChangedClassTest {
    @TempDir
    Path scratch;

    /** Emits what a key has stored, and then stores a new value. */
    private static final String WINDOW = """
            public static class Window implements java.util.function.Consumer<io.mullion.KeyedStream<String, String>> {
                public static List<String> seen = new ArrayList<>();
                public void accept(io.mullion.KeyedStream<String, String> keyed) {
                    keyed.countWindow(1).process(new io.mullion.process.ProcessWindowFunction<String, String, String, io.mullion.windows.GlobalWindow>() {
                        public void process(String key, Context context, Iterable<String> all, io.mullion.functions.Collector<String> out) throws Exception {
                            var state = context.globalState().getState(new io.mullion.state.ValueStateDescriptor<>("memory", Memory.class));
                            seen.add(key + "=" + state.value());
                            state.update(make());
                        }
                    }).name("remembering");
                    keyed.window(io.mullion.assigners.GlobalWindows.create())
                            .trigger(io.mullion.triggers.DeltaTrigger.of(9, (a, b) -> 0)).sum(key -> 1).name("bystander");
                }
            }
            """;

    private Object run(String memory, String make, JobOptions options, String... keys) throws Exception {
        Class<?> window = Builds.of(scratch, memory + " static Memory make() { return " + make + "; }" + WINDOW)
                .loadClass("app.App$Window");
        Pipeline pipeline = Pipeline.create();
        Input<String> input = pipeline.input("keys");
        @SuppressWarnings("unchecked")
        var define =
                (Consumer<KeyedStream<String, String>>) window.getConstructor().newInstance();
        define.accept(input.keyBy(key -> key));
        try (Job job = pipeline.start(options.withCheckpoints(CheckpointFolder.at(scratch.resolve("checkpoints"))))) {
            job.pushAll(input, List.of(keys));
            job.checkpoint(Map.of());
        }
        return window.getField("seen").get(null);
    }

    private Object run(String memory, String make, String... keys) throws Exception {
        return run(memory, make, JobOptions.defaults(), keys);
    }

    @Test
    void namedStateThatLiesUnusedFollowsEachChange() throws Exception {
        run("record Memory(int a, String b) {}", "new Memory(1, \"one\")", "k", "l", "m");

        assertThat(run("record Memory(int a, long c) {}", "new Memory(2, 2)", "k"))
                .isEqualTo(List.of("k=Memory[a=1, c=0]"));
        // The field b comes back, and its old values do not.
        assertThat(run("record Memory(String b, int a, long c) {}", "new Memory(\"three\", 3, 3)", "k", "l", "k"))
                .isEqualTo(List.of(
                        "k=Memory[b=null, a=2, c=2]", "l=Memory[b=null, a=1, c=0]", "k=Memory[b=three, a=3, c=3]"));
        assertThat(run("record Memory(String b, int a, long c) {}", "new Memory(\"\", 4, 4)", "l", "m"))
                .isEqualTo(List.of("l=Memory[b=three, a=3, c=3]", "m=Memory[b=null, a=1, c=0]"));
    }

    @Test
    void aFieldThatChangesItsTypeIsRefusedAtTheStart() throws Exception {
        run("record Memory(int a) {}", "new Memory(1)", "k");

        assertThatThrownBy(() -> run("record Memory(long a) {}", "new Memory(2)"))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("[a: int]", "[a: long]", "withDiscardableState(\"remembering\")");
        JobOptions cured = JobOptions.defaults().withDiscardableState("remembering");
        JobOptions other = JobOptions.defaults().withDiscardableState("bystander");
        assertThatThrownBy(() -> run("record Memory(long a) {}", "new Memory(2)", other))
                .hasMessageContaining("(\"remembering\")");
        assertThat(run("record Memory(long a) {}", "new Memory(2)", cured, "k")).isEqualTo(List.of("k=null"));
        assertThat(run("record Memory(long a) {}", "new Memory(3)", cured, "k")).isEqualTo(List.of("k=Memory[a=2]"));
    }

    @Test
    void aClassGetsTheDefaultsOfItsConstructorAndKeepsItsInheritedFieldsAndCycles() throws Exception {
        String base = "static class Base<T> { T held; } ";
        run(
                base
                        + "static class Memory extends Base<String> { Memory self = this; int old = 5; { held = \"kept\"; } }",
                "new Memory()",
                "k");

        assertThat(run(
                        base + "static class Memory extends Base<String> { Memory self; int added = 7;"
                                + " public String toString() { return held + (self == this) + added; } }",
                        "new Memory()",
                        "k"))
                .isEqualTo(List.of("k=kepttrue7"));
        assertThatThrownBy(() -> run(
                        base + "static class Memory extends Base<Long> { Memory self; int added; }", "new Memory()"))
                .hasMessageContainingAll("held: java.lang.String", "held: java.lang.Long");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Set.of(one, two)",
                "new HashSet<>(Set.of(one, two))",
                "Map.of(one, 1, two, 2)",
                "new HashMap<>(Map.of(one, 1, two, 2))"
            })
    void membersThatBecomeEqualAreNotLostSilently(String collection) throws Exception {
        String memory = "record Memory(Object all, Part part) {} ";
        run(
                memory + "record Part(int a, int b) {} static Part one = new Part(1, 1), two = new Part(1, 2);",
                "new Memory(" + collection + ", null)",
                "k");

        assertThatThrownBy(() -> run(memory + "record Part(int a) {}", "null", "k"))
                .hasMessageContaining("now equal");
    }

    @Test
    void aClassThatIsGoneIsRefusedAtTheStartUnlessItsFieldIsGoneToo() throws Exception {
        run(
                "record Memory(int a, Part part) {} sealed interface Part {} record Old() implements Part {}",
                "new Memory(1, new Old())",
                "k");

        assertThatThrownBy(() -> run("record Memory(int a, Part part) {} interface Part {}", "null"))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("App$Old", "registerFormerName", "(\"remembering\")");
        assertThat(run("record Memory(int a) {}", "null", "k")).isEqualTo(List.of("k=Memory[a=1]"));
    }
}
