package dev.gnaw.model.incremental;

import dev.gnaw.math.DenseMatrix;
import java.util.stream.IntStream;

/** A table as other nodes last heard of it. A row is sent anew only once it has moved by more than the tolerance. */
public final class Broadcast {
    /** Receives a node whose row is sent, and the change as a matrix of one row. */
    @FunctionalInterface
    public interface Receiver {
        void receive(int node, DenseMatrix change);
    }

    private static final int MOST_SAMPLED = 1_000;

    private final RowTable source;
    private final RowTable sent;
    private final DenseMatrix change;
    private final float typicalSquare;

    Broadcast(RowTable source, RowTable sent) {
        DenseMatrix values = source.values();
        this.source = source;
        this.sent = sent;
        this.change = new DenseMatrix(1, values.columns());
        this.typicalSquare = medianSquare(values);
    }

    /** Not the mean: a few fakes have rows so long that every real change would look small beside it. */
    private static float medianSquare(DenseMatrix values) {
        int spacing = 1 + values.rows() / MOST_SAMPLED;
        double[] squares = IntStream.iterate(0, node -> node < values.rows(), node -> node + spacing)
                .mapToDouble(node -> values.dot(node, node))
                .filter(square -> square > 0)
                .sorted()
                .toArray();
        return squares.length == 0 ? 0 : (float) squares[squares.length / 2];
    }

    DenseMatrix sent() {
        return sent.values();
    }

    /** Returns the length of a change, as a share of a typical row's. */
    public float share(DenseMatrix sentChange) {
        return (float) Math.sqrt(sentChange.dot(0, sentChange, 0) / Math.max(typicalSquare, Float.MIN_NORMAL));
    }

    /** Sends the rows that this update has moved far enough. */
    public void send(float tolerance, Receiver receiver) {
        float least = tolerance * tolerance * typicalSquare;
        source.written.prefetchRows(sent.values());
        for (int at = 0; at < source.written.size(); at++) {
            int node = source.written.get(at);
            change.setRow(0, source.values(), node);
            change.addRow(0, -1, sent.values(), node);
            if (change.dot(0, change, 0) > least) {
                sent.stored.edit(node).setRow(node, source.values(), node);
                receiver.receive(node, change);
            }
        }
    }
}
