package io.mullion.checkpoint.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.checkpoint.Samples;
import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.codec.UnreadableValueException;
import io.mullion.internal.util.BinaryIo;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Month;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"JdkObsolete", "UnusedVariable", "ArrayRecordComponent"})
class KryoCodecsTest {
    private static KryoCodecs allowing(Class<?>... types) {
        KryoCodecs codecs = new KryoCodecs();
        for (Class<?> type : types) {
            codecs.register(type, null);
        }
        codecs.endDeclarations();
        return codecs;
    }

    private static byte[] write(KryoCodecs codecs, Object value) throws IOException {
        return BinaryIo.bytesOf(out -> codecs.codec(StoredType.unknown()).write(value, out));
    }

    private static Object read(KryoCodecs codecs, byte[] bytes) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(bytes));
        Object value = codecs.codec(StoredType.unknown()).read(in);
        assertThat(in.available()).isZero();
        return value;
    }

    /** The reader has never seen a value, as after a restart. */
    @SuppressWarnings("unchecked")
    private static <V> V again(V value, Class<?>... types) throws IOException {
        return (V) read(allowing(types), write(allowing(types), value));
    }

    private static byte[] identity(Object key) throws IOException {
        return BinaryIo.bytesOf(out -> allowing(Holder.class).identify(key, out));
    }

    @Test
    void builtInValuesNeedNoDeclaration() throws IOException {
        for (Object sample : Samples.all()) {
            assertThat(again(sample)).isEqualTo(sample);
            assertThat(identity(again(sample))).as("%s", sample).isEqualTo(identity(sample));
        }
        assertThat(again(new StringBuilder("b"))).hasToString("b");
        assertThat(again(new AtomicLong(3))).hasValue(3);
        assertThat(again(new AtomicInteger(4))).hasValue(4);
    }

    @Test
    void collectionsKeepTheirOrderAndCanStillBeChanged() throws IOException {
        PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.reverseOrder());
        queue.addAll(List.of(1, 3, 2));
        PriorityQueue<Integer> read = again(queue);
        read.add(9);
        assertThat(List.of(read.poll(), read.poll(), read.poll())).containsExactly(9, 3, 2);
        assertThat(again(new ArrayDeque<>(List.of(2, 1)))).containsExactly(2, 1);
        assertThat(again(new LinkedHashSet<>(List.of(3, 1, 2)))).containsExactly(3, 1, 2);
        assertThat(again(new TreeSet<>(Comparator.<Integer>naturalOrder())).add(1))
                .isTrue();
        assertThat(again(Arrays.asList(1, 2)).set(0, 5)).isEqualTo(1);
    }

    static final class Tagged extends Base<String> {
        private final String a;
        String b;
        long c = -2;

        Tagged(String a, String inherited) {
            this.a = a;
            this.inherited = inherited;
        }
    }

    /** The build runs this with and without Kryo's use of Unsafe. */
    @Test
    void textInAFieldIsStoredWithNoMarkBeforeIt() throws IOException {
        Tagged tagged = new Tagged("ab", "cd");
        // The mark of a new object; ASCII with its last byte flagged; a null string; -2 in zigzag; ASCII again.
        assertThat(write(allowing(Tagged.class), tagged)).endsWith(1, 'a', 'b' | 0x80, 0x80, 3, 'c', 'd' | 0x80);
        assertThat(again(tagged, Tagged.class)).usingRecursiveComparison().isEqualTo(tagged);
    }

    sealed interface Figure permits Circle, Square {}

    record Circle(double radius) implements Figure {}

    record Square(Corner[] corners) implements Figure {}

    record Corner(int x) {}

    record Label(String text) {}

    static class Base<T> {
        T inherited;
    }

    static final class Drawing extends Base<Label> {
        final Map<String, List<? extends Figure>> layers = new HashMap<>();
        transient int cache = 1;
    }

    @Test
    void declaringAClassDeclaresWhatItsFieldsLeadTo() throws IOException {
        Drawing drawing = new Drawing();
        drawing.inherited = new Label("l");
        drawing.layers.put("top", List.of(new Circle(1), new Square(new Corner[] {new Corner(2)})));
        drawing.cache = 5;
        Drawing read = again(drawing, Drawing.class);
        assertThat(read).usingRecursiveComparison().ignoringFields("cache").isEqualTo(drawing);
        assertThat(read.cache).isEqualTo(1);
    }

    static final class Node {
        Node next;
    }

    /** As in an accumulator that holds each entry in a map and in a heap. */
    @Test
    void anObjectThatAValueHoldsTwiceStaysOne() throws IOException {
        Node ring = new Node();
        ring.next = ring;
        List<Node> read = again(List.of(ring, ring), Node.class);
        assertThat(read.get(0)).isSameAs(read.get(1)).isSameAs(read.get(0).next);
    }

    record Holder(Object held) {}

    /** Fields are read in order of name, so its links come before what its hash needs. */
    static final class Vertex {
        Object links;
        String name;

        Vertex(String name) {
            this.name = name;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Vertex vertex && Objects.equals(name, vertex.name);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(name);
        }
    }

    @Test
    void aCycleToWhatIsCreatedAfterItsPartsIsRefused() {
        List<Function<Object, Object>> wrappers =
                List.of(Holder::new, List::of, Set::of, Optional::of, part -> Map.of(1, part));
        for (Function<Object, Object> wrapper : wrappers) {
            Vertex part = new Vertex("a");
            part.links = wrapper.apply(part);
            assertThatThrownBy(() -> write(allowing(Holder.class, Vertex.class), part.links))
                    .hasMessageContainingAll("refers back to it", "registerType");
        }
    }

    @Test
    void aCycleIsRefusedOnlyIfASetOrMapWouldLoseAMember() throws IOException {
        KryoCodecs codecs = allowing(Vertex.class);
        Vertex parent = new Vertex("a");
        for (Object links : List.of(new HashSet<>(Set.of(parent)), Set.of(parent), Map.of(parent, 1))) {
            parent.links = links;
            assertThatThrownBy(() -> write(codecs, parent))
                    .hasMessageContainingAll("Vertex cannot be stored", "a member of a set", "registerType");
        }

        // The child is whole by the time that it is hashed, and its hash does not need the parent.
        Vertex child = new Vertex("b");
        child.links = parent;
        parent.links = new HashMap<>(Map.of(child, parent));
        Vertex read = (Vertex) read(codecs, write(codecs, parent));
        assertThat(((Map<?, ?>) read.links).get(child)).isSameAs(read);
    }

    static final class Bag extends HashSet<String> {}

    @SuppressWarnings("ClassCanBeStatic")
    final class Inner {}

    static final class SelfWriting implements Serializable {
        transient List<String> data = new ArrayList<>();

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeObject(data);
        }
    }

    @Test
    void whatCannotBeStoredWholeIsRefusedWithItsNameAndTheCure() throws IOException {
        Node chain = null;
        for (int i = 0; i < 100_000; i++) {
            Node head = new Node();
            head.next = chain;
            chain = head;
        }
        Comparator<String> byLength = (a, b) -> a.length() - b.length();
        var refused = new IdentityHashMap<Object, String>();
        refused.put(Thread.currentThread(), "java.lang.Thread cannot be stored");
        refused.put(new EnumMap<>(Month.class), "java.util.EnumMap cannot be stored");
        refused.put(new TreeSet<>(byLength), "it is a lambda");
        refused.put(new Bag(), "Bag cannot be stored, because it is or extends");
        refused.put(new Inner(), "Make it static");
        refused.put(new SelfWriting(), "transient fields");
        refused.put(new Label("l"), "registerType(Label.class)");
        refused.put(new Locale("en_US"), "no language tag stands for en_us");
        refused.put(chain, "depth");
        KryoCodecs codecs = allowing(Holder.class, Bag.class, Inner.class, SelfWriting.class, Node.class, Thread.class);
        refused.forEach((value, words) -> assertThatThrownBy(() -> write(codecs, new Holder(value)))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(words, "registerType", "in the field")
                .hasMessageNotContaining("\n"));
        assertThat(read(codecs, write(codecs, new Holder(1)))).isEqualTo(new Holder(1));
    }

    @Test
    void storedBytesCannotCreateAnUndeclaredClass() throws IOException {
        byte[] label = write(allowing(Label.class), new Label("l"));
        assertThatThrownBy(() -> read(allowing(), label)).hasMessageContaining("has not declared");
    }

    private static final class PathCodec implements Codec<Path> {
        @Override
        public void write(Path path, DataOutput out) throws IOException {
            out.writeUTF(path.toString());
        }

        @Override
        public Path read(DataInput in) throws IOException {
            return Path.of(in.readUTF());
        }
    }

    @Test
    void aCodecServesSubclassesWhereverTheyAre() throws IOException {
        KryoCodecs writer = allowing(Holder.class);
        KryoCodecs reader = allowing(Holder.class);
        writer.register(Path.class, new PathCodec());
        reader.register(Path.class, new PathCodec());
        Holder value = new Holder(new ArrayList<>(List.of(Path.of("a"), Path.of("b"))));
        assertThat(read(reader, write(writer, value))).isEqualTo(value);
    }

    @Test
    void equalKeysHaveOneIdentityAndOthersDoNot() throws IOException {
        String text = "twice";
        List<List<Object>> groups = List.of(
                List.of(
                        List.of(1, 2),
                        new ArrayList<>(List.of(1, 2)),
                        new LinkedList<>(List.of(1, 2)),
                        List.of(0, 1, 2).subList(1, 3)),
                List.of(List.of(2, 1)),
                List.of(List.of(1L, 2L)),
                List.of(List.of(List.of(1), 2)),
                List.of(Set.of(1, 2), new LinkedHashSet<>(List.of(2, 1)), new TreeSet<>(Set.of(1, 2))),
                List.of(new Holder(Map.of(1, 2, 3, 4)), new Holder(new TreeMap<>(Map.of(1, 2, 3, 4)).descendingMap())),
                List.of(new Holder(Map.of(1, 4, 3, 2))),
                List.of(List.of(new Holder(text), new Holder(text)), Collections.nCopies(2, new Holder(text))),
                List.of(BigDecimal.ZERO, new BigDecimal("0")),
                List.of(BigDecimal.TEN, new BigDecimal("10")),
                List.of(new BigDecimal("10.0")),
                List.of(Double.NaN, Double.longBitsToDouble(0x7FF8_0000_0000_0001L)));
        Set<String> identities = new HashSet<>();
        for (List<Object> equal : groups) {
            for (Object key : equal) {
                assertThat(key).isEqualTo(equal.get(0));
                assertThat(identity(key)).as("%s", key).isEqualTo(identity(equal.get(0)));
            }
            assertThat(identities.add(Arrays.toString(identity(equal.get(0))))).isTrue();
        }
    }

    private static KryoCodecs adopting(
            KryoCodecs codecs, Class<?> type, boolean declared, ClassSchema.Kind kind, ClassSchema.Member... members) {
        ClassSchema schema = new ClassSchema(type.getName(), declared, kind, true, List.of(members));
        codecs.adopt(List.of(new ClassGeneration(FormerNames.NONE, Map.of(type.getName(), schema))));
        return codecs;
    }

    @Test
    void aChangedClassIsNamedWithItsFields() throws IOException {
        KryoCodecs writer = allowing(Corner.class);
        byte[] bytes = write(writer, new Corner(1));
        KryoCodecs same = allowing(Corner.class);
        same.adopt(writer.stored());
        assertThat(same.hasChangedClasses()).isFalse();

        for (boolean declared : List.of(true, false)) {
            KryoCodecs reader = declared ? allowing(Corner.class) : allowing();
            adopting(reader, Corner.class, declared, ClassSchema.Kind.RECORD, new ClassSchema.Member("x", "long"));
            assertThatThrownBy(() -> reader.valueChecker().read(new DataInputStream(new ByteArrayInputStream(bytes))))
                    .isInstanceOf(UnreadableValueException.class)
                    .hasMessageContainingAll("Corner", "[x: long]", "[x: int]");
        }
    }

    enum Light {
        RED,
        GREEN
    }

    @Test
    void anEnumMayGainConstantsButNotLoseAny() throws IOException {
        Function<String, KryoCodecs> withRedAnd = constant -> adopting(
                allowing(Light.class),
                Light.class,
                true,
                ClassSchema.Kind.ENUM,
                new ClassSchema.Member(constant, ""),
                new ClassSchema.Member("RED", ""));
        KryoCodecs gained = adopting(
                allowing(Light.class), Light.class, true, ClassSchema.Kind.ENUM, new ClassSchema.Member("GREEN", ""));
        assertThat(gained.hasChangedClasses()).isFalse();
        byte[] red = write(allowing(Light.class), Light.RED);
        assertThat(read(withRedAnd.apply("GREEN"), red)).isEqualTo(Light.RED);
        assertThatThrownBy(() -> read(withRedAnd.apply("AMBER"), red)).hasMessageContaining("AMBER");
    }

    @Test
    void aKeyThatIsOnlyLookedForDoesNotCountAsStored() throws IOException {
        record Sought(int number) {}
        KryoCodecs codecs = allowing(Sought.class);
        Object key = List.of(new Sought(1));
        assertThat(BinaryIo.bytesOf(
                        out -> assertThat(codecs.identifyIfKnown(key, out)).isFalse()))
                .isEmpty();
        assertThat(codecs.stored().get(0).classes()).isEmpty();

        byte[] identity = BinaryIo.bytesOf(out -> codecs.identify(key, out));
        assertThat(BinaryIo.bytesOf(
                        out -> assertThat(codecs.identifyIfKnown(key, out)).isTrue()))
                .isEqualTo(identity);
    }
}
