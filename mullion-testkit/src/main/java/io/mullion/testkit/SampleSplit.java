package io.mullion.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some of the samples, by index, in some order and in three parts. Any part may be empty. */
record SampleSplit(List<Integer> a, List<Integer> b, List<Integer> c) {
    static SampleSplit random(int samples, int size, Random random) {
        List<Integer> all = new ArrayList<>(IntStream.range(0, samples).boxed().toList());
        Collections.shuffle(all, random);
        int one = random.nextInt(size + 1);
        int other = random.nextInt(size + 1);
        int first = Math.min(one, other);
        int second = Math.max(one, other);
        return new SampleSplit(all.subList(0, first), all.subList(first, second), all.subList(second, size));
    }

    static List<Integer> join(List<Integer> first, List<Integer> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    List<Integer> all() {
        return join(join(a, b), c);
    }

    int size() {
        return a.size() + b.size() + c.size();
    }

    /** Returns this without a run of its elements, counted through all parts. */
    SampleSplit without(int from, int count) {
        Set<Integer> gone = new HashSet<>(all().subList(from, Math.min(from + count, size())));
        UnaryOperator<List<Integer>> rest =
                part -> part.stream().filter(index -> !gone.contains(index)).toList();
        return new SampleSplit(rest.apply(a), rest.apply(b), rest.apply(c));
    }
}
