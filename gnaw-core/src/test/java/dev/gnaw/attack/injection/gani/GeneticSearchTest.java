package dev.gnaw.attack.injection.gani;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GeneticSearchTest {
    @Test
    void theGeneticSearchFindsAPlantedSet() {
        Set<Integer> planted = Set.of(7, 19, 33);
        int[] found = new GeneticSearch(40, 100, new SplittableRandom(1))
                .best(
                        Selection.range(50),
                        3,
                        members ->
                                Arrays.stream(members).filter(planted::contains).count());
        assertThat(found).containsExactlyInAnyOrder(7, 19, 33);
    }
}
