package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;

/** Adam (Kingma and Ba, 2015) for one matrix, with weight decay added to the gradient as in PyTorch. */
public final class Adam {
    private static final float BETA1 = 0.9f;
    private static final float BETA2 = 0.999f;
    private static final float EPSILON = 1e-8f;

    private final float[] weights;
    private final float[] mean;
    private final float[] meanSquare;
    private final float rate;
    private final float decay;
    private double unseen1 = 1;
    private double unseen2 = 1;

    /** Each step writes to the weights. */
    public Adam(DenseMatrix weights, double rate, double decay) {
        this.weights = weights.data();
        this.mean = new float[this.weights.length];
        this.meanSquare = new float[this.weights.length];
        this.rate = (float) rate;
        this.decay = (float) decay;
    }

    public void step(DenseMatrix gradient) {
        unseen1 *= BETA1;
        unseen2 *= BETA2;
        float step = (float) (rate / (1 - unseen1));
        float correction = (float) (1 / Math.sqrt(1 - unseen2));
        float[] g = gradient.data();
        // Three plain loops, because the JIT vectorises each of them but not their union.
        for (int i = 0; i < weights.length; i++) {
            mean[i] = BETA1 * mean[i] + (1 - BETA1) * (g[i] + decay * weights[i]);
        }
        for (int i = 0; i < weights.length; i++) {
            float slope = g[i] + decay * weights[i];
            meanSquare[i] = BETA2 * meanSquare[i] + (1 - BETA2) * slope * slope;
        }
        for (int i = 0; i < weights.length; i++) {
            weights[i] -= step * mean[i] / ((float) Math.sqrt(meanSquare[i]) * correction + EPSILON);
        }
    }
}
