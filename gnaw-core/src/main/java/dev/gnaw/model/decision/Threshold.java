package dev.gnaw.model.decision;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.decision.RankedScores.Cut;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the score at which a node is flagged is chosen. Its text is what {@link #parse} reads. */
public record Threshold(Kind kind, double value) {
    public static final Threshold BEST_F1 = new Threshold(Kind.F1, 0);
    public static final Threshold HALF = new Threshold(Kind.PROBABILITY, 0.5);

    private static final Pattern FORM = Pattern.compile("(fpr=|top=)?(\\d*\\.?\\d+(?:e-\\d+)?)(%?)");

    /** What the value is. */
    public enum Kind {
        /** The least probability that is flagged. */
        PROBABILITY,
        /** None: the threshold is the one with the best F1. */
        F1,
        /** The highest false-positive rate to allow, in percent. */
        FPR,
        /** The length of the review queue. */
        TOP
    }

    /**
     * Reads a probability, {@code f1}, {@code fpr=1%} or {@code top=100}.
     *
     * @throws InputException for anything else
     */
    public static Threshold parse(String text) {
        String plain = text.toLowerCase(Locale.ROOT).replace(" ", "").replace(',', '.');
        if (plain.equals("f1")) {
            return BEST_F1;
        }
        Matcher form = FORM.matcher(plain);
        if (form.matches()) {
            double value = Double.parseDouble(form.group(2));
            boolean percent = !form.group(3).isEmpty();
            if (form.group(1) == null && value > 0 && value < (percent ? 100 : 1)) {
                return new Threshold(Kind.PROBABILITY, percent ? value / 100 : value);
            } else if (plain.startsWith("fpr") && percent && value < 100) {
                return new Threshold(Kind.FPR, value);
            } else if (plain.startsWith("top") && !percent && value >= 1 && value == Math.rint(value)) {
                return new Threshold(Kind.TOP, value);
            }
        }
        throw new InputException(
                "threshold '" + text + "' is none of: a probability between 0 and 1, f1, fpr=1% or top=100");
    }

    /** Returns the rule for a model with these clean logits, set on the validation nodes if they have a positive. */
    public DecisionRule rule(int positive, DenseMatrix logits, Graph graph, Split split) {
        int[] nodes = Arrays.stream(split.validation()).anyMatch(node -> graph.label(node) == positive)
                ? split.validation()
                : split.known();
        return new DecisionRule(positive, on(RankedScores.of(logits, nodes, graph.labelsOf(nodes), positive)));
    }

    /** Returns the least score to flag, trying every distinct score of the given nodes. */
    public double on(RankedScores ranked) {
        Stream<Cut> cuts = ranked.cuts().stream();
        double score = switch (kind) {
            case PROBABILITY -> StrictMath.log(value / (1 - value));
            case F1 ->
                cuts.max(Comparator.comparingDouble(
                                cut -> 2.0 * cut.truePositives() / (cut.flagged() + ranked.positives())))
                        .orElseThrow()
                        .score();
            case FPR -> lowest(cuts.filter(cut -> 100.0 * cut.falsePositives() <= value * ranked.negatives()));
            case TOP -> lowest(cuts.filter(cut -> cut.flagged() <= value));
        };
        // Where no cut will do, nothing of these nodes is flagged; margins still need a finite threshold.
        return Double.isFinite(score) ? score : Math.nextUp(ranked.cuts().get(1).score());
    }

    private static double lowest(Stream<Cut> cuts) {
        return cuts.mapToDouble(Cut::score).min().orElseThrow();
    }

    @Override
    public String toString() {
        String number = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        return switch (kind) {
            case PROBABILITY -> number;
            case F1 -> "f1";
            case FPR -> "fpr=" + number + "%";
            case TOP -> "top=" + number;
        };
    }
}
