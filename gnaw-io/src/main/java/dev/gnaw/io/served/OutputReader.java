package dev.gnaw.io.served;

import dev.gnaw.InputException;
import dev.gnaw.io.model.OutputKind;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.decision.DecisionRule;
import java.util.Optional;

/**
 * Checks a model's outputs and makes logits of them. Their kind is settled once, on the clean graph, so that no attack
 * can change what they mean.
 *
 * @param columns of the output: one for each class, or one in all
 */
record OutputReader(ServedModel.Terms terms, OutputKind kind, int columns) {
    /** Stands for minus infinity, the logarithm of a probability that was rounded to 0: so far below a row's largest. */
    private static final double DEPTH = 100;

    /** Rounding moves no score as far as this. */
    private static final double NEAR = 1e-4;

    /** A sum of probabilities may stray past 0 or 1 by rounding. */
    private static final double SLACK = 1e-2;

    /** Takes the kind from this output, unless the user has stated it. */
    static OutputReader of(ServedModel.Terms terms, NumberArray output, Query query) {
        int classes = query.clean().classCount();
        InputException.require(
                output.is(query.rows(), classes) || (classes == 2 && output.is(query.rows(), 1)),
                "the output of %s has the shape %s, but must be (%d, %d): a row for each node, and a column for each"
                        + " class in y%s%s",
                terms.name(),
                output.describeShape(),
                query.rows(),
                classes,
                classes == 2 ? ", or one value for each node" : "",
                advice(output, query));
        InputException.require(
                output.isFloating(),
                "%s returns whole numbers, as predicted classes are; return its logits or probabilities",
                terms.name());
        OutputKind kind = terms.kind()
                .orElseGet(() -> OutputKind.candidates(output.matrix()).get(0));
        return new OutputReader(terms, kind, output.columns());
    }

    private static String advice(NumberArray output, Query query) {
        if (!output.is(query.rows(), output.columns())) {
            return "";
        }
        return output.columns() > query.clean().classCount()
                ? ". If y lacks some of the model's classes, list them all in class_names"
                : ". If a label means 'not known', give it as --unlabelled";
    }

    /** What it takes the output for, in words. */
    String describe() {
        return columns == 1 ? kind.label() + " of the second class" : kind.label();
    }

    DenseMatrix logits(NumberArray output, Query query) {
        if (!output.is(query.rows(), columns)) {
            throw new InputException("the output of " + terms.name() + " has the shape " + output.describeShape()
                    + " for a graph of " + query.rows() + " nodes");
        }
        Optional<DenseMatrix> asGiven =
                columns > 1 && kind.isLinear(columns) ? output.finiteMatrix() : Optional.empty();
        DenseMatrix logits = asGiven.orElseGet(
                () -> kind.logits(output.rows(), columns, (node, c) -> checked(output, node, c, query)));
        if (kind == OutputKind.PROBABILITIES) {
            terms.cutoff().ifPresent(cutoff -> settleTies(logits, output, cutoff));
        }
        if (columns == 1 && terms.cutoff().isEmpty()) {
            // A logit of 0 names the second class, where the largest of [0, 0] would be the first.
            for (int node = 0; node < logits.rows(); node++) {
                logits.set(node, 1, logits.get(node, 1) == 0 ? Float.MIN_NORMAL : logits.get(node, 1));
            }
        }
        return logits;
    }

    private double checked(NumberArray output, int node, int column, Query query) {
        double value = output.get(node, column);
        if (kind == OutputKind.PROBABILITIES ? value > -SLACK && value < 1 + SLACK : Float.isFinite((float) value)) {
            return value;
        }
        if (value == Double.NEGATIVE_INFINITY && kind != OutputKind.PROBABILITIES) {
            double top = columns == 1 ? 0 : value;
            for (int c = 0; c < columns; c++) {
                top = Math.max(top, output.get(node, c));
            }
            if (Double.isFinite(top)) {
                return top - DEPTH;
            }
        }
        throw new InputException(terms.name() + " returned " + value + " for node "
                + query.nodes().map(kept -> kept[node]).orElse(node)
                + (query.isClean() ? " of the clean graph" : " of an edited graph")
                + (Float.isFinite((float) value)
                        ? ", but its output was taken for probabilities; say what it is with --output"
                        : query.isClean()
                                ? ""
                                : "; it may divide by the degree of a node that has lost all its edges"));
    }

    /**
     * A forest's probabilities often equal the threshold, and their rounded logarithms may fall on either side of it.
     * This moves them to the side that comparing the probabilities themselves gives, in the output's own precision.
     */
    private void settleTies(DenseMatrix logits, NumberArray output, ServedModel.Cutoff cutoff) {
        int positive = cutoff.positive();
        double least = output.type() == NumberArray.Type.FLOAT32 ? (float) cutoff.probability() : cutoff.probability();
        DecisionRule rule =
                new DecisionRule(positive, StrictMath.log(cutoff.probability() / (1 - cutoff.probability())));
        for (int node = 0; node < logits.rows(); node++) {
            double p = columns > 1
                    ? output.get(node, positive)
                    : positive == 1 ? output.get(node, 0) : 1 - output.get(node, 0);
            if (Math.abs(p - least) < NEAR) {
                boolean flagged = p >= least;
                for (float step = 0x1p-26f; (rule.label(logits, node) == positive) != flagged; step *= 2) {
                    logits.add(node, positive, flagged ? step : -step);
                }
            }
        }
    }

    /** Turns a gradient in the logits into one in the output, which is needed unless the two are the same. */
    DenseMatrix outputGradient(DenseMatrix logitGradient, Optional<NumberArray> output) {
        return DenseMatrix.tabulate(
                logitGradient.rows(),
                columns,
                (node, c) -> logitGradient.get(node, columns == 1 ? 1 : c)
                        * (output.isEmpty()
                                ? 1
                                : kind.derivative(columns, output.get().get(node, c))));
    }
}
