package dev.gnaw.study.store;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.TrialResult.Measurement;
import dev.gnaw.audit.TrialResult.TargetOutcome;
import dev.gnaw.audit.TrialResult.Timing;
import dev.gnaw.io.Csv;
import dev.gnaw.study.summary.StudyRecord;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/** The CSV files of an output folder, in the order of the graphs and the trials, however the trials were run. */
final class ResultTables {
    private ResultTables() {}

    static void results(Csv csv, List<StudyRecord> studies) {
        csv.row("graph", "trial", "victim", "attack", "budget", "setting", "metric", "value");
        forEachTrial(studies, (study, trial) -> {
            for (Measurement measured : trial.measurements()) {
                csv.row(row(trial, measured.condition(), measured.metric().label(), decimal(measured.value())));
            }
        });
    }

    static void timings(Csv csv, List<StudyRecord> studies) {
        csv.row("graph", "trial", "victim", "attack", "budget", "phase", "seconds");
        forEachTrial(studies, (study, trial) -> {
            for (Timing timing : trial.timings()) {
                csv.row(
                        trial.graph(),
                        trial.trial(),
                        timing.victim(),
                        timing.attack(),
                        timing.budget(),
                        timing.phase().label(),
                        String.format(Locale.ROOT, "%.6f", timing.seconds()));
            }
        });
    }

    static void targets(Csv csv, List<StudyRecord> studies) {
        csv.row(List.of(
                "graph,trial,victim,attack,budget,setting,node,degree,flips,before,after,overturned".split(",", -1)));
        forEachTrial(studies, (study, trial) -> {
            for (TargetOutcome target : trial.targets()) {
                csv.row(row(
                        trial,
                        target.condition(),
                        study.node(target.node()).id(),
                        target.degree(),
                        target.flips(),
                        study.design().className(target.before()),
                        study.design().className(target.after()),
                        target.overturned()));
            }
        });
    }

    private static void forEachTrial(List<StudyRecord> studies, BiConsumer<StudyRecord, TrialResult> action) {
        studies.forEach(study -> study.trials().forEach(trial -> action.accept(study, trial)));
    }

    private static List<Object> row(TrialResult trial, Condition condition, Object... cells) {
        List<Object> row = new ArrayList<>(List.of(
                trial.graph(),
                trial.trial(),
                condition.victim(),
                condition.attack(),
                condition.budget(),
                condition.stage().label()));
        row.addAll(List.of(cells));
        return row;
    }

    /** Rounded from the exact binary value, since {@code Double.toString} differs between JDKs. */
    private static String decimal(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value)
                        .round(new MathContext(12))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(value);
    }
}
