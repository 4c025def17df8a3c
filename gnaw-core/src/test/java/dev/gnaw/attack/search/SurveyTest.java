package dev.gnaw.attack.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.math.DenseMatrix;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SurveyTest {
    @Test
    void anOutlierOfASmallColumnComesFirstAndNoNodeTwice() {
        double[][] rows = {{1000, 0}, {900, 0.01}, {0, 0}, {1100, 0}};
        Survey survey = new Survey(DenseMatrix.tabulate(4, 2, (node, column) -> rows[node][column]));
        assertThat(IntStream.generate(survey::next).limit(5).toArray()).containsExactly(1, 3, 0, 2, -1);
    }
}
