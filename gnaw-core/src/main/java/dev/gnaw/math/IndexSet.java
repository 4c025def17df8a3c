package dev.gnaw.math;

import java.util.Arrays;

/** A set of small non-negative integers that keeps their order, and is cleared in time proportional to its size. */
public final class IndexSet {
    private final boolean[] present;
    private final int[] items;
    private int size;

    public IndexSet(int capacity) {
        present = new boolean[capacity];
        items = new int[capacity];
    }

    /** Whether the item was new. */
    public boolean add(int item) {
        if (present[item]) {
            return false;
        }
        present[item] = true;
        items[size++] = item;
        return true;
    }

    public void addAll(IndexSet others) {
        for (int at = 0; at < others.size; at++) {
            add(others.items[at]);
        }
    }

    public boolean contains(int item) {
        return present[item];
    }

    public int size() {
        return size;
    }

    public int get(int position) {
        return items[position];
    }

    /** Brings a matrix's rows for these items into the cache. */
    public void prefetchRows(DenseMatrix matrix) {
        matrix.prefetch(items, size);
    }

    public int[] toArray() {
        return Arrays.copyOf(items, size);
    }

    public void clear() {
        while (size > 0) {
            present[items[--size]] = false;
        }
    }
}
