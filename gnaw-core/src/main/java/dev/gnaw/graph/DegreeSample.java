package dev.gnaw.graph;

/**
 * The degrees of at least 2 in a graph, as the power-law test of Nettack (Zügner et al., 2018) summarises them. It is
 * in doubles because the statistic is a small difference of large terms.
 */
public record DegreeSample(int count, double logSum) {
    private static final int LEAST_DEGREE = 2;
    private static final double LOG_LEAST = StrictMath.log(LEAST_DEGREE);
    private static final double LOG_BELOW_LEAST = StrictMath.log(LEAST_DEGREE - 0.5);

    public static DegreeSample of(Adjacency edges) {
        DegreeSample sample = new DegreeSample(0, 0);
        for (int node = 0; node < edges.nodeCount(); node++) {
            sample = sample.replacing(0, edges.degree(node));
        }
        return sample;
    }

    /** After one node's degree has changed. */
    public DegreeSample replacing(int before, int after) {
        return new DegreeSample(
                count - (before < LEAST_DEGREE ? 0 : 1) + (after < LEAST_DEGREE ? 0 : 1),
                logSum - log(before) + log(after));
    }

    /** The estimated exponent of the power law. */
    public double alpha() {
        return 1 + count / (logSum - count * LOG_BELOW_LEAST);
    }

    /** The likelihood-ratio statistic against both samples following one power law. It is 0 for equal samples. */
    public double statistic(DegreeSample other) {
        DegreeSample both = new DegreeSample(count + other.count, logSum + other.logSum);
        return 2 * (logLikelihood() + other.logLikelihood() - both.logLikelihood());
    }

    private double logLikelihood() {
        return count == 0 ? 0 : count * (StrictMath.log(alpha()) + alpha() * LOG_LEAST) - (alpha() + 1) * logSum;
    }

    private static double log(int degree) {
        return degree < LEAST_DEGREE ? 0 : StrictMath.log(degree);
    }
}
