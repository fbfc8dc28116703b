package io.mullion.internal.trailing;

import io.mullion.internal.collections.Cell;
import org.jspecify.annotations.Nullable;

/**
 * A few numbered partial results of a combinable function, each with one {@code long} of its owner's. Those that can be packed lie in
 * one array, so that reading one waits for memory once, and writing one leaves no garbage (the file-trailing benchmark).
 */
class PartialResults<T> {
    private final int slots;
    private final int stride;

    /** For each slot, its mark and then its packed accumulator. */
    private final long[] words;

    /** The accumulators that are not packed. Null until there is one. */
    private @Nullable Cell @Nullable [] cells;

    PartialResults(int slots, TrailingFold<T> fold) {
        this.slots = slots;
        this.stride = 1 + fold.packedLength;
        this.words = new long[slots * stride];
    }

    final long mark(int slot) {
        return words[slot * stride];
    }

    final void setMark(int slot, long mark) {
        words[slot * stride] = mark;
    }

    /** Returns the cell of a slot: its own, or else the spare one with a copy. To keep a change, {@link #put} it back. */
    final Cell get(int slot, Cell spare, TrailingFold<T> fold) throws Exception {
        Cell own = cells == null ? null : cells[slot];
        if (own != null) {
            return own;
        }
        fold.contents.unpack(words, slot * stride + 1, spare);
        return spare;
    }

    /** Fills a slot from a cell, which may be left with nothing. */
    final void put(int slot, Cell cell, TrailingFold<T> fold) {
        if (!tryToPack(slot, cell, fold)) {
            Cell own = ownCell(slot);
            if (own != cell) {
                own.take(cell);
            }
        }
    }

    /** Fills a slot from a cell, which stays as it is. */
    final void putCopy(int slot, Cell cell, TrailingFold<T> fold) throws Exception {
        if (!tryToPack(slot, cell, fold)) {
            Cell own = ownCell(slot);
            fold.contents.open(own);
            fold.contents.merge(own, cell);
        }
    }

    private boolean tryToPack(int slot, Cell cell, TrailingFold<T> fold) {
        boolean packed = fold.contents.pack(cell, words, slot * stride + 1);
        if (packed && cells != null) {
            cells[slot] = null;
        }
        return packed;
    }

    private Cell ownCell(int slot) {
        if (cells == null) {
            cells = new Cell[slots];
        }
        Cell own = cells[slot];
        if (own == null) {
            own = new Cell();
            cells[slot] = own;
        }
        return own;
    }
}
