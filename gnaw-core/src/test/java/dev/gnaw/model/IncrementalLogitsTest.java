package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.model.incremental.IncrementalLogits;
import dev.gnaw.settings.Settings;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Every victim's rows against its slow twin: a whole pass over a freshly built graph. */
@ParameterizedClass
@MethodSource("victims")
class IncrementalLogitsTest {
    private static final int STEPS = 24;

    private final Graph graph;
    private final Network network;
    private final IncrementalLogits rows;
    private final SplittableRandom random = new SplittableRandom(5);

    IncrementalLogitsTest(String victim) {
        Graph real = Terrain.CONTINUOUS
                .generate(1)
                .withAdjacency(Terrain.ISOLATED_NODES.generate(1).adjacency());
        graph = Perturbation.ofFakes(List.of(new Fake(real.features().row(3)))).applyTo(real);
        network = Literal.randomNetwork(victim, graph, 2);
        rows = network.incremental(graph).orElseThrow();
    }

    /** Each victim in each variant, at each depth from 1 to 3 that it allows. */
    static Stream<String> victims() {
        return Victims.CATALOGUE.items().stream().flatMap(item -> {
            List<String> settings = Settings.of(item.defaults()).stream()
                    .map(Settings.Entry::name)
                    .toList();
            return IntStream.rangeClosed(item.name().equals("simpgcn") ? 2 : 1, 3)
                    .mapToObj(depth -> item.name()
                            + (settings.contains("layers") ? ":layers=" + depth : "")
                            + (settings.contains("hops") ? ":hops=" + depth : ""))
                    .flatMap(name ->
                            settings.contains("variant") ? Stream.of(name, name + ":variant=lpgia") : Stream.of(name));
        });
    }

    @Test
    void followsFlipsThatAreCommittedOrRolledBack() {
        Graph committed = graph;
        assertFollows(committed);
        for (int step = 0; step < STEPS; step++) {
            DenseMatrix before = rows.logits().copy();
            Graph tried = committed;
            for (int update = 0; update <= step % 2; update++) {
                for (int flip = 0; flip <= step % 3; flip++) {
                    tried = flip(tried);
                }
                IndexSet changed = rows.update(0);
                assertFollows(tried);
                assertThat(IntStream.range(0, graph.nodeCount()).filter(node -> !changed.contains(node)))
                        .allMatch(node -> rows.logits().row(node).equals(before.row(node)));
            }
            if (random.nextBoolean()) {
                rows.commit();
                committed = tried;
            } else {
                rows.rollback();
                assertThat(rows.logits()).isEqualTo(before);
            }
        }
    }

    @Test
    void losesNoChangeThatAToleranceHeldBack() {
        Graph committed = graph;
        for (int step = 0; step < STEPS; step++) {
            Graph tried = flip(committed);
            rows.update(0.1f);
            if (step % 3 == 0) {
                rows.rollback();
            } else {
                rows.commit();
                committed = tried;
            }
        }
        // A flip and its undoing at every node make each row pass on what it holds.
        for (int node = 1; node < graph.nodeCount(); node++) {
            for (int other = 0; other < node; other++) {
                rows.flip(node, other);
                rows.flip(node, other);
            }
        }
        rows.update(0);
        assertFollows(committed);
    }

    /** Cuts an edge or joins a pair, in the rows and in the graph that is returned. */
    private Graph flip(Graph present) {
        int nodes = present.nodeCount();
        int u = random.nextInt(nodes);
        int v = present.degree(u) > 0 && random.nextBoolean()
                ? present.adjacency().neighbours(u)[random.nextInt(present.degree(u))]
                : (u + random.nextInt(1, nodes)) % nodes;
        rows.flip(u, v);
        return present.withAdjacency(present.adjacency().flip(nodes, List.of(new Flip(u, v))));
    }

    private void assertFollows(Graph expected) {
        Prediction twin = network.predict(expected);
        assertThat(twin.gapTo(rows.logits())).isLessThan(1e-3);
    }
}
