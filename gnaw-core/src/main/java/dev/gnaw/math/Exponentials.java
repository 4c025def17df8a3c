package dev.gnaw.math;

import dev.gnaw.math.kernel.Exp;

/** Exponentials that give the same bits on every JVM. */
public final class Exponentials {
    private Exponentials() {}

    /** e^x to float precision, saturating beyond 87 either way. */
    public static float exp(float x) {
        return Exp.of(x);
    }

    public static float sigmoid(float x) {
        return 1 / (1 + exp(-x));
    }

    /** Turns one row of logits into probabilities, and returns the sum of their exponentials below the largest. */
    public static float softmaxInPlace(DenseMatrix logits, int row) {
        float top = logits.maxExcept(row, -1);
        for (int c = 0; c < logits.columns(); c++) {
            logits.add(row, c, -top);
        }
        logits.exponentiateRow(row, 0);
        float total = 0;
        for (int c = 0; c < logits.columns(); c++) {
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
