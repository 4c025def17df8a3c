package dev.gnaw.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.gnaw.math.DenseMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OutputKindTest {
    @ParameterizedTest
    @CsvSource({
        "1, 0.2, 0.9, PROBABILITIES",
        "1, -0.2, 0.9, LOGITS",
        "1, -3, -0.1, LOG_PROBABILITIES",
        "1, -3, -2, LOGITS",
        "2, 0.25, 0.75, PROBABILITIES",
        "2, 0.25, 0.5, LOGITS"
    })
    void theLikeliestKindComesFirst(int columns, float first, float second, OutputKind kind) {
        assertThat(OutputKind.candidates(DenseMatrix.of(2 / columns, columns, first, second)))
                .startsWith(kind);
    }

    @ParameterizedTest
    @EnumSource
    void theDerivativeIsThatOfTheLogits(OutputKind kind) {
        double value = kind == OutputKind.LOG_PROBABILITIES ? -0.8 : 0.3;
        double step = 1e-3;
        for (int columns : new int[] {1, 2}) {
            DenseMatrix logits = kind.logits(2, columns, (row, column) -> value + row * step);
            assertThat((logits.get(1, 1) - logits.get(0, 1)) / step)
                    .isCloseTo(kind.derivative(columns, value), withinPercentage(1));
        }
    }
}
