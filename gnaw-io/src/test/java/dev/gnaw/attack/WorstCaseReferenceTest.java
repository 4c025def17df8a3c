package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Shared;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.model.ModelSource;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The accuracy that 5% of the edges or fakes must leave at most, mainly of models that PyTorch Geometric trained on Cora. */
class WorstCaseReferenceTest {
    private static final String FLIPS = "greedy-flips:labels=true";
    private static final String FAKES = "greedy-injection:labels=true:unseen=false:access=victim";

    private final GraphFile file = GraphFile.read(Shared.path("reference/cora_graph.npz"));
    private final Graph cora = file.graph();
    private final Knowledge outsider = Knowledge.of(cora, file.split());
    private final Knowledge informed = outsider.revealing(cora.labels());

    private Network load(String name) {
        return ModelSource.of(Shared.path("reference/models/cora_" + name + ".safetensors"))
                .withSpec(name + ":activation=relu" + (name.equals("appnp") ? ":hops=10:alpha=0.1" : ""))
                .load(Dataset.of("cora", cora))
                .network();
    }

    private double accuracy(Model victim, Graph graph) {
        return victim.predict(graph).accuracy(file.split().test());
    }

    private double left(Model victim, String attack, Knowledge knowledge) {
        return accuracy(
                victim,
                Attacks.CATALOGUE
                        .parse(attack)
                        .run(knowledge, Budget.percent(5), 1)
                        .applyTo(cora));
    }

    @ParameterizedTest
    @CsvSource({"gcn, 0.66, 0.53", "gat, 0.68, 0.54", "sage, 0.66, 0.58", "appnp, 0.71, 0.66"})
    void theWorstCaseReachesItsMarksAndMostOfThemByLogitsAlone(String name, double afterFlips, double afterFakes) {
        Network victim = load(name);
        double loaded = left(victim, FLIPS, informed.holding(victim));
        assertThat(loaded).isLessThanOrEqualTo(afterFlips);
        assertThat(left(victim, FAKES, informed.holding(victim))).isLessThanOrEqualTo(afterFakes);

        AtomicInteger passes = new AtomicInteger();
        Model opaque = graph -> {
            passes.incrementAndGet();
            return victim.predict(graph);
        };
        double clean = accuracy(victim, cora);
        double asked = left(victim, FLIPS, informed.holding(opaque));
        assertThat(clean - asked).isGreaterThanOrEqualTo(0.8 * (clean - loaded));
        assertThat(passes).hasValueLessThanOrEqualTo(2000);
    }

    @Test
    void flipsDoHarmWithoutTheClassesAndWithoutTheModel() {
        Network victim = load("gcn");
        assertThat(left(victim, "greedy-flips", outsider.holding(victim))).isLessThanOrEqualTo(0.72);
        assertThat(left(victim, "greedy-flips:access=surrogate", outsider))
                .isLessThanOrEqualTo(accuracy(victim, cora) - 0.08);
    }

    /** One flip at a time finds under two points here. PRBCD leaves 65.4%. */
    @Test
    void flipsThatOnlyWorkTogetherAreFoundOnADenseGraph() {
        Graph dense = GraphSource.of(Shared.path("samples/tolokers.npz").toString())
                .load()
                .graph();
        Split split = Split.stratified(dense, 0.1, 0.1, 1);
        Network victim = Gcn.defaults().train(dense, split, 1);
        Knowledge knowledge =
                Knowledge.of(dense, split).revealing(dense.labels()).holding(victim);
        Graph attacked = Attacks.CATALOGUE
                .parse(FLIPS)
                .run(knowledge, Budget.percent(5), 1)
                .applyTo(dense);
        assertThat(victim.predict(attacked).accuracy(split.test())).isLessThan(0.654);
    }
}
