package io.mullion.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.codec.StoredType;
import java.io.StringWriter;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CopierTest {
    private static final class Node {
        int value;

        @Nullable
        Node next;

        Node(int value) {
            this.value = value;
        }

        @Override
        public String toString() {
            return "node " + value;
        }
    }

    private record Pair(Object first, Object second) {}

    private static final class Counts extends HashMap<String, int[]> {}

    private final class Inner {
        int value;

        Object outer() {
            return CopierTest.this;
        }
    }

    private final Copier copier = new Copier(Map.of(), null);

    private <V> V copy(V value) {
        return copier.copy(value, StoredType.unknown());
    }

    @Test
    void aCopyKeepsItsPartsWhenThoseOfTheOriginalChange() {
        Node node = new Node(1);
        var queue = new PriorityQueue<Node>(Comparator.comparingInt(each -> each.value));
        queue.add(node);
        List<Object> holders = List.of(
                new Pair(node, "a"),
                List.of(node),
                Set.of(node),
                Map.of(1, node),
                Map.entry(1, node),
                Arrays.asList(node, null),
                new ArrayList<>(List.of(node)),
                new ArrayDeque<>(List.of(node)),
                new HashMap<>(Map.of(1, node)),
                new ConcurrentHashMap<>(Map.of(1, node)),
                new EnumMap<>(Map.of(DayOfWeek.MONDAY, node)),
                Collections.synchronizedList(new ArrayList<>(List.of(node))),
                queue,
                Optional.of(node),
                new AtomicReference<>(node));
        for (Object holder : holders) {
            node.value = 1;
            String before = holder.toString();
            Object copy = copy(holder);
            node.value = 2;
            assertThat(copy).hasToString(before);
        }
    }

    @Test
    void theJdksMutableValuesAreCopied() {
        List<Object> values = List.of(
                new StringWriter().append("a").getBuffer(),
                new AtomicLong(3),
                BitSet.valueOf(new long[] {5}),
                EnumSet.of(DayOfWeek.MONDAY),
                new IntSummaryStatistics(),
                new LongSummaryStatistics(),
                new DoubleSummaryStatistics(),
                LongStream.of(1, 4).summaryStatistics(),
                DoubleStream.of(1, 4.5).summaryStatistics());
        for (Object value : values) {
            assertThat(copy(value)).isNotSameAs(value).hasSameClassAs(value).hasToString(value.toString());
        }
        Counts counts = new Counts();
        int[] count = {1};
        counts.put("a", count);
        assertThat(copy(counts).get("a")).isNotSameAs(count).containsExactly(1);
    }

    @Test
    void collectionsKeepTheirOrder() {
        var descending = new TreeSet<Integer>(Comparator.reverseOrder());
        descending.addAll(List.of(1, 3));
        TreeSet<Integer> sorted = copy(descending);
        sorted.add(2);
        assertThat(sorted).containsExactly(3, 2, 1);

        var byUse = new LinkedHashMap<String, Integer>(4, 1, true);
        byUse.put("a", 1);
        byUse.put("b", 2);
        Map<String, Integer> used = copy(byUse);
        used.put("a", 3);
        assertThat(used.keySet()).containsExactly("b", "a");
        assertThat(byUse.keySet()).containsExactly("a", "b");
    }

    @Test
    void cyclesAndSharedPartsKeepTheirShape() {
        Node node = new Node(1);
        node.next = node;
        Node[] copy = copy(new Node[] {node, node});
        assertThat(copy[0]).isNotSameAs(node).isSameAs(copy[1]).isSameAs(copy[0].next);
    }

    @Test
    void whatCannotChangeIsSharedAndSoIsAnOuterObject() {
        Pair constant = new Pair(new Pair(Instant.EPOCH, ZoneId.of("Europe/Paris")), DayOfWeek.MONDAY);
        assertThat(copy(constant)).isSameAs(constant);
        Inner inner = new Inner();
        Inner copy = copy(inner);
        inner.value++;
        assertThat(copy.value).isZero();
        assertThat(copy.outer()).isSameAs(this);
    }

    @Test
    void aValueTooDeepForTheStackIsRefused() {
        Node first = new Node(0);
        Node last = first;
        for (int i = 0; i < 100_000; i++) {
            last.next = new Node(i);
            last = last.next;
        }
        assertThatThrownBy(() -> copy(first)).hasMessageContainingAll("500 deep", "registerType");
    }
}
