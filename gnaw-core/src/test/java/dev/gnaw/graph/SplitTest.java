package dev.gnaw.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.InputException;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitTest {
    private static Graph labelled(int unlabelled, int... classSizes) {
        IntStream known = IntStream.range(0, classSizes.length)
                .flatMap(label -> IntStream.range(0, classSizes[label]).map(i -> label));
        int[] labels = IntStream.concat(known, IntStream.range(0, unlabelled).map(i -> Graph.UNLABELLED))
                .toArray();
        return Graph.of(Adjacency.of(labels.length, new int[0][])).withLabels(labels, classSizes.length);
    }

    @Test
    void sharesHoldOverallAndInEachClass() {
        int[] sizes = {505, 333, 162};
        Graph graph = labelled(50, sizes);
        Split split = Split.stratified(graph, 0.1, 0.2, 1);
        assertThat(List.of(split.train().length, split.validation().length, split.test().length))
                .containsExactly(100, 200, 700);
        for (int label : Selection.range(sizes.length)) {
            double drawn = Arrays.stream(graph.labelsOf(split.train()))
                    .filter(other -> other == label)
                    .count();
            assertThat(drawn).isCloseTo(0.1 * sizes[label], within(1.0));
        }
        assertThat(graph.labelsOf(split.test())).doesNotContain(Graph.UNLABELLED);
    }

    @Test
    void everyClassWithAMemberGetsATrainingNode() {
        Graph graph = labelled(0, 40, 1, 0, 2, 1);
        assertThat(graph.labelsOf(Split.stratified(graph, 0.1, 0.1, 1).train())).containsOnly(0, 1, 3, 4);
    }

    @Test
    void theSeedDecides() {
        Graph graph = labelled(0, 50, 50);
        assertThat(Split.stratified(graph, 0.1, 0.1, 1))
                .isEqualTo(Split.stratified(graph, 0.1, 0.1, 1))
                .isNotEqualTo(Split.stratified(graph, 0.1, 0.1, 2));
    }

    @Test
    void badSplitsAreRefused() {
        Graph graph = labelled(1, 3);
        int[] none = {};
        assertThatThrownBy(() -> new Split(new int[] {1}, none, new int[] {1})).hasMessageContaining("twice");
        assertThatThrownBy(() -> new Split(new int[] {3}, none, none).checkAgainst(graph))
                .hasMessageContaining("no label");
        assertThatThrownBy(() -> new Split(new int[] {4}, none, none).checkAgainst(graph))
                .hasMessageContaining("not in the graph");
        assertThatThrownBy(() -> Split.stratified(graph, 0.6, 0.3, 0.2, 1)).isInstanceOf(InputException.class);
    }
}
