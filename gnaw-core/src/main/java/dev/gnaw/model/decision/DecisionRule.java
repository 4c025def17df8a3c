package dev.gnaw.model.decision;

import dev.gnaw.math.DenseMatrix;

/**
 * How logits become a class: by the largest or, with a positive class, by a threshold on that class's score.
 *
 * @param positive the class to catch, or -1
 * @param threshold the least {@link #score} that is flagged as positive
 */
public record DecisionRule(int positive, double threshold) {
    public static final DecisionRule ARGMAX = new DecisionRule(-1, 0);

    public boolean hasPositive() {
        return positive >= 0;
    }

    /** Returns the log-odds of the positive class. Unlike a probability, it does not round to 1 and make false ties. */
    public double score(DenseMatrix logits, int row) {
        double top = topExcept(logits, row, positive);
        double score = logits.get(row, positive) - top;
        if (logits.columns() == 2) {
            return score;
        }
        double others = 0;
        for (int c = 0; c < logits.columns(); c++) {
            others += c == positive ? 0 : StrictMath.exp(logits.get(row, c) - top);
        }
        return score - StrictMath.log(others);
    }

    public int label(DenseMatrix logits, int row) {
        if (!hasPositive()) {
            return logits.argMax(row);
        }
        return score(logits, row) >= threshold ? positive : largestExcept(logits, row, positive);
    }

    /** Returns the class that a node of this class is nearest to being given instead. */
    public int rival(DenseMatrix logits, int row, int label) {
        return hasPositive() && label != positive ? positive : largestExcept(logits, row, label);
    }

    /** Returns how far a node of this class is from its {@link #rival}, in logits. It is negative past that. */
    public double margin(DenseMatrix logits, int row, int label) {
        if (!hasPositive()) {
            return logits.get(row, label) - topExcept(logits, row, label);
        }
        return (label == positive ? 1 : -1) * (score(logits, row) - threshold);
    }

    /** Searches ask for this all the time, and a branch on the values would be mispredicted. */
    private static float topExcept(DenseMatrix logits, int row, int excluded) {
        float[] data = logits.data();
        int start = row * logits.stride();
        float top = Float.NEGATIVE_INFINITY;
        for (int c = 1; c < logits.columns(); c++) {
            top = Math.max(top, data[start + c - ((c - 1 - excluded) >>> 31)]);
        }
        return top;
    }

    private static int largestExcept(DenseMatrix logits, int row, int excluded) {
        float[] data = logits.data();
        int start = row * logits.stride();
        int best = excluded == 0 ? 1 : 0;
        float top = data[start + best];
        for (int c = best + 1; c < logits.columns(); c++) {
            if (data[start + c] > top && c != excluded) {
                top = data[start + c];
                best = c;
            }
        }
        return best;
    }
}
