package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.audit.Condition;
import dev.gnaw.io.study.Job;
import dev.gnaw.io.study.Outcome;
import java.math.BigDecimal;
import java.util.List;

/** The most mean accuracy, in points, that any attack may cost any victim. */
record Gate(double points) {
    /** So that a loss of exactly the limit passes, however its sum was rounded. */
    private static final double ROUNDING = 1e-9;

    static Gate parse(String text) {
        String number = text.strip().replaceFirst(" ?%$", "").replace(',', '.');
        InputException.require(
                number.matches("\\d*\\.?\\d+") && Double.parseDouble(number) <= 100,
                "--max-drop must be from 0 to 100 points of accuracy, not '%s'",
                text);
        return new Gate(Double.parseDouble(number));
    }

    /** A gate that no attack tests would always pass. */
    void check(Job job) {
        InputException.require(
                !job.study().plans().isEmpty() || !job.study().replays().isEmpty(),
                "--max-drop needs an attack, and none is run on %s",
                job.data().name());
    }

    /** Prints the verdict, with every breach. */
    boolean passes(List<Outcome> outcomes, Terminal terminal) {
        String limit = BigDecimal.valueOf(points).stripTrailingZeros().toPlainString();
        boolean passed = true;
        for (Outcome outcome : outcomes) {
            for (Condition condition : outcome.results().conditions()) {
                double lost = outcome.results().drop(condition).mean();
                if (lost > points + ROUNDING) {
                    passed = false;
                    terminal.say(
                            "Gate failed: on %s, %s%s (%s) costs %s %.2f points, and --max-drop is %s.",
                            outcome.job().data().name(),
                            condition.attack(),
                            condition.budget().equals(Condition.NO_BUDGET) ? "" : " at " + condition.budget(),
                            condition.stage().label(),
                            condition.victim(),
                            lost,
                            limit);
                }
            }
        }
        if (passed) {
            terminal.say("Gate passed: no attack that was run costs more than %s points.", limit);
        }
        return passed;
    }
}
