package dev.gnaw.math;

/** The mean of some values, and the sum of their squared deviations from it. */
public record Moments(int count, double mean, double squares) {
    /** The mean of no values is NaN. */
    public static Moments of(double... values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        double mean = sum / values.length;
        double squares = 0;
        for (double value : values) {
            squares += (value - mean) * (value - mean);
        }
        return new Moments(values.length, mean, squares);
    }

    /** The standard deviation of the values themselves. */
    public double deviation() {
        return Math.sqrt(squares / count);
    }

    /** The standard error of the mean, taking the values as a sample. */
    public double standardError() {
        return Math.sqrt(squares / (count - 1) / count);
    }
}
