package dev.gnaw.model.certified;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Training;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Bounded votes, a design of our own. With z the logits of a {@link Student}, {@code logits(v) = trust z(v) + sum over
 * neighbours u of softmax(sharpness z(u))}.
 *
 * <p>Nothing is divided by a degree. So an edit at v moves the margin between any two classes by at most 1, whatever
 * the other end's features are, and moves no third node. It costs a student and one sparse product.
 */
public record Votes(
        @Setting("weight of a node's own logits against one vote; more proves more, and uses the edges less")
        double trust,

        @Setting("factor on a neighbour's logits before they become its vote")
        double sharpness,

        Student student)
        implements Distilled {
    /** The most by which one operation on floats errs, as a share of its result, twice over. */
    private static final double ROUNDING = 0x1p-23;

    /** An upper bound on the cost that is proved, so that the sums which it covers have a bounded length. */
    private static final int MOST_EDITS = 1000;

    public Votes {
        Settings.requireBetween("trust", trust, 1e-3, 1e6);
        Settings.requireBetween("sharpness", sharpness, 1e-3, 1e3);
    }

    public static Votes defaults() {
        return new Votes(0.5, 4, Student.defaults());
    }

    @Override
    public Training training() {
        return student.training();
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return student.parameters(features, classes);
    }

    @Override
    public Network distil(Model teacher, Graph graph, Split split, long seed) {
        return new Network(this, student.distil(teacher, graph, split, seed).weights());
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Tensor own = student.mlp().logits(pass, view.within(1));
        return Edges.propagate(view.entries(), view.links(), votes(own), view.within(0))
                .plusHead(trust, own);
    }

    private Tensor votes(Tensor own) {
        DenseMatrix votes = own.value().copy();
        votes.scale((float) sharpness);
        for (int row = 0; row < votes.rows(); row++) {
            Exponentials.softmaxInPlace(votes, row);
        }
        return Tensor.of(votes).from(own, (g, sum) -> {
            for (int row = 0; row < votes.rows(); row++) {
                float mean = g.dot(row, votes, row);
                for (int c = 0; c < votes.columns(); c++) {
                    sum.add(row, c, (float) sharpness * votes.get(row, c) * (g.get(row, c) - mean));
                }
            }
        });
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        RowTable own = graph.store(student.rows(network, graph).orElseThrow());
        RowTable votes = graph.constant(votes(Tensor.of(own.values())).value());
        return Optional.of(graph.sum(votes).rows().plus(trust, own.rows()));
    }

    @Override
    public Optional<Certificate> certificate(Prediction clean) {
        return Certificate.of(clean, student.shape(), true, node -> cost(clean, node));
    }

    /** A node withstands k edits if its margin exceeds k and the rounding of two passes. Ties go to the attacker. */
    private static int cost(Prediction clean, int node) {
        double margin = margin(clean, node);
        double terms = clean.graph().degree(node) + Math.min(margin, MOST_EDITS) + 2;
        double largest =
                Arrays.stream(clean.logits().values(node)).map(Math::abs).max().orElseThrow();
        // Two logits in each of two passes. Each is a sum of so many votes, and of the node's own term.
        double error = 2 * ROUNDING * (terms * terms + 4 * largest);
        return (int) Math.max(0, Math.ceil(Math.min(margin - error, MOST_EDITS)));
    }

    /** Under a threshold, a node that is not flagged must also stay ahead of the other classes that are not. */
    private static double margin(Prediction clean, int node) {
        int label = clean.label(node);
        DecisionRule rule = clean.rule();
        double margin = rule.margin(clean.logits(), node, label);
        double[] logits = clean.logits().values(node);
        for (int c = 0; rule.hasPositive() && label != rule.positive() && c < logits.length; c++) {
            if (c != label && c != rule.positive()) {
                margin = Math.min(margin, logits[label] - logits[c]);
            }
        }
        return margin;
    }
}
