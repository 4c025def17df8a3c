package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;

/** Adam (Kingma and Ba, 2015) for one matrix, with weight decay added to the gradient as in PyTorch. */
public final class Adam {

    private static final float EPSILON = 1e-8f;

    private final float[] weights;
    private final float[] mean;
    private final float[] meanSquare;
    private final float beta1;
    private final float beta2;
    private final float rate;
    private final float decay;
    private double unseen1 = 1;
    private double unseen2 = 1;

    /** Each step writes to the weights. */
    public Adam(DenseMatrix weights, double rate, double decay) {
        this(weights, rate, decay, 0.9f, 0.999f);
    }

    /** RMSprop, which is Adam with no momentum. */
    public static Adam rmsProp(DenseMatrix weights, double rate) {
        return new Adam(weights, rate, 0, 0, 0.99f);
    }

    private Adam(DenseMatrix weights, double rate, double decay, float beta1, float beta2) {
        this.beta1 = beta1;
        this.beta2 = beta2;
        this.weights = weights.data();
        this.mean = new float[this.weights.length];
        this.meanSquare = new float[this.weights.length];
        this.rate = (float) rate;
        this.decay = (float) decay;
    }

    public void step(DenseMatrix gradient) {
        unseen1 *= beta1;
        unseen2 *= beta2;
        float step = (float) (rate / (1 - unseen1));
        float correction = (float) (1 / Math.sqrt(1 - unseen2));
        float[] g = gradient.data();
        // Three plain loops, because the JIT vectorises each of them but not their union.
        for (int i = 0; i < weights.length; i++) {
            mean[i] = beta1 * mean[i] + (1 - beta1) * (g[i] + decay * weights[i]);
        }
        for (int i = 0; i < weights.length; i++) {
            float slope = g[i] + decay * weights[i];
            meanSquare[i] = beta2 * meanSquare[i] + (1 - beta2) * slope * slope;
        }
        for (int i = 0; i < weights.length; i++) {
            weights[i] -= step * mean[i] / ((float) Math.sqrt(meanSquare[i]) * correction + EPSILON);
        }
    }
}
