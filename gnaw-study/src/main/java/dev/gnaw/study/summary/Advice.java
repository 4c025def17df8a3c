package dev.gnaw.study.summary;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Recommendation} in plain words, with the figures of the test nodes. */
public record Advice(Findings findings, Recommendation recommendation) {
    /** How the note starts of a study with few validation nodes. */
    public static final String THIN = "The choice rests on only ";

    /** Returns what was chosen, and what it gains. */
    public String headline() {
        String chosen = recommendation.chosen();
        String plain = recommendation.plain();
        if (chosen.equals(plain)) {
            return "No defence did better than " + plain
                    + " on the validation nodes, so it is the one that is saved. It keeps " + worst(plain) + " "
                    + metric() + " at worst, from " + clean(plain) + ".";
        }
        return chosen + " was chosen on the validation nodes. On the test nodes it keeps " + worst(chosen) + " "
                + metric()
                + " at worst, against " + worst(plain) + " for " + plain + "; with no attack it has " + clean(chosen)
                + " against " + clean(plain) + ".";
    }

    /** Returns what must be known before it is deployed, a sentence each. */
    public List<String> remarks() {
        return Stream.of(
                        thin(),
                        proof(),
                        noGain(),
                        floor(),
                        cost(),
                        falseAlarms(),
                        threshold(),
                        features(),
                        ineligible())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> thin() {
        return findings.design().notes().stream()
                .filter(note -> note.startsWith(THIN))
                .findFirst();
    }

    private Optional<String> proof() {
        return findings.certified(recommendation.chosen())
                .map(bound -> "It provably keeps " + TextFormat.percent(bound.mean())
                        + " under any attack of the kinds tried, with up to " + limits() + ".");
    }

    /** The largest budget of each kind that the proof covers. */
    private String limits() {
        return findings
                .effects(recommendation.chosen())
                .filter(effect -> effect.metric() == findings.headline())
                .collect(Collectors.toMap(
                        effect -> List.of(
                                effect.scenario(),
                                effect.inPercent(),
                                effect.perNode().isPresent()),
                        effect -> effect,
                        BinaryOperator.maxBy(Comparator.comparingDouble(Effect::size)),
                        LinkedHashMap::new))
                .values()
                .stream()
                .map(Advice::limit)
                .collect(Collectors.joining(" or "));
    }

    private static String limit(Effect effect) {
        String unit = effect.scenario().unit();
        if (effect.inPercent()) {
            return effect.condition().budget() + " of " + effect.scenario().whole() + " in " + unit + "s";
        }
        return TextFormat.count(Math.round(effect.size()), unit)
                + (effect.perNode().isPresent() ? " for each account" : "");
    }

    private Optional<String> noGain() {
        String plain = recommendation.plain();
        return Optional.of("On the test nodes it holds up no better than " + plain
                        + ", so there is no reason to replace that.")
                .filter(text ->
                        !recommendation.chosen().equals(plain) && merit(recommendation.chosen()) <= merit(plain));
    }

    private Optional<String> floor() {
        return findings.design().victims().stream()
                .filter(victim -> victim.ignoresEdges() && victim.trainable())
                .map(Design.VictimDesign::name)
                .max(Comparator.comparingDouble(this::merit))
                .flatMap(floor -> {
                    boolean beaten = findings.design().graphModels().stream()
                            .anyMatch(victim -> merit(victim.name()) >= merit(floor) + Findings.NEGLIGIBLE);
                    String point = findings.design().positive().isPresent() ? "a point of F1" : "a point";
                    String keeps = floor + ", which reads each node's own features alone, keeps " + worst(floor) + " "
                            + metric()
                            + alarms(floor).map(count -> " with " + count).orElse("") + ".";
                    return Optional.of(
                                    beaten
                                            ? "For comparison, " + keeps
                                            : "At this budget nothing beats ignoring the edges by as much as " + point
                                                    + ": " + keeps)
                            .filter(text -> !beaten || !floor.equals(recommendation.chosen()));
                });
    }

    private Optional<String> cost() {
        Recommendation.Candidate chosen = recommendation.candidate(recommendation.chosen());
        if (!recommendation.affords(chosen)) {
            return Optional.of(
                    "No candidate kept within --max-cost on the validation nodes, so the one that gives up least was chosen.");
        }
        List<String> dear = names(each -> each.eligible() && each.merit() > chosen.merit());
        return Optional.of(TextFormat.list(dear)
                        + " held up better on the validation nodes, but gave up more than --max-cost.")
                .filter(text -> !dear.isEmpty());
    }

    private Optional<String> falseAlarms() {
        String chosen = recommendation.chosen();
        return alarms(chosen)
                .map(count -> "At its threshold of "
                        + TextFormat.decimal(
                                findings.clean(chosen, Metric.THRESHOLD).mean(), 2) + " it raises " + count
                        + framing(chosen)
                                .map(text -> ", and " + text + " when an attacker frames others")
                                .orElse("")
                        + (chosen.equals(recommendation.plain())
                                ? "."
                                : "; " + recommendation.plain() + " raises "
                                        + alarms(recommendation.plain()).orElseThrow()
                                        + framing(recommendation.plain())
                                                .map(text -> ", and " + text)
                                                .orElse("") + "."));
    }

    /** The saved model is the first trial's. Rounded down, its threshold still flags the nodes that lie on it. */
    private Optional<String> threshold() {
        return findings.design().positive().map(any -> {
            double first =
                    findings.study().results().values(Condition.clean(recommendation.chosen()), Metric.THRESHOLD)[0];
            BigDecimal rounded =
                    new BigDecimal(Math.min(first, Math.nextDown(1.0)), new MathContext(8, RoundingMode.FLOOR));
            return "To audit the saved model as model.py flags with it, give --threshold "
                    + rounded.stripTrailingZeros().toPlainString() + ".";
        });
    }

    private Optional<String> alarms(String victim) {
        return findings.design()
                .positive()
                .map(any -> TextFormat.count(
                        Math.round(findings.clean(victim, Metric.FALSE_POSITIVE_RATE)
                                        .mean()
                                * findings.negatives()),
                        "false alarm"));
    }

    private Optional<String> framing(String victim) {
        return framed(victim)
                .map(effect -> TextFormat.number(Math.round(effect.score().mean() * findings.negatives())));
    }

    /** Returns the attack that got most honest nodes flagged by the victim, if any tried. */
    public Optional<Effect> framed(String victim) {
        return findings.effects(victim)
                .filter(effect -> effect.scenario().aim() == Aim.FRAME)
                .max(Effect.BY_HARM);
    }

    private Optional<String> features() {
        Optional<Effect> own = findings.effects(recommendation.chosen())
                .filter(effect -> effect.scenario().is(Family.FEATURES) && effect.metric() == findings.headline())
                .max(Effect.BY_HARM);
        if (own.isEmpty()) {
            return Optional.of(
                    "An attacker who changes its own features was not tried, and no proof covers one; name the"
                            + " features that it could change with --mutable-columns.");
        }
        return own.filter(effect -> effect.harm() >= Findings.NEGLIGIBLE)
                .filter(effect ->
                        findings.worst(recommendation.chosen()).orElseThrow().harm() <= effect.harm())
                .map(effect -> "This defence only moves the attacker to its own features: " + effect.cost()
                        + " cut the " + metric() + " to "
                        + TextFormat.percent(effect.score().mean()) + ".");
    }

    private Optional<String> ineligible() {
        List<String> trained = findings.design().victims().stream()
                .filter(Design.VictimDesign::trainable)
                .map(Design.VictimDesign::name)
                .toList();
        List<String> names = names(each -> !each.eligible() && trained.contains(each.victim()));
        return Optional.of(
                        "Measured, but not eligible, since model.py cannot run them: " + TextFormat.list(names) + ".")
                .filter(text -> !names.isEmpty());
    }

    private List<String> names(Predicate<Recommendation.Candidate> test) {
        return recommendation.candidates().stream()
                .filter(test)
                .map(Recommendation.Candidate::victim)
                .toList();
    }

    private double merit(String victim) {
        Stream<Condition> attacked = findings.effects(victim)
                .filter(effect -> effect.metric() == findings.headline())
                .map(Effect::condition);
        return Recommendation.merit(
                findings.study().results(), Stream.concat(Stream.of(Condition.clean(victim)), attacked));
    }

    private String metric() {
        return TextFormat.name(findings.headline());
    }

    private String clean(String victim) {
        return TextFormat.percent(findings.clean(victim).mean());
    }

    private String worst(String victim) {
        return TextFormat.percent(Summary.worstCase(findings, victim).worst());
    }
}
