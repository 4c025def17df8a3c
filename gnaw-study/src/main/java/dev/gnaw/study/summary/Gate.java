package dev.gnaw.study.summary;

import dev.gnaw.InputException;
import dev.gnaw.attack.Aim;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.study.summary.Design.VictimDesign;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The limits that a study must keep for a build to go on. A gate passes only on evidence: never while a victim is in
 * {@link Doubt}.
 *
 * @param maxDrop the most points of the headline metric that an attack may cost a victim
 * @param baseline an earlier study, whose worst cases this one's may not fall below
 * @param maxRegression by more than so many points
 */
public record Gate(OptionalDouble maxDrop, Optional<Summary> baseline, double maxRegression) {
    public static final double USUAL_REGRESSION = 1;
    public static final Gate NONE = new Gate(OptionalDouble.empty(), Optional.empty(), USUAL_REGRESSION);

    /** False alarms may double, or rise by this share of the honest nodes. */
    private static final double MORE_ALARMS = 0.05;

    /** So that a loss of exactly the limit passes, however its sum was rounded. */
    private static final double ROUNDING = 1e-9;

    /**
     * Reads an option's number of points.
     *
     * @throws InputException unless it is from 0 to 100
     */
    public static double points(String option, String text) {
        String number = text.strip().replaceFirst(" ?%$", "").replace(',', '.');
        InputException.require(
                number.matches("\\d*\\.?\\d+") && Double.parseDouble(number) <= 100,
                "%s must be from 0 to 100 points, not '%s'",
                option,
                text);
        return Double.parseDouble(number);
    }

    private boolean isSet() {
        return maxDrop.isPresent() || baseline.isPresent();
    }

    /**
     * Refuses, before any work, a study that it could not judge.
     *
     * @param replays whether the study evaluates graphs that were attacked elsewhere
     * @throws InputException if no attack aims at the headline metric, or the baseline is another experiment
     */
    public void check(Design design, boolean replays) {
        boolean judged = replays
                || design.attacks().stream()
                        .anyMatch(attack -> attack.aim() == Aim.ACCURACY || attack.aim() == Aim.HIDE);
        InputException.require(
                judged || !isSet(),
                "%s judges %s on the test nodes, and no attack on %s aims at that%s",
                maxDrop.isPresent() ? "--max-drop" : "--baseline",
                design.positive().isPresent() ? "recall" : "accuracy",
                design.graph(),
                design.attacks().isEmpty() ? "; it needs an attack" : "; add one such as greedy-flips");
        baseline.ifPresent(earlier -> Baseline.counterpart(earlier, design));
    }

    /** Returns the result, or nothing if no limit is set. */
    public Optional<GateResult> judge(Summary summary) {
        if (!isSet()) {
            return Optional.empty();
        }
        List<String> failures = new ArrayList<>();
        for (Findings findings : summary.graphs()) {
            findings.doubts().forEach(doubt -> failures.add("Gate failed for want of evidence: " + doubt.sentence()));
            Optional<Findings> before = baseline.map(earlier -> Baseline.counterpart(earlier, findings.design()));
            for (VictimDesign victim : findings.victims()) {
                if (!findings.design().isBaseline(victim)) {
                    drop(Summary.worstCase(findings, victim.name())).ifPresent(failures::add);
                    before.ifPresent(earlier -> failures.addAll(setbacks(earlier, findings, victim)));
                }
            }
        }
        return Optional.of(new GateResult(failures.isEmpty(), failures.isEmpty() ? List.of(passed()) : failures));
    }

    /** How the victim does worse than its counterpart in the baseline, if it has one. */
    private List<String> setbacks(Findings before, Findings now, VictimDesign victim) {
        return Baseline.rival(before, now.design(), victim).stream()
                .flatMap(rival -> Stream.of(
                        regression(Summary.worstCase(before, rival), Summary.worstCase(now, victim.name())),
                        moreAlarms(before, rival, now, victim.name())))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> drop(Summary.WorstCase now) {
        Condition condition = now.condition();
        double lost = 100 * (now.clean() - now.worst());
        return maxDrop.stream()
                .filter(limit -> lost > limit + ROUNDING)
                .mapToObj(limit -> "Gate failed: on " + now.graph() + ", " + condition.attack()
                        + (condition.budget().equals(Condition.NO_BUDGET) ? "" : " at " + condition.budget()) + " ("
                        + condition.stage().label() + ") costs " + now.victim() + " " + TextFormat.decimal(lost, 2)
                        + " points of " + TextFormat.name(now.metric()) + ", and --max-drop is " + plain(limit) + ".")
                .findFirst();
    }

    private Optional<String> regression(Summary.WorstCase before, Summary.WorstCase now) {
        return Optional.of("Gate failed: on " + now.graph() + ", the worst " + TextFormat.name(now.metric()) + " of "
                        + now.victim() + " is " + TextFormat.percent(now.worst()) + ", against "
                        + TextFormat.percent(before.worst()) + " in the baseline, and --max-regression is "
                        + plain(maxRegression) + ".")
                .filter(sentence -> 100 * (before.worst() - now.worst()) > maxRegression + ROUNDING);
    }

    /** Any model can keep its recall by flagging more. */
    private static Optional<String> moreAlarms(Findings before, String rival, Findings now, String victim) {
        if (now.headline() != Metric.RECALL) {
            return Optional.empty();
        }
        double then = before.clean(rival, Metric.FALSE_POSITIVE_RATE).mean();
        double alarms = now.clean(victim, Metric.FALSE_POSITIVE_RATE).mean();
        return Optional.of(
                        "Gate failed: on " + now.design().graph() + ", " + victim + " flags "
                                + TextFormat.percent(alarms)
                                + " of the honest nodes, against " + TextFormat.percent(then)
                                + " in the baseline, so their recalls cannot be compared. Hold both to one rate with --threshold fpr=1%.")
                .filter(sentence -> alarms > then + Math.max(then, MORE_ALARMS));
    }

    private String passed() {
        List<String> kept = new ArrayList<>();
        maxDrop.ifPresent(limit -> kept.add("no attack that was run costs more than " + points(limit)));
        baseline.ifPresent(earlier ->
                kept.add("the worst case is not more than " + points(maxRegression) + " below the baseline's"));
        return "Gate passed: " + String.join(", and ", kept) + ".";
    }

    private static String points(double points) {
        return plain(points) + (points == 1 ? " point" : " points");
    }

    private static String plain(double points) {
        return BigDecimal.valueOf(points).stripTrailingZeros().toPlainString();
    }
}
