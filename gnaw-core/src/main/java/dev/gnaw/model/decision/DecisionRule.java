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
        double top = logits.maxExcept(row, positive);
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
        return score(logits, row) >= threshold ? positive : logits.argMaxExcept(row, positive);
    }

    /** Returns the class that a node of this class is nearest to being given instead. */
    public int rival(DenseMatrix logits, int row, int label) {
        return hasPositive() && label != positive ? positive : logits.argMaxExcept(row, label);
    }

    /** Returns how far a node of this class is from its {@link #rival}, in logits. It is negative past that. */
    public double margin(DenseMatrix logits, int row, int label) {
        if (!hasPositive()) {
            return logits.get(row, label) - logits.maxExcept(row, label);
        }
        return (label == positive ? 1 : -1) * (score(logits, row) - threshold);
    }
}
