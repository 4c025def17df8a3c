package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Sparsity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The operations of graph attention. A node's row holds its heads side by side, each of the same width. Edge values
 * have a row for each head and a column for each entry.
 */
public final class Attention {
    /** An absent edge may outscore all present ones by any amount; this keeps its gradient finite. */
    private static final float LARGEST_LEAD = 30;

    private Attention() {}

    /** The dot product of each head of each row with that head's vector, which is a row of {@code vectors}. */
    public static Tensor scores(Tensor x, Tensor vectors) {
        DenseMatrix a = vectors.value();
        int width = a.columns();
        int heads = a.rows();
        DenseMatrix blocks = new DenseMatrix(x.columns(), heads);
        for (int c = 0; c < x.columns(); c++) {
            blocks.set(c, c / width, a.get(c / width, c % width));
        }
        return x.times(Tensor.of(blocks).from(vectors, (g, sum) -> {
            for (int c = 0; c < g.rows(); c++) {
                sum.add(c / width, c % width, g.get(c, c / width));
            }
        }));
    }

    /** {@code source[j] + target[i]} for each entry (i, j), over as many rows as the target has. */
    public static Tensor pairSums(Sparsity entries, Tensor source, Tensor target) {
        int rows = target.rows();
        int heads = target.columns();
        int[] owners = entries.owners(rows);
        DenseMatrix sums = new DenseMatrix(heads, owners.length);
        for (int head = 0; head < heads; head++) {
            for (int e = 0; e < owners.length; e++) {
                sums.set(
                        head,
                        e,
                        source.value().get(entries.column(e), head)
                                + target.value().get(owners[e], head));
            }
        }
        return Tensor.of(sums)
                .from(source, (g, sum) -> addByNode(g, entries::column, sum))
                .from(target, (g, sum) -> addByNode(g, e -> owners[e], sum));
    }

    private static void addByNode(DenseMatrix edgeValues, IntUnaryOperator node, DenseMatrix sum) {
        for (int e = 0; e < edgeValues.columns(); e++) {
            int row = node.applyAsInt(e);
            for (int head = 0; head < edgeValues.rows(); head++) {
                sum.add(row, head, edgeValues.get(head, e));
            }
        }
    }

    public static Tensor leakyRelu(Tensor x, double slope) {
        return x.scaled(slope).plus(1 - slope, Activation.RELU.apply(x));
    }

    /** For each head, the softmax within each of the first rows. An entry counts as often as its weight says. */
    public static Tensor softmax(Sparsity entries, int rows, Tensor weights, Tensor scores) {
        float[] w = weights.value().data();
        int[] owners = entries.owners(rows);
        // The share that each entry would get for each unit of its weight.
        DenseMatrix unit = scores.value().copy();
        DenseMatrix shares = new DenseMatrix(unit.rows(), unit.columns());
        for (int head = 0; head < unit.rows(); head++) {
            softmax(owners, rows, w, unit.data(), shares.data(), head * unit.stride());
        }
        return Tensor.of(shares)
                .from(scores, (g, sum) -> addCentred(owners, rows, shares, shares, g, sum))
                .from(weights, (g, sum) -> addCentred(owners, rows, shares, unit, g, sum));
    }

    /** Flat loops over the entries: rows are too short for a loop each. */
    private static void softmax(int[] owners, int rows, float[] w, float[] unit, float[] shares, int at) {
        float[] tops = new float[rows];
        Arrays.fill(tops, -Float.MAX_VALUE);
        for (int e = 0; e < owners.length; e++) {
            if (w[e] > 0) {
                tops[owners[e]] = Math.max(tops[owners[e]], unit[at + e]);
            }
        }
        float[] totals = new float[rows];
        for (int e = 0; e < owners.length; e++) {
            float lead = unit[at + e] - tops[owners[e]];
            unit[at + e] = Exponentials.exp(lead > LARGEST_LEAD ? LARGEST_LEAD : lead);
            totals[owners[e]] += w[e] * unit[at + e];
        }
        for (int e = 0; e < owners.length; e++) {
            unit[at + e] /= totals[owners[e]];
            shares[at + e] = w[e] * unit[at + e];
        }
    }

    /** {@code sum += factor (g - the row's mean of g under the shares)}. A sum of one row collects all heads. */
    private static void addCentred(
            int[] owners, int rows, DenseMatrix shares, DenseMatrix factor, DenseMatrix g, DenseMatrix sum) {
        for (int head = 0; head < g.rows(); head++) {
            float[] means = new float[rows];
            for (int e = 0; e < owners.length; e++) {
                means[owners[e]] += shares.get(head, e) * g.get(head, e);
            }
            int row = Math.min(head, sum.rows() - 1);
            for (int e = 0; e < owners.length; e++) {
                sum.add(row, e, factor.get(head, e) * (g.get(head, e) - means[owners[e]]));
            }
        }
    }

    /** For each head, {@code out[i] = sum over j of share(i, j) x[j]}, for the first rows. */
    public static Tensor aggregate(Sparsity entries, int rows, Tensor shares, Tensor x) {
        int heads = shares.rows();
        int width = x.columns() / heads;
        List<Tensor> outputs = new ArrayList<>();
        for (int head = 0; head < heads; head++) {
            outputs.add(
                    Edges.propagate(entries, shares.select(new int[] {head}), columns(x, head * width, width), rows));
        }
        return joined(outputs);
    }

    private static Tensor columns(Tensor x, int first, int width) {
        if (width == x.columns()) {
            return x;
        }
        DenseMatrix part = new DenseMatrix(x.rows(), width);
        addColumns(x.value(), first, part, 0, width);
        return Tensor.of(part).from(x, (g, sum) -> addColumns(g, 0, sum, first, width));
    }

    private static Tensor joined(List<Tensor> parts) {
        int width = parts.get(0).columns();
        Tensor whole = Tensor.of(new DenseMatrix(parts.get(0).rows(), width * parts.size()));
        for (int part = 0; part < parts.size(); part++) {
            int first = part * width;
            addColumns(parts.get(part).value(), 0, whole.value(), first, width);
            whole = whole.from(parts.get(part), (g, sum) -> addColumns(g, first, sum, 0, width));
        }
        return whole;
    }

    private static void addColumns(DenseMatrix source, int from, DenseMatrix sum, int to, int width) {
        for (int i = 0; i < source.rows(); i++) {
            for (int c = 0; c < width; c++) {
                sum.add(i, to + c, source.get(i, from + c));
            }
        }
    }
}
