package dev.gnaw.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SelectionTest {
    private final SplittableRandom random = new SplittableRandom(3);

    @Test
    void topAgreesWithAStableSort() {
        for (int round = 0; round < 500; round++) {
            double[] scores = random.ints(random.nextInt(30), 0, 8)
                    .mapToDouble(score -> score == 0 ? Double.NEGATIVE_INFINITY : score)
                    .toArray();
            int count = random.nextInt(35);
            int[] sorted = IntStream.range(0, scores.length)
                    .filter(i -> scores[i] > 0)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> -scores[i]))
                    .limit(count)
                    .mapToInt(Integer::intValue)
                    .toArray();
            assertThat(Selection.top(scores, count)).isEqualTo(sorted);
        }
    }

    @Test
    void tiesGoToTheLowerIndex() {
        double[] scores = {1, 5, 5, 5};
        assertThat(Selection.argMax(scores)).isEqualTo(1);
        assertThat(Selection.argMaxExcept(scores, 1)).isEqualTo(2);
    }

    @Test
    void theFloorRisesOnlyOnceTheHeapIsFull() {
        Selection.Best best = new Selection.Best(2);
        best.offer(0, 3);
        assertThat(best.floor()).isEqualTo(Double.NEGATIVE_INFINITY);
        best.offer(1, 7);
        best.offer(2, 5);
        assertThat(best.floor()).isEqualTo(5);
    }

    @Test
    void samplesAreDistinctAndUniform() {
        int[] items = Selection.range(10);
        int[] drawn = new int[items.length];
        for (int round = 0; round < 5000; round++) {
            int[] sample = Selection.sample(items, 3, random);
            assertThat(sample).hasSize(3).doesNotHaveDuplicates();
            Arrays.stream(sample).forEach(item -> drawn[item]++);
        }
        assertThat(Arrays.stream(drawn)).allMatch(count -> Math.abs(count - 1500) < 130);
        assertThat(Selection.sample(items, 99, random)).containsExactlyInAnyOrder(items);
        assertThat(items).isSorted();
    }

    @Test
    void topItemsAreTheTopInAscendingOrder() {
        double[] tied =
                new SplittableRandom(5).ints(300, 0, 40).mapToDouble(Math::sqrt).toArray();
        for (int count : new int[] {1, 64, 299, 300, 400}) {
            assertThat(Selection.topItems(Selection.range(tied.length), tied, count))
                    .isSorted()
                    .containsExactlyInAnyOrder(Selection.top(tied, count));
        }
    }
}
