package dev.gnaw.study.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.study.run.Audits;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** The limit is 100 points throughout, so only a want of evidence can fail these gates. */
class GateTest {
    private static final Graph GRAPH = new SocialGraph(300, 800, 60, 4, false).generate(1);
    private static final Split SPLIT = Split.stratified(GRAPH, 0.2, 0.1, 1);
    private static final Dataset DATA = Dataset.of("small", GRAPH).withSplits(List.of(SPLIT));
    private static final Model SOUND = Gcn.defaults().train(GRAPH, SPLIT, 0);

    private static GateResult judged(Model model) {
        Study study = Study.of(List.of(Victim.fixed("mine", model)), List.of(Audits.plan("dice", "5%")), 1, 0);
        Summary summary = new Summary(List.of(Audits.run(DATA, study)), Optional.empty(), Optional.empty());
        return new Gate(OptionalDouble.of(100), Optional.empty(), 1)
                .judge(summary)
                .orElseThrow();
    }

    private static void assertFails(Model model, String... causes) {
        GateResult result = judged(model);
        assertThat(result.passed()).isFalse();
        assertThat(String.join(" ", result.reasons())).contains(causes);
    }

    private static Model rearranged(IntUnaryOperator nodes, IntUnaryOperator classes) {
        return graph -> {
            DenseMatrix logits = SOUND.predict(graph).logits();
            return new Prediction(
                    graph,
                    DenseMatrix.tabulate(
                            logits.rows(), 4, (node, c) -> logits.get(nodes.applyAsInt(node), classes.applyAsInt(c))));
        };
    }

    private static Model noisy(Model model, double noise) {
        SplittableRandom random = new SplittableRandom(1);
        return graph ->
                new Prediction(graph, model.predict(graph).logits().map(logit -> logit + noise * random.nextDouble()));
    }

    @Test
    void aSoundModelPassesEvenWithRoundingNoise() {
        assertThat(judged(noisy(SOUND, 1e-6)).passed()).isTrue();
    }

    @Test
    void classesInAnotherOrderFailEvenIfSomeAreRight() {
        assertFails(rearranged(node -> node, c -> (c + 1) % 4), "order of the classes", "'0', '1', '2', '3'");
        assertFails(rearranged(node -> node, c -> c < 2 ? 1 - c : c), "order of the classes");
    }

    @Test
    void nodesInAnotherOrderFail() {
        assertFails(rearranged(node -> GRAPH.nodeCount() - 1 - node, c -> c), "order of the nodes");
    }

    @Test
    void aModelWithDropoutLeftOnFails() {
        assertFails(noisy(SOUND, 0.3), "not repeatable", "evaluation mode");
    }

    @Test
    void aCachedGraphFailsEvenBehindRoundingNoise() {
        Model cached = graph -> new Prediction(graph, SOUND.predict(GRAPH).logits());
        assertFails(cached, "did not react", "cached copy");
        assertFails(noisy(cached, 1e-5), "did not react");
    }

    @Test
    void aConstantModelFails() {
        assertFails(graph -> new Prediction(graph, new DenseMatrix(graph.nodeCount(), 4)), "largest class");
    }
}
