package dev.gnaw.autodiff;

import static dev.gnaw.math.kernel.Hardware.KERNELS;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.math.kernel.AttentionInputs;
import dev.gnaw.math.kernel.Kernels;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A layer of graph attention. For each head, with messages {@code x = input transform}:
 *
 * <pre>
 * out[i] = sum over j of p(i, j) x[j]      p(i, j) ~ weight(i, j) exp(leakyRelu(source . x[j] + target . x[i]))
 * </pre>
 *
 * The softmax and the sum are one kernel, so the layer keeps nothing for each edge.
 *
 * @param transform has the heads' columns side by side, as the output does
 * @param source has a row for each head, as does the target
 * @param slope that of the leaky ReLU, which must not be negative
 */
public record Attention(Tensor transform, Tensor source, Tensor target, double slope) {
    /** The output for the first rows. Each row's first entry must have a positive weight. */
    public Tensor apply(Sparsity entries, Tensor weights, Factor input, int rows) {
        int width = source.columns();
        int heads = AttentionInputs.paddedHeads(source.rows());
        // The kernel wants the heads interleaved.
        int[] places = IntStream.range(0, transform.columns())
                .map(c -> c % width * heads + c / width)
                .toArray();
        Tensor messages = input.times(spread(transform, places, heads * width));
        Tensor sources = messages.times(scorer(source, heads));
        Tensor targets = messages.headTimes(rows, scorer(target, heads));
        return pick(attend(entries, heads, weights, sources, targets, messages), places);
    }

    private Tensor attend(
            Sparsity entries, int heads, Tensor weights, Tensor sources, Tensor targets, Tensor messages) {
        int rows = targets.rows();
        int stride = messages.value().stride();
        AttentionInputs inputs = new AttentionInputs(
                heads,
                (float) slope,
                weights.value().data(),
                sources.value().data(),
                targets.value().data(),
                messages.value().data(),
                stride);
        DenseMatrix out = new DenseMatrix(rows, messages.columns());
        entries.forRanges(rows, 4 * stride, range -> KERNELS.attend(range, inputs, out.data()));
        return Tensor.of(out).from(List.of(weights, sources, targets, messages), gradient -> {
            AttentionInputs.Sums sums = new AttentionInputs.Sums(
                    weights.isVariable() ? weights.gradient().data() : null, sum(sources), sum(targets), sum(messages));
            KERNELS.attendBackward(entries.range(0, rows), inputs, out.data(), gradient.data(), sums);
        });
    }

    /** Where the gradient collects, or room to throw a constant's away. */
    private static float[] sum(Tensor x) {
        return x.isVariable() ? x.gradient().data() : new float[x.value().data().length];
    }

    /** The matrix that takes interleaved messages to each head's dot product with its vector, repeated over a tile. */
    private static Tensor scorer(Tensor vectors, int heads) {
        DenseMatrix a = vectors.value();
        DenseMatrix scorer = new DenseMatrix(heads * a.columns(), Kernels.padded(heads));
        for (int row = 0; row < scorer.rows(); row++) {
            for (int t = row % heads; row % heads < a.rows() && t < scorer.columns(); t += heads) {
                scorer.set(row, t, a.get(row % heads, row / heads));
            }
        }
        return Tensor.of(scorer).from(vectors, (g, sum) -> {
            for (int row = 0; row < g.rows(); row++) {
                for (int t = row % heads; row % heads < sum.rows() && t < g.columns(); t += heads) {
                    sum.add(row % heads, row / heads, g.get(row, t));
                }
            }
        });
    }

    /** Moves each column to its place among more. */
    private static Tensor spread(Tensor x, int[] places, int columns) {
        DenseMatrix moved = new DenseMatrix(x.rows(), columns);
        addToPlaces(x.value(), places, moved);
        return Tensor.of(moved).from(x, (g, sum) -> addFromPlaces(g, places, sum));
    }

    /** Undoes {@link #spread}. */
    private static Tensor pick(Tensor x, int[] places) {
        DenseMatrix picked = new DenseMatrix(x.rows(), places.length);
        addFromPlaces(x.value(), places, picked);
        return Tensor.of(picked).from(x, (g, sum) -> addToPlaces(g, places, sum));
    }

    private static void addToPlaces(DenseMatrix x, int[] places, DenseMatrix sum) {
        float[] source = x.data();
        float[] sums = sum.data();
        for (int from = 0, to = 0; from < source.length; from += x.stride(), to += sum.stride()) {
            for (int c = 0; c < places.length; c++) {
                sums[to + places[c]] += source[from + c];
            }
        }
    }

    private static void addFromPlaces(DenseMatrix x, int[] places, DenseMatrix sum) {
        float[] source = x.data();
        float[] sums = sum.data();
        for (int from = 0, to = 0; from < source.length; from += x.stride(), to += sum.stride()) {
            for (int c = 0; c < places.length; c++) {
                sums[to + c] += source[from + places[c]];
            }
        }
    }
}
