package dev.gnaw.math.kernel;

import static dev.gnaw.math.kernel.VectorKernels.LANES;
import static dev.gnaw.math.kernel.VectorKernels.SPECIES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;
import static jdk.incubator.vector.VectorOperators.GT;

import dev.gnaw.math.kernel.Kernels.Rows;
import jdk.incubator.vector.FloatVector;

/**
 * Graph attention for {@link VectorKernels}, for one band of rows and one vector of heads at a time. Each step covers
 * the whole band, since within one short row it would wait for the step before. Nothing is kept for each entry of the
 * graph: the backward pass takes the softmax again.
 */
final class VectorAttention {
    /** A band has at most this many entries, which stay in the first cache, or else one row. */
    private static final int BAND = 128;

    private final Rows rows;
    private final int[] offsets;
    private final int[] columns;
    private final float[] weights;
    private final float[] source;
    private final float[] target;
    private final float[] messages;
    private final int stride;
    private final int tile;
    private final float slope;

    /** The columns after which the vectors of scores repeat. */
    private final int period;

    /** For each entry of the band, the exponentials of its lead over the best one present in its row. */
    private final float[] powers;

    /** For each row of the band, the inverse of their weighted sum. */
    private final float[] inverses = new float[BAND * LANES];

    private int firstRow;
    private int endRow;
    private int firstEntry;

    VectorAttention(Rows rows, AttentionInputs inputs) {
        this.rows = rows;
        offsets = rows.offsets();
        columns = rows.columns();
        weights = inputs.weights();
        source = inputs.source();
        target = inputs.target();
        messages = inputs.messages();
        stride = inputs.stride();
        tile = inputs.tile();
        slope = inputs.slope();
        period = Math.max(inputs.heads(), LANES);
        powers = new float[Math.max(BAND, rows.longest()) * LANES];
        endRow = rows.from();
    }

    void forward(float[] out) {
        while (nextBand()) {
            for (int t = 0; t < period; t += LANES) {
                softmax(t);
                for (int i = firstRow; i < endRow; i++) {
                    int c = t;
                    for (; c + 3 * period < stride; c += 4 * period) {
                        gatherFour(i, c, out);
                    }
                    for (; c < stride; c += period) {
                        gatherOne(i, c, out);
                    }
                }
            }
        }
    }

    void backward(float[] out, float[] gradient, AttentionInputs.Sums sums) {
        float[] ofWeights = sums.weights();
        float[] leads = new float[powers.length];
        float[] lanes = new float[powers.length / LANES * tile];
        while (nextBand()) {
            for (int t = 0; t < tile; t += LANES) {
                if (t == 0 || period > LANES) {
                    softmax(t);
                }
                for (int i = firstRow; i < endRow; i++) {
                    int c = t;
                    for (; c + tile < stride; c += 2 * tile) {
                        scatterTwo(i, c, out, gradient, sums.messages(), leads);
                    }
                    if (c < stride) {
                        scatterOne(i, c, out, gradient, sums.messages(), leads);
                    }
                }
                for (int i = firstRow; i < endRow; i++) {
                    addToScores(i, t, leads, sums, lanes);
                }
            }
            if (ofWeights != null) {
                ScalarAttention.addLanes(lanes, tile, ofWeights, firstEntry, offsets[endRow]);
            }
        }
    }

    /** Moves on to the next band, if there is one. */
    private boolean nextBand() {
        firstRow = endRow;
        firstEntry = offsets[firstRow];
        while (endRow < rows.to() && (endRow == firstRow || offsets[endRow + 1] - firstEntry <= BAND)) {
            endRow++;
        }
        return firstRow < endRow;
    }

    /** Fills in the band's powers and inverses. */
    private void softmax(int t) {
        for (int i = firstRow; i < endRow; i++) {
            findLeads(i, t);
        }
        VectorKernels.exp(powers, 0, (offsets[endRow] - firstEntry) * LANES, AttentionInputs.LARGEST_LEAD);
        for (int i = firstRow; i < endRow; i++) {
            invertTotal(i);
        }
    }

    /** The leaky ReLU is monotone, so the best entry is the one with the best source. */
    private void findLeads(int i, int t) {
        int start = offsets[i];
        int end = offsets[i + 1];
        FloatVector best = fromArray(SPECIES, source, columns[start] * tile + t);
        for (int e = start + 1; e < end; e++) {
            FloatVector score = fromArray(SPECIES, source, columns[weights[e] > 0 ? e : start] * tile + t);
            best = best.blend(score, score.compare(GT, best));
        }
        FloatVector own = fromArray(SPECIES, target, i * tile + t);
        FloatVector leak = broadcast(SPECIES, slope);
        FloatVector bestSum = best.add(own);
        FloatVector top = bestSum.mul(leak).blend(bestSum, bestSum.compare(GT, zero(SPECIES)));
        for (int e = start; e < end; e++) {
            FloatVector sum = fromArray(SPECIES, source, columns[e] * tile + t).add(own);
            sum.mul(leak)
                    .blend(sum, sum.compare(GT, zero(SPECIES)))
                    .sub(top)
                    .intoArray(powers, (e - firstEntry) * LANES);
        }
    }

    private void invertTotal(int i) {
        FloatVector total = zero(SPECIES);
        for (int e = offsets[i], end = offsets[i + 1]; e < end; e++) {
            total = total.add(
                    fromArray(SPECIES, powers, (e - firstEntry) * LANES).mul(broadcast(SPECIES, weights[e])));
        }
        broadcast(SPECIES, 1f).div(total).intoArray(inverses, (i - firstRow) * LANES);
    }

    private void gatherFour(int i, int c, float[] out) {
        int at = i * stride + c;
        FloatVector s0 = zero(SPECIES);
        FloatVector s1 = s0;
        FloatVector s2 = s0;
        FloatVector s3 = s0;
        for (int e = offsets[i], end = offsets[i + 1]; e < end; e++) {
            FloatVector weight =
                    fromArray(SPECIES, powers, (e - firstEntry) * LANES).mul(broadcast(SPECIES, weights[e]));
            int from = columns[e] * stride + c;
            s0 = weight.fma(fromArray(SPECIES, messages, from), s0);
            s1 = weight.fma(fromArray(SPECIES, messages, from + period), s1);
            s2 = weight.fma(fromArray(SPECIES, messages, from + 2 * period), s2);
            s3 = weight.fma(fromArray(SPECIES, messages, from + 3 * period), s3);
        }
        FloatVector scale = fromArray(SPECIES, inverses, (i - firstRow) * LANES);
        s0.mul(scale).intoArray(out, at);
        s1.mul(scale).intoArray(out, at + period);
        s2.mul(scale).intoArray(out, at + 2 * period);
        s3.mul(scale).intoArray(out, at + 3 * period);
    }

    private void gatherOne(int i, int c, float[] out) {
        int at = i * stride + c;
        FloatVector sum = zero(SPECIES);
        for (int e = offsets[i], end = offsets[i + 1]; e < end; e++) {
            FloatVector weight =
                    fromArray(SPECIES, powers, (e - firstEntry) * LANES).mul(broadcast(SPECIES, weights[e]));
            sum = weight.fma(fromArray(SPECIES, messages, columns[e] * stride + c), sum);
        }
        sum.mul(fromArray(SPECIES, inverses, (i - firstRow) * LANES)).intoArray(out, at);
    }

    /** Passes the gradient g to the messages, and adds {@code g (message - out)} to each entry's lead. */
    private void scatterTwo(int i, int c, float[] out, float[] g, float[] sums, float[] leads) {
        int at = i * stride + c;
        FloatVector scale = fromArray(SPECIES, inverses, (i - firstRow) * LANES);
        FloatVector g0 = fromArray(SPECIES, g, at);
        FloatVector g1 = fromArray(SPECIES, g, at + tile);
        FloatVector mean0 = fromArray(SPECIES, out, at);
        FloatVector mean1 = fromArray(SPECIES, out, at + tile);
        for (int e = offsets[i], end = offsets[i + 1]; e < end; e++) {
            int own = (e - firstEntry) * LANES;
            int to = columns[e] * stride + c;
            FloatVector weight = fromArray(SPECIES, powers, own).mul(scale).mul(broadcast(SPECIES, weights[e]));
            FloatVector lead = g0.fma(fromArray(SPECIES, messages, to).sub(mean0), fromArray(SPECIES, leads, own));
            g1.fma(fromArray(SPECIES, messages, to + tile).sub(mean1), lead).intoArray(leads, own);
            weight.fma(g0, fromArray(SPECIES, sums, to)).intoArray(sums, to);
            weight.fma(g1, fromArray(SPECIES, sums, to + tile)).intoArray(sums, to + tile);
        }
    }

    private void scatterOne(int i, int c, float[] out, float[] g, float[] sums, float[] leads) {
        int at = i * stride + c;
        FloatVector scale = fromArray(SPECIES, inverses, (i - firstRow) * LANES);
        FloatVector g0 = fromArray(SPECIES, g, at);
        FloatVector mean = fromArray(SPECIES, out, at);
        for (int e = offsets[i], end = offsets[i + 1]; e < end; e++) {
            int own = (e - firstEntry) * LANES;
            int to = columns[e] * stride + c;
            FloatVector weight = fromArray(SPECIES, powers, own).mul(scale).mul(broadcast(SPECIES, weights[e]));
            g0.fma(fromArray(SPECIES, messages, to).sub(mean), fromArray(SPECIES, leads, own))
                    .intoArray(leads, own);
            weight.fma(g0, fromArray(SPECIES, sums, to)).intoArray(sums, to);
        }
    }

    /** Turns the leads into the gradients of the scores, and of the weights lane by lane, and clears them. */
    private void addToScores(int i, int t, float[] leads, AttentionInputs.Sums sums, float[] lanes) {
        float[] ofSource = sums.source();
        FloatVector scale = fromArray(SPECIES, inverses, (i - firstRow) * LANES);
        FloatVector leak = broadcast(SPECIES, slope);
        FloatVector ownScore = fromArray(SPECIES, target, i * tile + t);
        FloatVector ofTarget = fromArray(SPECIES, sums.target(), i * tile + t);
        for (int e = offsets[i], end = offsets[i + 1]; e < end; e++) {
            int own = (e - firstEntry) * LANES;
            int other = columns[e] * tile + t;
            FloatVector unit = fromArray(SPECIES, powers, own).mul(scale);
            FloatVector lead = fromArray(SPECIES, leads, own);
            zero(SPECIES).intoArray(leads, own);
            unit.mul(lead).intoArray(lanes, (e - firstEntry) * tile + t);
            FloatVector ungated = unit.mul(broadcast(SPECIES, weights[e])).mul(lead);
            FloatVector ofScore = ungated.mul(leak)
                    .blend(
                            ungated,
                            fromArray(SPECIES, source, other).add(ownScore).compare(GT, zero(SPECIES)));
            fromArray(SPECIES, ofSource, other).add(ofScore).intoArray(ofSource, other);
            ofTarget = ofTarget.add(ofScore);
        }
        ofTarget.intoArray(sums.target(), i * tile + t);
    }
}
