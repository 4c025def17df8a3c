package dev.gnaw.attack.targeted;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** What a gradient attack raises at each target. */
enum TargetLoss {
    /** {@code -ln p_y}, as in FGA. */
    CROSS_ENTROPY,
    /** {@code max over c != y of p_c, less p_y}: P-FGA's Eq. 7. */
    PROBABILITY_MARGIN;

    /** The gradient with respect to one target's logits. */
    double[] gradient(double[] logits, int label) {
        double[] p = Exponentials.softmax(logits);
        int rival = Selection.argMaxExcept(logits, label);
        double[] gradients = new double[p.length];
        for (int c = 0; c < p.length; c++) {
            if (c != label) {
                gradients[c] = this == CROSS_ENTROPY ? p[c] : p[c] * ((c == rival ? 1 : 0) - p[rival] + p[label]);
                // The gradients sum to zero. Taking the label's from the others keeps it exact when p_y rounds to 1.
                gradients[label] -= gradients[c];
            }
        }
        return gradients;
    }

    /** One row for each target, divided by {@code scale} so that a confident model's gradient survives in floats. */
    record Seeds(DenseMatrix rows, double scale) {}

    Seeds seeds(List<Target> targets, IntFunction<double[]> logits) {
        List<double[]> rows = targets.stream()
                .map(target -> gradient(logits.apply(target.node()), target.label()))
                .toList();
        double scale =
                rows.stream().flatMapToDouble(Arrays::stream).map(Math::abs).reduce(Double.MIN_NORMAL, Math::max);
        return new Seeds(
                DenseMatrix.tabulate(rows.size(), rows.get(0).length, (i, c) -> rows.get(i)[c] / scale), scale);
    }
}
