package dev.gnaw.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.math.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

class AdjacencyTest {
    private static final int NODES = 12;

    @RepeatedTest(20)
    void agreesWithASetOfPairs(RepetitionInfo repetition) {
        SplittableRandom random = new SplittableRandom(repetition.getCurrentRepetition());
        int[][] edges = Stream.generate(() -> random.ints(2, 0, NODES).toArray())
                .limit(random.nextInt(60))
                .toArray(int[][]::new);
        Set<Flip> pairs =
                Arrays.stream(edges).map(edge -> new Flip(edge[0], edge[1])).collect(Collectors.toSet());
        PairTest linked = (u, v) -> u != v && pairs.contains(new Flip(u, v));
        Adjacency adjacency = Adjacency.of(NODES, edges);
        assertEdges(adjacency, NODES, linked);

        assertEdges(adjacency.filter((u, v) -> (u + v) % 3 > 0), NODES, (u, v) -> linked.test(u, v) && (u + v) % 3 > 0);

        int[] kept = Selection.sample(Selection.range(NODES), 7, random);
        assertEdges(adjacency.induced(kept), kept.length, (u, v) -> linked.test(kept[u], kept[v]));

        List<Flip> flips = Stream.generate(() -> new Flip(random.nextInt(5), random.nextInt(5, NODES + 2)))
                .limit(30)
                .toList();
        assertEdges(
                adjacency.flip(NODES + 2, flips),
                NODES + 2,
                (u, v) -> linked.test(u, v) ^ (Collections.frequency(flips, new Flip(u, v)) % 2 == 1));

        Adjacency flipped = adjacency.flip(NODES + 2, flips);
        assertThat(adjacency.flip(NODES + 2, adjacency.differences(flipped))).isEqualTo(flipped);
    }

    @Test
    void editsAreUndoneBackToTheLastCommit() {
        EditableAdjacency edges = new EditableAdjacency(Adjacency.of(4, new int[][] {{0, 1}, {1, 2}}), 5);
        edges.flip(2, 3);
        edges.commit();
        edges.flip(0, 1);
        edges.flip(edges.addNode(), 1);
        List<Integer> restored = new ArrayList<>();

        edges.rollback(restored::add);

        assertThat(restored).containsExactlyInAnyOrder(0, 1, 4);
        assertThat(IntStream.range(0, edges.nodeCount()).mapToObj(edges::neighbours))
                .containsExactly(new int[] {1}, new int[] {0, 2}, new int[] {1, 3}, new int[] {2});
    }

    @Test
    void findsTheLargestComponent() {
        Adjacency adjacency = Adjacency.of(8, new int[][] {{0, 1}, {7, 2}, {4, 7}, {5, 6}});
        assertThat(adjacency.largestComponent()).containsExactly(2, 4, 7);
    }

    private static void assertEdges(Adjacency adjacency, int nodes, PairTest linked) {
        assertThat(adjacency.nodeCount()).isEqualTo(nodes);
        int ends = 0;
        for (int u : Selection.range(nodes)) {
            int[] neighbours =
                    IntStream.range(0, nodes).filter(v -> linked.test(u, v)).toArray();
            assertThat(adjacency.neighbours(u)).isEqualTo(neighbours);
            assertThat(IntStream.range(0, nodes)
                            .filter(v -> adjacency.hasEdge(u, v))
                            .toArray())
                    .isEqualTo(neighbours);
            ends += neighbours.length;
        }
        assertThat(adjacency.edgeCount()).isEqualTo(ends / 2);
    }
}
