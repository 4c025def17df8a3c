package dev.gnaw.study.paper;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table of one measure in one setting, with a row for each attack.
 *
 * @param columns the budgets, where the study has several, and otherwise the victims
 */
public record Panel(Metric measure, Stage stage, List<String> columns, List<Row> rows) {
    /** An attack and its settings, with a cell for each column. */
    public record Row(String attack, Map<String, String> settings, List<Cell> cells) {}

    /** What was measured, and what the paper gives for it, if anything. */
    public record Cell(Condition condition, Estimate measured, Optional<Figure> published) {
        /**
         * 1 or -1 if the whole interval lies above or below the published figure, allowing for its rounding, and
         * otherwise 0. Times are never judged, since they come from another machine.
         */
        public int side() {
            return published
                    .filter(figure -> measured.hasInterval() && figure.measure() != Metric.SECONDS_PER_FLIP)
                    .map(figure -> {
                        double gap = measured.mean() - figure.value().doubleValue();
                        double rounding = figure.value().ulp().doubleValue() / 2;
                        return Math.abs(gap) > measured.margin() + rounding ? (int) Math.signum(gap) : 0;
                    })
                    .orElse(0);
        }
    }

    public String title() {
        return measure.title() + (stage == Stage.CLEAN ? "" : ", " + stage.label());
    }

    public Stream<Cell> cells() {
        return rows.stream().flatMap(row -> row.cells.stream());
    }
}
