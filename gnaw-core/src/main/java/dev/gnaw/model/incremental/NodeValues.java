package dev.gnaw.model.incremental;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A value for each node that is no row of fixed width, such as its edges' weights. A rollback restores it. */
public final class NodeValues<T> implements RowStage {
    private final List<T> values;
    private final IntArrayList changed = new IntArrayList();
    private final List<T> replaced = new ArrayList<>();

    NodeValues(int nodes, T start) {
        values = new ArrayList<>(Collections.nCopies(nodes, start));
    }

    public T get(int node) {
        return values.get(node);
    }

    /** Takes over the value, which must not be written to afterwards. */
    public void set(int node, T value) {
        changed.add(node);
        replaced.add(values.set(node, value));
    }

    @Override
    public long update(float tolerance) {
        return 0;
    }

    @Override
    public void commit() {
        changed.clear();
        replaced.clear();
    }

    @Override
    public void rollback() {
        for (int at = changed.size() - 1; at >= 0; at--) {
            values.set(changed.getInt(at), replaced.get(at));
        }
        commit();
    }
}
