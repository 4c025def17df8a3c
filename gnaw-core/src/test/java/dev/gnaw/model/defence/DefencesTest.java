package dev.gnaw.model.defence;

import static dev.gnaw.model.Literal.assertClose;
import static dev.gnaw.model.Literal.cosines;
import static dev.gnaw.model.Literal.map;
import static dev.gnaw.model.Literal.normalised;
import static dev.gnaw.model.Literal.plus;
import static dev.gnaw.model.Literal.sum;
import static dev.gnaw.model.Literal.tabulate;
import static dev.gnaw.model.Literal.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Diffusion;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Terrain;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import dev.gnaw.model.Victims;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each defence against a dense version of its published formulas. */
class DefencesTest {
    private static final int NODES = Terrain.NODES;

    private static double[][] layer(Network network, int layer, double[][] weights, double[][] input) {
        return times(weights, times(input, Literal.of(network.weight(Gcn.weightName(layer)))));
    }

    private static double[][] convolve(Network network, int layer, double[][] weights, double[][] input) {
        return plus(layer(network, layer, weights, input), 1, Literal.of(network.weight(Gcn.biasName(layer))));
    }

    private static double[][] relu(double[][] x) {
        return map(x, value -> Math.max(0, value));
    }

    /** Signed, and with isolated nodes: no two cosines tie. */
    private static Graph tieless() {
        return Terrain.SIGNED
                .generate(1)
                .withAdjacency(Terrain.ISOLATED_NODES.generate(1).adjacency());
    }

    @ParameterizedTest
    @EnumSource(names = {"CONTINUOUS", "SIGNED", "ISOLATED_NODES"})
    void gnnGuardIsItsAuthorsReleasedForm(Terrain terrain) {
        Graph graph = terrain.generate(1);
        Network network = Literal.randomNetwork("gnnguard:hidden=4", graph, 2);
        double[][] x = Literal.of(graph.features());
        double[][] first = guarded(Literal.of(graph.adjacency()), x);
        double[][] hidden = relu(convolve(network, 1, normalised(first), x));
        assertClose(
                network.predict(graph).logits(),
                convolve(network, 2, normalised(guarded(first, hidden)), hidden),
                1e-4);
    }

    private static double[][] guarded(double[][] edges, double[][] input) {
        double[][] cosines = cosines(input);
        double[][] s =
                tabulate(NODES, NODES, (u, v) -> u != v && edges[u][v] > 0 && cosines[u][v] >= 0.1 ? cosines[u][v] : 0);
        return tabulate(NODES, NODES, (u, v) -> {
            if (u == v) {
                return Math.exp(1.0 / (Arrays.stream(s[u]).filter(w -> w > 0).count() + 1));
            }
            return s[u][v] == 0 ? 0 : Math.exp(s[u][v] / sum(s[u]));
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"CONTINUOUS", "SIGNED", "ISOLATED_NODES"})
    void gnnGuardHasTheFormOfTheLpgiaTables(Terrain terrain) {
        Graph graph = terrain.generate(1);
        Network network = Literal.randomNetwork("gnnguard:variant=lpgia:hidden=4", graph, 2);
        double[][] x = Literal.of(graph.features());
        double[][] edges = Literal.of(graph.adjacency());
        double[][] shares = sendersShares(edges, x);
        double[][] first = tabulate(NODES, NODES, (u, v) -> {
            double d = graph.degree(v);
            return u == v ? Math.exp(1 / (d + 1)) : edges[u][v] * Math.exp(shares[u][v] * d / (d + 1));
        });
        double[][] hidden = relu(convolve(network, 1, normalised(first), x));
        double[][] looped = Literal.withLoops(edges);
        double[][] later = sendersShares(looped, hidden);
        double gate = network.weight("gate").get(0, 0);
        double[][] second = tabulate(
                NODES, NODES, (u, v) -> gate * first[u][v] + (1 - gate) * looped[u][v] * Math.exp(later[u][v]));
        assertClose(network.predict(graph).logits(), convolve(network, 2, normalised(second), hidden), 1e-4);
    }

    private static double[][] sendersShares(double[][] edges, double[][] input) {
        double[][] cosines = cosines(input);
        double[][] s = tabulate(NODES, NODES, (u, v) -> edges[u][v] * (cosines[u][v] < 0.1 ? 1e-5 : cosines[u][v]));
        return tabulate(NODES, NODES, (u, v) -> s[u][v] == 0 ? 0 : s[u][v] / sum(s[v]));
    }

    @ParameterizedTest
    @CsvSource({"gnnguard, true", "jaccard, true", "gnnguard:variant=lpgia, false"})
    void aFilterIgnoresAnEdgeBetweenDissimilarNodes(String victim, boolean ignores) {
        Graph graph = Terrain.BINARY.generate(1);
        Network network = Literal.randomNetwork(victim, graph, 2);
        int stranger = IntStream.range(1, NODES)
                .filter(v ->
                        graph.features().dot(0, v) == 0 && !graph.adjacency().hasEdge(0, v))
                .findFirst()
                .orElseThrow();
        Graph attacked = Perturbation.ofFlips(List.of(new Flip(0, stranger))).applyTo(graph);
        double change = Literal.largestDifference(
                Literal.of(network.predict(attacked).logits()),
                Literal.of(network.predict(graph).logits()));
        assertThat(change < 1e-5).isEqualTo(ignores);
    }

    @ParameterizedTest
    @EnumSource(names = {"BINARY", "CONTINUOUS"})
    void jaccardIsAGcnOnThePrunedGraph(Terrain terrain) {
        Graph graph = terrain.generate(1);
        Network network = Literal.randomNetwork("jaccard:threshold=0.21", graph, 2);
        double[][] x = Literal.of(graph.features());
        double[][] both = times(x, Literal.transpose(x));
        double[][] similarity = terrain == Terrain.BINARY
                ? tabulate(NODES, NODES, (u, v) -> both[u][v] / (sum(x[u]) + sum(x[v]) - both[u][v]))
                : cosines(x);
        Adjacency kept = graph.adjacency().filter((u, v) -> similarity[u][v] >= 0.21);
        double[][] s = normalised(Literal.withLoops(Literal.of(kept)));
        assertThat(kept.edgeCount()).isStrictlyBetween(0, graph.edgeCount());
        assertClose(network.predict(graph).logits(), convolve(network, 2, s, relu(convolve(network, 1, s, x))), 1e-4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gnnguard", "jaccard", "simpgcn"})
    void comparingFeaturesNeedsSome(String victim) {
        assertThatThrownBy(() -> Victims.CATALOGUE.parse(victim).check(Terrain.NO_FEATURES.generate(1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("the graph has none");
    }

    /** How many other nodes are more similar to u than v is. */
    private static long rank(double[][] cosines, int u, int v) {
        return IntStream.range(0, cosines.length)
                .filter(k -> k != u && cosines[u][k] > cosines[u][v])
                .count();
    }

    private static double[][] nearest(double[][] x, int count) {
        double[][] cosines = cosines(x);
        return normalised(tabulate(
                x.length, x.length, (u, v) -> u != v && rank(cosines, u, v) < count ? cosines[u][v] : 0));
    }

    @Test
    void featureNeighboursAreThoseOfBruteForce() {
        Graph graph = tieless();
        double[][] x = Literal.of(graph.features());
        double[][] cosines = cosines(x);
        FeatureNeighbours found = FeatureNeighbours.of(graph, NODES, 7);
        assertClose(found.nearest(), nearest(x, 7), 1e-5);
        double[][] extremes = tabulate(NODES, NODES, (u, v) -> {
            long rank = rank(cosines, u, v);
            return u != v && (rank < 5 || rank >= NODES - 1 - 5) ? cosines[u][v] : 0;
        });
        assertClose(found.extremes(), extremes, 1e-5);
    }

    @Test
    void sparseFeaturesCountAsPresentOrAbsent() {
        Graph graph = Terrain.COUNTS.generate(1);
        double[][] present = map(Literal.of(graph.features()), Math::signum);
        assertClose(FeatureNeighbours.of(graph, NODES, NODES).nearest(), nearest(present, NODES), 1e-5);
    }

    @ParameterizedTest
    @EnumSource
    void simPGcnFollowsItsFormula(Variant variant) {
        Graph graph = tieless();
        Network network = Literal.randomNetwork("simpgcn:variant=" + variant, graph, 2);
        double[][] x = Literal.of(graph.features());
        List<double[][]> graphs = List.of(
                normalised(Literal.withLoops(Literal.of(graph.adjacency()))),
                nearest(x, 20),
                Literal.withLoops(new double[NODES][NODES]));
        double[][] hidden = mixed(network, 1, graphs, x, variant == Variant.STANDARD);
        assertClose(network.predict(graph).logits(), mixed(network, 2, graphs, hidden, false), 1e-4);
    }

    private static double[][] mixed(
            Network network, int layer, List<double[][]> graphs, double[][] input, boolean relu) {
        List<double[][]> parts = graphs.stream()
                .map(weights -> convolve(network, layer, weights, input))
                .map(part -> relu ? relu(part) : part)
                .toList();
        Function<String, double[][]> gate = name -> plus(
                times(input, Literal.of(network.weight(name + layer + ".weight"))),
                1,
                Literal.of(network.weight(name + layer + ".bias")));
        double[][] s = map(gate.apply("trust"), z -> 1 / (1 + Math.exp(-z)));
        double[][] k = gate.apply("loop");
        return tabulate(
                NODES,
                parts.get(0)[0].length,
                (i, j) -> s[i][0] * parts.get(0)[i][j]
                        + (1 - s[i][0]) * parts.get(1)[i][j]
                        + 0.1 * k[i][0] * parts.get(2)[i][j]);
    }

    @ParameterizedTest
    @EnumSource
    void aFakeWithNoEdgeEntersOnlyTheStandardFeatureGraph(Variant variant) {
        Graph graph = tieless();
        Network network = Literal.randomNetwork("simpgcn:variant=" + variant, graph, 2);
        double[][] clean = Literal.of(network.predict(graph).logits());
        Graph attacked =
                Perturbation.ofFakes(List.of(new Fake(graph.features().row(0)))).applyTo(graph);
        double change = Literal.largestDifference(
                Literal.of(network.predict(attacked).logits().resized(NODES)), clean);
        assertThat(change < 1e-5).isEqualTo(variant == Variant.LPGIA);
    }

    @Test
    void aHotSoftMedianIsAGcnOverTheDiffusionOfTheGraphThatItIsGiven() {
        Graph clean = Terrain.BINARY.generate(1);
        Network network = Literal.randomNetwork("soft-median:temperature=1e9:hidden=8", clean, 2);
        for (Graph graph : List.of(clean, Terrain.ISOLATED_NODES.generate(1))) {
            double[][] s = Literal.of(Diffusion.of(graph.adjacency(), 0.15, 64));
            double[][] hidden = relu(convolve(network, 1, s, Literal.of(graph.features())));
            assertClose(network.predict(graph).logits(), convolve(network, 2, s, hidden), 1e-4);
        }
    }
}
