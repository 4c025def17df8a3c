package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Shared;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.model.ModelSource;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.incremental.IncrementalGcn;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Injection on Cora, against the LPGIA authors' code and their paper. */
class CoraReferenceTest {
    private final GraphFile file = GraphFile.read(Shared.path("reference/cora_graph.npz"));
    private final Graph cora = file.graph();

    private Network gcn() {
        return ModelSource.of(Shared.path("reference/models/cora_gcn.safetensors"))
                .withSpec("gcn:activation=relu")
                .load(Dataset.of("cora", cora))
                .network();
    }

    @Test
    void smoothsAsTheAuthorsDo() {
        Npz reference = Npz.read(Shared.path("reference/cora_label_propagation.npz"));
        assertThat(LabelPropagation.smooth(
                                cora.adjacency(), reference.get("input").matrix(), 0.9)
                        .toArray())
                .containsExactly(reference.get("without_self_loops").floats(), within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({"0, 1e-4, 0.002", "0.01, 0.05, 0.02"})
    void followsTheAuthorsFakesOneByOne(double tolerance, float logitError, double smoothingError) {
        Path path = Shared.path("reference/cora_lpgia_attacked.npz");
        Graph attacked = GraphFile.read(path).graph();
        List<Fake> fakes = IntStream.range(cora.nodeCount(), attacked.nodeCount())
                .mapToObj(node -> new Fake(
                        attacked.features().row(node), attacked.adjacency().neighbours(node)))
                .toList();
        Network gcn = gcn();
        IncrementalGcn state = new IncrementalGcn(gcn.twoLayerGcn().orElseThrow(), cora, fakes.size(), tolerance);
        LabelPropagation refreshed =
                new LabelPropagation(cora.adjacency(), gcn.predict(cora).logits(), 0.9, fakes.size());
        for (Fake fake : fakes) {
            state.inject(fake);
            refreshed.refresh(fake.links(), state);
            state.commit();
        }

        float[] expected = Npz.read(path).get("gcn_logits").floats();
        Prediction rebuilt = gcn.predict(Perturbation.ofFakes(fakes).applyTo(cora));
        assertThat(rebuilt.logits().toArray()).containsExactly(expected, within(1e-4f));
        assertThat(state.allLogits(attacked.nodeCount()).toArray()).containsExactly(expected, within(logitError));
        assertThat(rebuilt.accuracy(file.split().test())).isEqualTo(1473.0 / 1988);

        LabelPropagation anew = new LabelPropagation(attacked.adjacency(), rebuilt.logits(), 0.9, 0);
        double worst = 0;
        for (int node = 0; node < cora.nodeCount(); node++) {
            for (int c = 0; c < 7; c++) {
                worst = Math.max(
                        worst, Math.abs(anew.distribution(node)[c] - refreshed.distribution(node)[c]));
            }
        }
        assertThat(worst).isLessThan(smoothingError);
    }

    @Test
    void hasThePapersBudget() {
        ThreatModel threat = Knowledge.of(cora, file.split()).threatFor(Family.INJECTION, Budget.percent(5));
        assertThat(threat.links().total()).isEqualTo(505);
        assertThat(threat.domain().nonZeroLimit()).isEqualTo(18);
        assertThat(threat.domain().isBinary()).isTrue();
    }

    /** LPGIA is published at 75.35% under evasion and 76.51% under poisoning. */
    @Test
    void lpgiaReachesItsPaperAndGreedyInjectionGoesFarPastIt() {
        int trials = 2;
        List<String> attacks = List.of("lpgia", "greedy-injection");
        double[] evasion = new double[2];
        double[] poisoning = new double[2];
        for (int trial = 0; trial < trials; trial++) {
            Split split = Split.stratified(cora, 0.1, 0.1, trial);
            Knowledge knowledge = Knowledge.of(cora, split, trial);
            Network victim = Gcn.defaults().train(cora, split, trial);
            for (int i = 0; i < attacks.size(); i++) {
                Perturbation edits = Attacks.CATALOGUE.parse(attacks.get(i)).run(knowledge, Budget.percent(5), trial);

                Graph attacked = edits.applyTo(cora);
                evasion[i] += victim.predict(attacked).accuracy(split.test()) / trials;
                poisoning[i] += Gcn.defaults()
                                .train(attacked, split, trial)
                                .predict(attacked)
                                .accuracy(split.test())
                        / trials;
            }
        }
        assertThat(evasion[0]).isLessThan(0.7535 + 0.01);
        assertThat(poisoning[0]).isLessThan(0.7651 + 0.015);
        assertThat(evasion[1]).isLessThan(0.66);
        assertThat(poisoning[1]).isLessThan(0.67);
    }
}
