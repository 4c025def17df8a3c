package dev.gnaw.cli.report;

import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Victim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How bad it is for the audited victim, in plain words.
 *
 * @param warnings what must be known before any figure is read
 * @param context how the worst case came about, and what it compares with
 */
record Verdict(List<String> warnings, String headline, List<String> context, List<Card> cards) {
    static final String CAVEAT = "Attacks give only an upper bound on robustness: these are the worst cases that were"
            + " found, and a stronger attack may do more harm.";

    /** The loss of accuracy, and the share of targets, whose smallest budget is reported. */
    private static final double SERIOUS_LOSS = 0.05;

    private static final double SERIOUS_SHARE = 0.5;

    /** A difference in accuracy below this is not worth a claim. */
    static final double NEGLIGIBLE = 0.01;

    /** One threat. */
    record Card(Threat threat, List<Worst> stages) {}

    /**
     * The worst case in one setting.
     *
     * @param cheapest the cheapest effect that did serious harm
     * @param fewestEdits of any budget that was tried
     * @param withoutVictim what the same attack did on a surrogate, if the worst case held the victim
     */
    record Worst(Effect effect, Optional<Effect> cheapest, double fewestEdits, Optional<Effect> withoutVictim) {
        String figure() {
            return Words.percent(effect.score().mean());
        }

        String meaning() {
            if (effect.targeted()) {
                return "of targets overturned";
            }
            return "accuracy, " + (effect.harm() < 0 ? "up " : "down ") + Words.points(Math.abs(effect.harm()));
        }

        /** What is said under the figure, a sentence each. */
        List<String> details() {
            return Stream.of(cause(), transfer(), threshold())
                    .filter(sentence -> !sentence.isEmpty())
                    .toList();
        }

        String transfer() {
            return withoutVictim
                    .map(other -> "With no access to the model: "
                            + Words.percent(other.score().mean()) + ".")
                    .orElse("");
        }

        String cause() {
            return "By " + effect.attack() + ", with " + effect.cost() + ".";
        }

        String threshold() {
            if (effect.threat() == Threat.REPLAY) {
                return "";
            }
            String harm = effect.targeted() ? "overturned half of them" : "cost 5 points";
            if (cheapest.isEmpty()) {
                return "No budget tried " + harm + ".";
            }
            if (effect.edits() <= fewestEdits) {
                return "No smaller budget was tried.";
            }
            Effect found = cheapest.get();
            String budget = found.budgetAndCount() + (found.sawTestLabels() ? " " + Effect.LABELS_MARK : "");
            return found.edits() > fewestEdits
                    ? "Smallest budget tried that " + harm + ": " + budget + "."
                    : "Even the smallest budget tried " + harm + ": " + budget + ".";
        }

        boolean serious() {
            return cheapest.isPresent();
        }
    }

    static Verdict of(Findings findings) {
        Audit audit = findings.audit();
        List<Card> cards = findings.threats().stream()
                .map(threat -> new Card(
                        threat,
                        audit.study().stages().stream()
                                .flatMap(stage -> worst(findings, threat, stage).stream())
                                .toList()))
                .toList();
        return new Verdict(warnings(findings), headline(findings), context(findings), cards);
    }

    private static Optional<Worst> worst(Findings findings, Threat threat, Stage stage) {
        List<Effect> effects = findings.effects(findings.audit().audited(), threat, stage);
        Optional<Effect> cheapest = effects.stream()
                .filter(effect -> effect.harm() > (effect.targeted() ? SERIOUS_SHARE : SERIOUS_LOSS) - 1e-9)
                .min(Comparator.comparingDouble(Effect::edits).thenComparing(Effect::sawTestLabels));
        double fewestEdits = effects.stream().mapToDouble(Effect::edits).min().orElse(0);
        return effects.stream()
                .max(Effect.BY_HARM)
                .map(effect -> new Worst(effect, cheapest, fewestEdits, findings.withoutVictim(effect)));
    }

    private static List<String> warnings(Findings findings) {
        Audit audit = findings.audit();
        double largest = findings.largestShare();
        return Stream.concat(
                        Stream.of(audit.audited()), audit.graphModels().stream().map(Victim::name))
                .distinct()
                .filter(victim -> findings.clean(victim).mean() < largest + NEGLIGIBLE)
                .map(victim -> "Even without an attack, " + victim + " is no better than always naming the largest"
                        + " class: " + Words.percent(findings.clean(victim).mean()) + " accuracy against "
                        + Words.percent(largest)
                        + ". A model that has learnt little has little to lose, so small losses do not show that it"
                        + " is robust.")
                .toList();
    }

    private static String headline(Findings findings) {
        String victim = findings.audit().audited();
        String clean = Words.percent(findings.clean(victim).mean());
        return findings.worst(victim)
                .map(worst -> {
                    String score = Words.percent(worst.score().mean());
                    if (worst.targeted()) {
                        return "An attacker overturned " + score + " of its chosen targets in " + victim + ".";
                    }
                    return worst.harm() < NEGLIGIBLE
                            ? "No attack tried took as much as a point from the " + clean + " accuracy of " + victim
                                    + "."
                            : "An attacker cut the accuracy of " + victim + " from " + clean + " to " + score + ".";
                })
                .orElse("The accuracy of " + victim + " is " + clean + ". No attack was run.");
    }

    private static List<String> context(Findings findings) {
        Audit audit = findings.audit();
        List<String> sentences = new ArrayList<>();
        Optional<Effect> worst = findings.worst(audit.audited()).filter(effect -> effect.harm() >= NEGLIGIBLE);
        worst.ifPresent(effect -> sentences.add(
                "That took " + effect.cost() + ", " + Threat.when(effect.stage()) + knowing(effect) + "."));
        audit.baseline().ifPresent(baseline -> {
            Estimate blind = findings.clean(baseline);
            String consequence = blind.mean() >= findings.clean(audit.audited()).mean()
                    ? ", so the edges add risk here and no accuracy."
                    : worst.filter(effect ->
                                    !effect.targeted() && effect.score().mean() < blind.mean())
                            .map(effect -> ", so under this attack the edges do more harm than good.")
                            .orElse(".");
            sentences.add("A model that ignores the edges (" + baseline + ") gets " + Words.percent(blind.mean())
                    + consequence);
        });
        ExposedNodes.summary(audit).ifPresent(sentences::add);
        return sentences;
    }

    private static String knowing(Effect effect) {
        if (effect.threat() == Threat.REPLAY) {
            return "";
        }
        return (effect.held() ? ", with the model in hand" : ", with no access to the model")
                + (effect.sawTestLabels() ? ", and knowing the test labels, as no real attacker does" : "");
    }
}
