package dev.gnaw.model.gnn;

import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;

/** A layer of graph attention, one node at a time. */
final class RowAttention implements Rows.Formula {
    private final EditableAdjacency edges;
    private final DenseMatrix messages;
    private final DenseMatrix sources;
    private final DenseMatrix targets;
    private final float slope;
    private float[] scores = new float[0];

    private RowAttention(EditableAdjacency edges, RowTable messages, RowTable sources, RowTable targets, double slope) {
        this.edges = edges;
        this.messages = messages.values();
        this.sources = sources.values();
        this.targets = targets.values();
        this.slope = (float) slope;
    }

    /** Returns the heads side by side. The two matrices of attention vectors have a row for each head. */
    static Rows over(
            IncrementalNetwork graph, RowTable messages, DenseMatrix source, DenseMatrix target, double slope) {
        RowTable sources = graph.store(messages.rows().times(byHead(source)));
        RowTable targets = graph.store(messages.rows().times(byHead(target)));
        RowAttention attention = new RowAttention(graph.edges(), messages, sources, targets, slope);
        return graph.gather(Rows.of(messages.values().columns(), attention, messages), messages)
                .rows();
    }

    private static DenseMatrix byHead(DenseMatrix vectors) {
        int width = vectors.columns();
        return DenseMatrix.tabulate(
                vectors.rows() * width,
                vectors.rows(),
                (c, head) -> c / width == head ? vectors.get(head, c % width) : 0);
    }

    @Override
    public void write(int node, DenseMatrix output) {
        int[] neighbours = edges.neighbours(node);
        scores = scores.length > neighbours.length ? scores : new float[2 * neighbours.length + 1];
        int width = messages.columns() / sources.columns();
        output.clearRow(0);
        for (int head = 0; head < sources.columns(); head++) {
            float top = Float.NEGATIVE_INFINITY;
            for (int at = 0; at <= neighbours.length; at++) {
                float sum = sources.get(at == 0 ? node : neighbours[at - 1], head) + targets.get(node, head);
                scores[at] = sum > 0 ? sum : slope * sum;
                top = scores[at] > top ? scores[at] : top;
            }
            float total = 0;
            for (int at = 0; at <= neighbours.length; at++) {
                scores[at] = Exponentials.exp(scores[at] - top);
                total += scores[at];
            }
            for (int at = 0; at <= neighbours.length; at++) {
                addHead(output, scores[at] / total, at == 0 ? node : neighbours[at - 1], head * width, width);
            }
        }
    }

    private void addHead(DenseMatrix output, float weight, int sender, int first, int width) {
        if (width == messages.columns()) {
            output.addRow(0, weight, messages, sender);
            return;
        }
        for (int c = first; c < first + width; c++) {
            output.add(0, c, weight * messages.get(sender, c));
        }
    }
}
