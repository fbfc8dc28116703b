package io.mullion.conformance;

import java.util.ArrayList;
import java.util.List;

/**
 * A seeded definition of two windowed streams, with their input.
 *
 * @param assigner tumbling, sliding, session or global
 * @param trigger default, count, purging or continuous
 * @param evictor none, count or time
 */
record JoinCase(String assigner, String trigger, String evictor, long lateness, List<Move> moves) {
    public record Order(String key, int id) {}

    public record Payment(int id, String payer) {}

    /** An order, a payment, or with neither a watermark. */
    record Move(Object element, long time) {}

    static JoinCase of(long seed) {
        Dice dice = new Dice(seed);
        String assigner = dice.oneOf("tumbling", "sliding", "session", "session", "global");
        String trigger = assigner.equals("global")
                ? dice.oneOf("count", "purging")
                : dice.oneOf("default", "default", "count", "purging", "continuous");
        String evictor = dice.oneOf("none", "none", "count", "time");
        // Flink does not say in which order bridged sessions are joined, and a count evictor would show it.
        boolean inOrder = assigner.equals("session") && evictor.equals("count");
        return new JoinCase(assigner, trigger, evictor, dice.oneOf(0, 0, 4, 15), moves(dice, inOrder));
    }

    static List<Move> moves(Dice dice, boolean inOrder) {
        List<Move> moves = new ArrayList<>();
        long now = 0;
        for (int id = 0; id < 60; id++) {
            if (dice.percent(20)) {
                now += dice.between(1, 12);
                moves.add(new Move(null, now));
            }
            String key = dice.oneOf("a", "b", "c");
            moves.add(new Move(
                    dice.flip() ? new Order(key, id) : new Payment(id, key),
                    now + (inOrder ? 1 : dice.between(-15, 15))));
        }
        moves.add(new Move(null, Long.MAX_VALUE));
        return moves;
    }

    /** Shows both sides of a firing: in order of arrival, or for sessions sorted. */
    static String show(Iterable<?> first, Iterable<?> second, boolean sorted) {
        List<String> all = new ArrayList<>();
        first.forEach(element -> all.add("1:" + element));
        second.forEach(element -> all.add("2:" + element));
        if (sorted) {
            all.sort(null);
        }
        return all.toString();
    }
}
