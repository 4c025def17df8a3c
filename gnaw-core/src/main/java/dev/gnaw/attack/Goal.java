package dev.gnaw.attack;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.decision.DecisionRule;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What counts as harm.
 *
 * @param nodes the nodes whose classification matters
 * @param rule how the victim's logits become a class
 */
public record Goal(Aim aim, int[] nodes, DecisionRule rule) {
    public Goal {
        nodes = nodes.clone();
        InputException.require(
                !aim.needsPositiveClass() || rule.hasPositive(), "to hide or to frame needs a positive class");
    }

    /** Returns the goal of misclassifying as many of these nodes as possible. */
    public static Goal accuracy(int[] nodes) {
        return new Goal(Aim.ACCURACY, nodes, DecisionRule.ARGMAX);
    }

    /**
     * Returns the goal that has this aim on the test nodes of a labelled graph. Only hiding reads their labels: the
     * nodes to hide are the attacker's own.
     */
    public static Goal onTestNodes(Aim aim, Graph graph, Split split, DecisionRule rule) {
        return new Goal(
                aim,
                Arrays.stream(split.test())
                        .filter(node -> aim != Aim.HIDE || graph.label(node) == rule.positive())
                        .toArray(),
                rule);
    }

    @Override
    public int[] nodes() {
        return nodes.clone();
    }

    public int size() {
        return nodes.length;
    }

    /** Returns the same goal against a model that decides by another rule. */
    public Goal decidedBy(DecisionRule other) {
        return new Goal(aim, nodes, other);
    }

    /** Whether misjudging a node of this true class is harm. */
    public boolean concerns(int label) {
        return !aim.needsPositiveClass() || (label == rule.positive()) == (aim == Aim.HIDE);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Goal that
                && aim == that.aim
                && Arrays.equals(nodes, that.nodes)
                && rule.equals(that.rule);
    }

    @Override
    public int hashCode() {
        return Objects.hash(aim, Arrays.hashCode(nodes), rule);
    }
}
