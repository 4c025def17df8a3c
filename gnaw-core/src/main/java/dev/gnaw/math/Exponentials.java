package dev.gnaw.math;

/** Exponentials that give the same bits on every JVM. */
public final class Exponentials {
    static final float LIMIT = 87;
    static final float LOG2_E = 1.442695f;
    static final float LN2_HIGH = 0x1.63p-1f;
    static final float LN2_LOW = -2.1219444e-4f;

    /** Adding this to a small float rounds it to a whole number, which then sits in the low bits. */
    static final float ROUNDER = 0x1.8p23f;

    private Exponentials() {}

    /** e^x to float precision, saturating beyond 87 either way: 2^k e^r, with a Taylor series for the small r. */
    public static float exp(float x) {
        float bounded = x < -LIMIT ? -LIMIT : x > LIMIT ? LIMIT : x;
        float shifted = bounded * LOG2_E + ROUNDER;
        float k = shifted - ROUNDER;
        float r = bounded - k * LN2_HIGH - k * LN2_LOW;
        float square = r * r;
        float series =
                1 + r + square * (1f / 2 + r * (1f / 6) + square * (1f / 24 + r * (1f / 120) + square * (1f / 720)));
        return series * Float.intBitsToFloat((Float.floatToRawIntBits(shifted) + 127) << 23);
    }

    public static float sigmoid(float x) {
        return 1 / (1 + exp(-x));
    }

    /** Turns one row of logits into probabilities, and returns the sum of their exponentials below the largest. */
    public static float softmaxInPlace(DenseMatrix logits, int row) {
        float top = logits.get(row, logits.argMax(row));
        float total = 0;
        for (int c = 0; c < logits.columns(); c++) {
            logits.set(row, c, exp(logits.get(row, c) - top));
            total += logits.get(row, c);
        }
        for (int c = 0; c < logits.columns(); c++) {
            logits.set(row, c, logits.get(row, c) / total);
        }
        return total;
    }

    /** The softmax in double precision, which keeps the tiny probabilities of a confident prediction. */
    public static double[] softmax(double[] logits) {
        double top = logits[Selection.argMax(logits)];
        double[] probabilities = new double[logits.length];
        double sum = 0;
        for (int c = 0; c < logits.length; c++) {
            probabilities[c] = StrictMath.exp(logits[c] - top);
            sum += probabilities[c];
        }
        for (int c = 0; c < logits.length; c++) {
            probabilities[c] /= sum;
        }
        return probabilities;
    }
}
