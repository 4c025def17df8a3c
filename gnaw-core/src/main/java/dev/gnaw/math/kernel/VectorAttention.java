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
 * Graph attention for {@link VectorKernels}, for one row and one vector of heads at a time. Nothing is kept for each
 * entry of the graph: the backward pass takes the softmax again.
 */
final class VectorAttention {
    private final Rows rows;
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

    /** For each entry of the row, the exponentials of its lead over the best one present. */
    private final float[] powers;

    private final float[] inverse = new float[LANES];

    VectorAttention(Rows rows, AttentionInputs inputs) {
        this.rows = rows;
        columns = rows.columns();
        weights = inputs.weights();
        source = inputs.source();
        target = inputs.target();
        messages = inputs.messages();
        stride = inputs.stride();
        tile = inputs.tile();
        slope = inputs.slope();
        period = Math.max(inputs.heads(), LANES);
        powers = new float[rows.longest() * LANES];
    }

    void forward(float[] out) {
        for (int i = rows.from(); i < rows.to(); i++) {
            int start = rows.offsets()[i];
            int end = rows.offsets()[i + 1];
            for (int t = 0; t < period; t += LANES) {
                softmax(i, start, end, t);
                int c = t;
                for (; c + 3 * period < stride; c += 4 * period) {
                    gatherFour(start, end, c, out, i * stride + c);
                }
                for (; c < stride; c += period) {
                    gatherOne(start, end, c, out, i * stride + c);
                }
            }
        }
    }

    void backward(float[] out, float[] gradient, AttentionInputs.Sums sums) {
        float[] ofWeights = sums.weights();
        float[] leads = new float[powers.length];
        float[] lanes = new float[powers.length / LANES * tile];
        for (int i = rows.from(); i < rows.to(); i++) {
            int start = rows.offsets()[i];
            int end = rows.offsets()[i + 1];
            for (int t = 0; t < tile; t += LANES) {
                if (t == 0 || period > LANES) {
                    softmax(i, start, end, t);
                }
                int c = t;
                for (; c + tile < stride; c += 2 * tile) {
                    scatterTwo(start, end, c, out, gradient, i * stride + c, sums.messages(), leads);
                }
                if (c < stride) {
                    scatterOne(start, end, c, out, gradient, i * stride + c, sums.messages(), leads);
                }
                addToScores(i, start, end, t, leads, sums, lanes);
            }
            if (ofWeights != null) {
                ScalarAttention.addLanes(lanes, tile, ofWeights, start, end);
            }
        }
    }

    /** Fills in the row's exponentials and the inverse of their weighted sum. */
    private void softmax(int i, int start, int end, int t) {
        findLeads(i, start, end, t);
        VectorKernels.exp(powers, 0, (end - start) * LANES, AttentionInputs.LARGEST_LEAD);
        invertTotal(start, end);
    }

    /** The leaky ReLU is monotone, so the best entry is the one with the best source. */
    private void findLeads(int i, int start, int end, int t) {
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
            sum.mul(leak).blend(sum, sum.compare(GT, zero(SPECIES))).sub(top).intoArray(powers, (e - start) * LANES);
        }
    }

    private void invertTotal(int start, int end) {
        FloatVector total = zero(SPECIES);
        for (int e = start; e < end; e++) {
            total = total.add(fromArray(SPECIES, powers, (e - start) * LANES).mul(broadcast(SPECIES, weights[e])));
        }
        broadcast(SPECIES, 1f).div(total).intoArray(inverse, 0);
    }

    private void gatherFour(int start, int end, int c, float[] out, int at) {
        FloatVector s0 = zero(SPECIES);
        FloatVector s1 = s0;
        FloatVector s2 = s0;
        FloatVector s3 = s0;
        for (int e = start; e < end; e++) {
            FloatVector weight = fromArray(SPECIES, powers, (e - start) * LANES).mul(broadcast(SPECIES, weights[e]));
            int from = columns[e] * stride + c;
            s0 = weight.fma(fromArray(SPECIES, messages, from), s0);
            s1 = weight.fma(fromArray(SPECIES, messages, from + period), s1);
            s2 = weight.fma(fromArray(SPECIES, messages, from + 2 * period), s2);
            s3 = weight.fma(fromArray(SPECIES, messages, from + 3 * period), s3);
        }
        FloatVector scale = fromArray(SPECIES, inverse, 0);
        s0.mul(scale).intoArray(out, at);
        s1.mul(scale).intoArray(out, at + period);
        s2.mul(scale).intoArray(out, at + 2 * period);
        s3.mul(scale).intoArray(out, at + 3 * period);
    }

    private void gatherOne(int start, int end, int c, float[] out, int at) {
        FloatVector sum = zero(SPECIES);
        for (int e = start; e < end; e++) {
            FloatVector weight = fromArray(SPECIES, powers, (e - start) * LANES).mul(broadcast(SPECIES, weights[e]));
            sum = weight.fma(fromArray(SPECIES, messages, columns[e] * stride + c), sum);
        }
        sum.mul(fromArray(SPECIES, inverse, 0)).intoArray(out, at);
    }

    /** Passes the gradient g to the messages, and adds {@code g (message - out)} to each entry's lead. */
    private void scatterTwo(int start, int end, int c, float[] out, float[] g, int at, float[] sums, float[] leads) {
        FloatVector scale = fromArray(SPECIES, inverse, 0);
        FloatVector g0 = fromArray(SPECIES, g, at);
        FloatVector g1 = fromArray(SPECIES, g, at + tile);
        FloatVector mean0 = fromArray(SPECIES, out, at);
        FloatVector mean1 = fromArray(SPECIES, out, at + tile);
        for (int e = start; e < end; e++) {
            int own = (e - start) * LANES;
            int to = columns[e] * stride + c;
            FloatVector weight = fromArray(SPECIES, powers, own).mul(scale).mul(broadcast(SPECIES, weights[e]));
            FloatVector lead = g0.fma(fromArray(SPECIES, messages, to).sub(mean0), fromArray(SPECIES, leads, own));
            g1.fma(fromArray(SPECIES, messages, to + tile).sub(mean1), lead).intoArray(leads, own);
            weight.fma(g0, fromArray(SPECIES, sums, to)).intoArray(sums, to);
            weight.fma(g1, fromArray(SPECIES, sums, to + tile)).intoArray(sums, to + tile);
        }
    }

    private void scatterOne(int start, int end, int c, float[] out, float[] g, int at, float[] sums, float[] leads) {
        FloatVector scale = fromArray(SPECIES, inverse, 0);
        FloatVector g0 = fromArray(SPECIES, g, at);
        FloatVector mean = fromArray(SPECIES, out, at);
        for (int e = start; e < end; e++) {
            int own = (e - start) * LANES;
            int to = columns[e] * stride + c;
            FloatVector weight = fromArray(SPECIES, powers, own).mul(scale).mul(broadcast(SPECIES, weights[e]));
            g0.fma(fromArray(SPECIES, messages, to).sub(mean), fromArray(SPECIES, leads, own))
                    .intoArray(leads, own);
            weight.fma(g0, fromArray(SPECIES, sums, to)).intoArray(sums, to);
        }
    }

    /** Turns the leads into the gradients of the scores, and of the weights lane by lane, and clears them. */
    private void addToScores(
            int i, int start, int end, int t, float[] leads, AttentionInputs.Sums sums, float[] lanes) {
        float[] ofSource = sums.source();
        FloatVector scale = fromArray(SPECIES, inverse, 0);
        FloatVector leak = broadcast(SPECIES, slope);
        FloatVector ownScore = fromArray(SPECIES, target, i * tile + t);
        FloatVector ofTarget = fromArray(SPECIES, sums.target(), i * tile + t);
        for (int e = start; e < end; e++) {
            int own = (e - start) * LANES;
            int other = columns[e] * tile + t;
            FloatVector unit = fromArray(SPECIES, powers, own).mul(scale);
            FloatVector lead = fromArray(SPECIES, leads, own);
            zero(SPECIES).intoArray(leads, own);
            unit.mul(lead).intoArray(lanes, (e - start) * tile + t);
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
