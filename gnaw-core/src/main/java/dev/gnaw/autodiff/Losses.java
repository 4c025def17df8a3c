package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;

/** Losses, each a tensor of one number. */
public final class Losses {
    private Losses() {}

    /** The mean of {@code -ln softmax(logits[i])[labels[i]]} over the first rows, one for each label. */
    public static Tensor crossEntropy(Tensor logits, int[] labels) {
        DenseMatrix z = logits.value();
        DenseMatrix residuals = z.resized(labels.length);
        double loss = 0;
        for (int i = 0; i < labels.length; i++) {
            float total = Exponentials.softmaxInPlace(residuals, i);
            residuals.add(i, labels[i], -1);
            loss += z.get(i, z.argMax(i)) - z.get(i, labels[i]) + StrictMath.log(total);
        }
        return mean(loss, labels.length, logits, residuals);
    }

    /** The mean of {@code (predicted - wanted)^2} over a column. */
    public static Tensor squaredError(Tensor predicted, float[] wanted) {
        DenseMatrix slopes = new DenseMatrix(wanted.length, 1);
        double loss = 0;
        for (int i = 0; i < wanted.length; i++) {
            float error = predicted.value().get(i, 0) - wanted[i];
            slopes.set(i, 0, 2 * error);
            loss += error * error;
        }
        return mean(loss, wanted.length, predicted, slopes);
    }

    private static Tensor mean(double total, int count, Tensor input, DenseMatrix slopes) {
        return Tensor.of(DenseMatrix.of(1, 1, (float) (total / count)))
                .from(input, (g, sum) -> sum.add(g.get(0, 0) / count, slopes));
    }
}
