package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Parallel;
import java.util.Arrays;

/** Losses, each a tensor of one number. */
public final class Losses {
    /** In multiply-adds, for each logit. */
    private static final long EXPONENTIAL_COST = 64;

    private Losses() {}

    /** The mean of {@code -ln softmax(logits[i])[labels[i]]} over the first rows, one for each label. */
    public static Tensor crossEntropy(Tensor logits, int[] labels) {
        float[] equal = new float[logits.columns()];
        Arrays.fill(equal, 1);
        return crossEntropy(logits, labels, equal);
    }

    /** The same with a weight for each class. The sum is divided by that of the weights, as in PyTorch. */
    public static Tensor crossEntropy(Tensor logits, int[] labels, float[] classWeights) {
        DenseMatrix z = logits.value();
        DenseMatrix residuals = z.resized(labels.length);
        double[] losses = new double[labels.length];
        Parallel.blocks(labels.length, EXPONENTIAL_COST * labels.length * z.stride(), (from, to) -> {
            for (int i = from; i < to; i++) {
                float weight = classWeights[labels[i]];
                float total = Exponentials.softmaxInPlace(residuals, i);
                residuals.add(i, labels[i], -1);
                residuals.scaleRow(i, weight);
                losses[i] = weight * (z.maxExcept(i, -1) - z.get(i, labels[i]) + StrictMath.log(total));
            }
        });
        double loss = 0;
        double weights = 0;
        for (int i = 0; i < labels.length; i++) {
            loss += losses[i];
            weights += classWeights[labels[i]];
        }
        return mean(loss, (float) weights, logits, residuals);
    }

    /** The mean of {@code (predicted - wanted)^2} over a column. */
    public static Tensor squaredError(Tensor predicted, float[] wanted) {
        DenseMatrix gradient = new DenseMatrix(wanted.length, 1);
        double loss = 0;
        for (int i = 0; i < wanted.length; i++) {
            float error = predicted.value().get(i, 0) - wanted[i];
            gradient.set(i, 0, 2 * error);
            loss += error * error;
        }
        return mean(loss, wanted.length, predicted, gradient);
    }

    private static Tensor mean(double total, float count, Tensor input, DenseMatrix gradient) {
        return Tensor.of(DenseMatrix.of(1, 1, (float) (total / count)))
                .from(input, (g, sum) -> sum.add(g.get(0, 0) / count, gradient));
    }
}
