package io.mullion.table.row;

import java.util.Arrays;

/** The text of a row's key columns. Keys sort column by column, in the order of Unicode code points. */
public final class Key implements Comparable<Key> {
    /** The key of every row when there is no key column. */
    public static final Key NONE = new Key();

    private final String[] parts;
    private final int hash;

    /** Whether all characters lie below the surrogates. Against such a key, characters sort as code points do. */
    private final boolean plain;

    /** Takes over {@code parts}. */
    public Key(String... parts) {
        this.parts = parts;
        int mixed = 0;
        int highest = 0;
        for (String part : parts) {
            // With the usual 31, pairs of short numbers would collide in droves.
            mixed = mixed * 0x9E3779B1 + part.hashCode();
            for (int i = 0; i < part.length(); i++) {
                highest = Math.max(highest, part.charAt(i));
            }
        }
        this.hash = mixed;
        this.plain = highest < Character.MIN_SURROGATE;
    }

    public int size() {
        return parts.length;
    }

    public String part(int index) {
        return parts[index];
    }

    String[] parts() {
        return parts;
    }

    @Override
    public int compareTo(Key other) {
        for (int i = 0; i < parts.length && i < other.parts.length; i++) {
            int order = plain || other.plain
                    ? parts[i].compareTo(other.parts[i])
                    : compareCodePoints(parts[i], other.parts[i]);
            if (order != 0) {
                return order;
            }
        }
        return parts.length - other.parts.length;
    }

    public static int compareCodePoints(String a, String b) {
        for (int i = 0; i < a.length() && i < b.length(); i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Key key && hash == key.hash && Arrays.equals(parts, key.parts);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return String.join(", ", parts);
    }
}
