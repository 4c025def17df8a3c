package dev.gnaw.math.kernel;

import static dev.gnaw.math.kernel.ScalarKernels.fma;

import dev.gnaw.math.kernel.Kernels.Rows;

/** Graph attention for {@link ScalarKernels}, for one row and one column of the scores at a time. */
final class ScalarAttention {
    private final Rows rows;
    private final AttentionInputs in;
    private final int tile;

    /** For each entry of the row, the exponential of its lead over the best one present. */
    private final float[] powers;

    ScalarAttention(Rows rows, AttentionInputs inputs) {
        this.rows = rows;
        this.in = inputs;
        this.tile = inputs.tile();
        this.powers = new float[rows.longest()];
    }

    void forward(float[] out) {
        for (int i = rows.from(); i < rows.to(); i++) {
            int start = rows.offsets()[i];
            for (int t = 0; t < tile; t++) {
                float inverse = softmax(i, t);
                for (int c = t; c < in.stride(); c += tile) {
                    float sum = 0;
                    for (int e = start; e < rows.offsets()[i + 1]; e++) {
                        float message = in.messages()[rows.columns()[e] * in.stride() + c];
                        sum = fma(powers[e - start] * in.weights()[e], message, sum);
                    }
                    out[i * in.stride() + c] = sum * inverse;
                }
            }
        }
    }

    void backward(float[] out, float[] gradient, AttentionInputs.Sums sums) {
        int stride = in.stride();
        float[] ofWeights = sums.weights();
        float[] lanes = new float[powers.length * tile];
        for (int i = rows.from(); i < rows.to(); i++) {
            int start = rows.offsets()[i];
            int end = rows.offsets()[i + 1];
            for (int t = 0; t < tile; t++) {
                float inverse = softmax(i, t);
                for (int e = start; e < end; e++) {
                    int j = rows.columns()[e];
                    float unit = powers[e - start] * inverse;
                    float weighted = unit * in.weights()[e];
                    float lead = 0;
                    for (int c = t; c < stride; c += tile) {
                        float g = gradient[i * stride + c];
                        lead = fma(g, in.messages()[j * stride + c] - out[i * stride + c], lead);
                        sums.messages()[j * stride + c] = fma(weighted, g, sums.messages()[j * stride + c]);
                    }
                    lanes[(e - start) * tile + t] = unit * lead;
                    float ofScore = weighted * lead;
                    ofScore =
                            in.source()[j * tile + t] + in.target()[i * tile + t] > 0 ? ofScore : ofScore * in.slope();
                    sums.source()[j * tile + t] += ofScore;
                    sums.target()[i * tile + t] += ofScore;
                }
            }
            if (ofWeights != null) {
                addLanes(lanes, tile, ofWeights, start, end);
            }
        }
    }

    /** Adds a tile of lanes to the sum of each entry of a row. */
    static void addLanes(float[] lanes, int tile, float[] sums, int start, int end) {
        for (int e = start; e < end; e++) {
            for (int t = 0; t < tile; t += Kernels.WIDTH) {
                sums[e] += ScalarKernels.fold(lanes, (e - start) * tile + t);
            }
        }
    }

    /** Fills in the row's exponentials, and returns the inverse of their weighted sum. */
    private float softmax(int i, int t) {
        int start = rows.offsets()[i];
        int end = rows.offsets()[i + 1];
        float top = in.source()[rows.columns()[start] * tile + t];
        for (int e = start; e < end; e++) {
            float source = in.source()[rows.columns()[e] * tile + t];
            top = in.weights()[e] > 0 && source > top ? source : top;
        }
        float target = in.target()[i * tile + t];
        float total = 0;
        for (int e = start; e < end; e++) {
            float lead = leaky(in.source()[rows.columns()[e] * tile + t] + target) - leaky(top + target);
            powers[e - start] = Exp.of(lead > AttentionInputs.LARGEST_LEAD ? AttentionInputs.LARGEST_LEAD : lead);
            total += powers[e - start] * in.weights()[e];
        }
        return 1 / total;
    }

    private float leaky(float x) {
        return x > 0 ? x : x * in.slope();
    }
}
