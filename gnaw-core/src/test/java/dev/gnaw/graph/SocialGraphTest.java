package dev.gnaw.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SocialGraphTest {
    @ParameterizedTest
    @CsvSource({"2,1,1,2", "10,0,3,10", "40,780,2,5", "500,100,64,3", "500,4000,64,3"})
    void hasExactlyWhatWasAskedFor(int nodes, int edges, int features, int classes) {
        for (boolean dense : new boolean[] {false, true}) {
            Graph graph = new SocialGraph(nodes, edges, features, classes, dense).generate(3);
            assertThat(List.of(graph.nodeCount(), graph.edgeCount(), graph.featureCount(), graph.classCount()))
                    .containsExactly(nodes, edges, features, classes);
            assertThat(Arrays.stream(graph.labels()).distinct()).hasSize(classes);
        }
    }

    @Test
    void theSeedDecidesTheGraph() {
        assertThat(SocialGraph.DEMO.generate(1))
                .isEqualTo(SocialGraph.DEMO.generate(1))
                .isNotEqualTo(SocialGraph.DEMO.generate(2));
    }

    @Test
    void theDemoHasCommunitiesAndHubsAndSaysThatItIsSynthetic() {
        Dataset demo = SocialGraph.demo();
        int[] degrees =
                IntStream.range(0, 2000).map(demo.graph()::degree).sorted().toArray();
        assertThat(demo.graph().homophily().orElseThrow()).isBetween(0.65, 0.85);
        assertThat(degrees[0]).isPositive();
        assertThat(degrees[1999]).isGreaterThan(15 * degrees[1000]);
        assertThat(demo.notes()).singleElement().asString().contains("synthetic");
    }

    @ParameterizedTest
    @CsvSource({"1,0,1,2,nodes", "10,46,1,2,45 edges", "10,-1,1,2,edges", "10,5,0,2,features", "10,5,1,11,classes"})
    void refusesWhatCannotExist(int nodes, int edges, int features, int classes, String cause) {
        assertThatThrownBy(() -> new SocialGraph(nodes, edges, features, classes, false))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
