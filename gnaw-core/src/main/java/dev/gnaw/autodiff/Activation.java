package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;

/** The function between two layers, with PyTorch's default parameters. */
public enum Activation {
    RELU,
    ELU,
    LEAKY_RELU,
    TANH,
    SIGMOID,
    GELU,
    SILU,
    NONE;

    private static final double LEAK = 0.01;

    public Tensor apply(Tensor x) {
        return switch (this) {
            case NONE -> x;
            case RELU -> x.leakyRelu(0);
            default -> x.map(this::at, this::slope);
        };
    }

    public void applyInPlace(DenseMatrix x) {
        if (this == RELU) {
            x.gate(x, 0);
        } else if (this != NONE) {
            System.arraycopy(x.map(this::at).data(), 0, x.data(), 0, x.data().length);
        }
    }

    public double at(double x) {
        return switch (this) {
            case RELU -> Math.max(x, 0);
            case ELU -> x > 0 ? x : Exponentials.exp((float) x) - 1;
            case LEAKY_RELU -> x > 0 ? x : LEAK * x;
            case TANH -> 2 * sigmoid(2 * x) - 1;
            case SIGMOID -> sigmoid(x);
            case GELU -> x * normalShare(x);
            case SILU -> x * sigmoid(x);
            case NONE -> x;
        };
    }

    public double slope(double x) {
        return switch (this) {
            case RELU -> x > 0 ? 1 : 0;
            case ELU -> x > 0 ? 1 : Exponentials.exp((float) x);
            case LEAKY_RELU -> x > 0 ? 1 : LEAK;
            case TANH -> 4 * sigmoid(2 * x) * sigmoid(-2 * x);
            case SIGMOID -> sigmoid(x) * sigmoid(-x);
            case GELU -> normalShare(x) + x * normalDensity(x);
            case SILU -> sigmoid(x) * (1 + x * sigmoid(-x));
            case NONE -> 1;
        };
    }

    private static double sigmoid(double x) {
        return Exponentials.sigmoid((float) x);
    }

    private static double normalDensity(double x) {
        return Exponentials.exp((float) (-x * x / 2)) / Math.sqrt(2 * Math.PI);
    }

    /** The normal distribution function, to 1e-7: Abramowitz and Stegun, 26.2.17. */
    private static double normalShare(double x) {
        double t = 1 / (1 + 0.2316419 * Math.abs(x));
        double tail = normalDensity(x)
                * t
                * (0.319381530 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
        return x > 0 ? 1 - tail : tail;
    }
}
