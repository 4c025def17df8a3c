package dev.gnaw.attack.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Goal;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PaymentsGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import dev.gnaw.model.Victims;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.decision.Threshold;
import dev.gnaw.model.incremental.IncrementalLogits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FewestFlipsTest {
    private static final int FRAUD = 1;

    @Test
    void findsNearlyEveryFraudThatTryingAllFlipsOverturns() {
        Graph graph = PaymentsGraph.demo().graph();
        Split split = Split.stratified(graph, 0.4, 0.2, 7);
        Model model = Victims.CATALOGUE.parse("sage:rare-class=1").train(graph, split, 7);
        DenseMatrix clean = model.predict(graph).logits();
        DecisionRule rule = Threshold.BEST_F1.rule(FRAUD, clean, graph, split);
        int[] frauds = Arrays.stream(split.test())
                .filter(node -> graph.label(node) == FRAUD)
                .toArray();
        int[] caught = Arrays.stream(frauds)
                .filter(node -> rule.label(clean, node) == FRAUD)
                .toArray();
        Knowledge held = Knowledge.of(graph, split)
                .revealing(graph.labels())
                .pursuing(new Goal(Aim.HIDE, frauds, rule))
                .holding(model);

        Map<Integer, Integer> found = FewestFlips.search(held, caught, 7).flips();

        IncrementalLogits exact = model.incremental(graph).orElseThrow();
        List<Integer> fallToOne = Arrays.stream(caught)
                .filter(node -> IntStream.range(0, graph.nodeCount())
                        .anyMatch(other -> other != node && escapes(exact, rule, node, other)))
                .boxed()
                .toList();
        assertThat(found.keySet().stream().filter(node -> found.get(node) == 1))
                .isSubsetOf(fallToOne)
                .hasSizeGreaterThan(fallToOne.size() * 19 / 20 - 1)
                .hasSizeGreaterThan(20);
    }

    private static boolean escapes(IncrementalLogits model, DecisionRule rule, int node, int other) {
        model.flip(node, other);
        model.update(0);
        boolean escapes = rule.label(model.logits(), node) != FRAUD;
        model.rollback();
        return escapes;
    }
}
