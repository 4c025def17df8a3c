package dev.gnaw.math.kernel;

import org.jspecify.annotations.Nullable;

/**
 * What graph attention reads: {@code attention(i, j)} is the softmax over row i of
 * {@code leakyRelu(source[j] + target[i])}, in which an entry counts as often as its weight says. A row's first entry
 * must have a positive weight.
 *
 * <p>Heads are interleaved: column c of the messages and of the scores belongs to head {@code c % heads}. A vector of
 * scores then lines up with every vector of messages, and no operation crosses lanes.
 *
 * @param heads a divisor or a multiple of {@link Kernels#WIDTH}
 * @param source a row of {@link #tile} scores for each node, in which the heads repeat
 * @param stride that of the messages
 */
@SuppressWarnings("ArrayRecordComponent")
public record AttentionInputs(
        int heads, float slope, float[] weights, float[] source, float[] target, float[] messages, int stride) {
    /** An absent edge may outscore all present ones by any amount; this keeps its gradient finite. */
    static final float LARGEST_LEAD = 30;

    /** Where the gradients collect. That of a score is spread over its repeats. */
    public record Sums(float @Nullable [] weights, float[] source, float[] target, float[] messages) {}

    /** The least number of heads, at or above the given one, that can be interleaved. */
    public static int paddedHeads(int heads) {
        return heads > Kernels.WIDTH ? Kernels.padded(heads) : Integer.highestOneBit(2 * heads - 1);
    }

    /** The stride of the scores. */
    int tile() {
        return Kernels.padded(heads);
    }
}
