package dev.gnaw.study.summary;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.study.summary.Design.AttackDesign;
import dev.gnaw.study.summary.Design.VictimDesign;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One graph's measurements as means over its trials, and the worst cases among them. */
public final class Findings {
    /** A difference in a share below this is not worth a claim. */
    public static final double NEGLIGIBLE = 0.01;

    private final StudyRecord study;
    private final Metric headline;
    private final List<Effect> effects;
    private final List<Doubt> doubts;
    private final ExposedNodes nodes;
    private final Optional<Ranking> ranking;
    private final Verdict verdict;

    public Findings(StudyRecord study) {
        this.study = study;
        this.headline = study.results().headline();
        this.effects = study.results().conditions().stream()
                .filter(condition -> condition.stage() != Stage.CLEAN)
                .map(this::effect)
                .toList();
        this.doubts = Doubt.of(this);
        this.nodes = new ExposedNodes(study);
        this.ranking = Ranking.of(this);
        this.verdict = Verdict.of(this);
    }

    private Effect effect(Condition condition) {
        Optional<AttackDesign> attack = design().attack(condition.attack());
        Scenario scenario = attack.map(known -> new Scenario(Optional.of(known.family()), known.aim()))
                .orElse(Scenario.REPLAY);
        Metric metric = scenario.metric(headline);
        Metric counted = scenario.is(Family.INJECTION)
                ? Metric.NODES_INJECTED
                : scenario.is(Family.FEATURES) ? Metric.FEATURES_CHANGED : Metric.EDGES_CHANGED;
        OptionalInt queries = study.trials().stream()
                .flatMap(trial -> trial.uses().stream())
                .filter(use ->
                        new Condition(use.victim(), use.attack(), use.budget(), condition.stage()).equals(condition))
                .mapToInt(TrialResult.ModelUse::queries)
                .max();
        return new Effect(
                condition,
                scenario,
                attack.map(known -> new Budget(condition.budget())),
                estimate(condition, counted).mean(),
                metric,
                estimate(condition, metric),
                study.results().harm(condition, metric).mean(),
                attack.map(known -> Insight.of(known, queries.isPresent())).orElse(Insight.UNKNOWN),
                queries.orElse(0));
    }

    public StudyRecord study() {
        return study;
    }

    public Design design() {
        return study.design();
    }

    /** The name of the victim that the verdict is about. */
    public String audited() {
        return design().audited().name();
    }

    /** Recall where there is a positive class, and otherwise accuracy. */
    public Metric headline() {
        return headline;
    }

    /** The reasons why small losses might not show that a victim is robust. */
    public List<Doubt> doubts() {
        return doubts;
    }

    public ExposedNodes nodes() {
        return nodes;
    }

    /** Empty unless at least two victims read the edges and were attacked. */
    public Optional<Ranking> ranking() {
        return ranking;
    }

    public Verdict verdict() {
        return verdict;
    }

    public Estimate estimate(Condition condition, Metric metric) {
        return study.results().estimate(condition, metric);
    }

    /** Returns a victim's headline metric on the clean graph. */
    public Estimate clean(String victim) {
        return clean(victim, headline);
    }

    /** Returns a metric on the clean graph, where no target has been overturned. */
    public Estimate clean(String victim, Metric metric) {
        return metric == Metric.SUCCESS_RATE ? Estimate.of(0) : estimate(Condition.clean(victim), metric);
    }

    /** Returns the mean number of test nodes, or of those in the positive class, or of the others. */
    private double tested(Predicate<Boolean> byPositive) {
        int positive = design().positive().map(design().classNames()::indexOf).orElse(-1);
        return study.evidence()
                .map(evidence -> evidence.tested().byClass())
                .mapToInt(counts -> IntStream.range(0, counts.size())
                        .filter(label -> byPositive.test(label == positive))
                        .map(counts::get)
                        .sum())
                .average()
                .orElseThrow();
    }

    public double positives() {
        return tested(positive -> positive);
    }

    public double negatives() {
        return tested(positive -> !positive);
    }

    /** Returns how many positives are caught in a mean trial. It is 0 only if no trial caught any. */
    public long caught(Condition condition) {
        double mean = estimate(condition, Metric.RECALL).mean() * positives();
        return mean > 0 ? Math.max(1, Math.round(mean)) : 0;
    }

    /** Returns the mean precision of the trials in which anything was flagged. */
    public OptionalDouble precision(Condition condition) {
        double[] precisions = study.results().values(condition, Metric.PRECISION);
        double[] falseAlarms = study.results().values(condition, Metric.FALSE_POSITIVE_RATE);
        return IntStream.range(0, precisions.length)
                .filter(trial -> precisions[trial] > 0 || falseAlarms[trial] > 0)
                .mapToDouble(trial -> precisions[trial])
                .average();
    }

    /** The accuracy of always naming the largest class. */
    public double largestShare() {
        return study.evidence()
                .mapToDouble(evidence -> evidence.tested().largestShare())
                .average()
                .orElseThrow();
    }

    public List<Scenario> scenarios() {
        return effects().map(Effect::scenario).distinct().sorted(Scenario.ORDER).toList();
    }

    public Stream<Effect> effects() {
        return effects.stream();
    }

    public Stream<Effect> effects(String victim) {
        return effects().filter(effect -> effect.condition().victim().equals(victim));
    }

    public List<Effect> effects(String victim, Scenario scenario, Stage stage) {
        return effects(victim)
                .filter(effect -> effect.scenario().equals(scenario) && effect.stage() == stage)
                .toList();
    }

    /** Returns the greatest loss of the headline metric or, where no attack aimed at that, the greatest other harm. */
    public Optional<Effect> worst(String victim) {
        return effects(victim)
                .max(Comparator.comparing((Effect effect) -> effect.metric() == headline)
                        .thenComparing(Effect.BY_HARM));
    }

    /** Returns the effect that leaves the headline metric lowest, whatever its attack aimed at. */
    public Optional<Effect> lowest(String victim) {
        return effects(victim)
                .max(Comparator.comparingDouble((Effect effect) ->
                                -estimate(effect.condition(), headline).mean())
                        .thenComparing(effect -> effect.metric() == headline)
                        .thenComparing(Effect.BY_HARM));
    }

    /** Returns the headline metric that the victim provably keeps under any attack with this effect's limits. */
    public Optional<Estimate> certified(Effect effect) {
        return headline.certified()
                .filter(metric -> study.results().has(effect.condition(), metric))
                .map(metric -> estimate(effect.condition(), metric));
    }

    /** Returns the least that is proved for the victim, if a proof covers every attack on its headline metric. */
    public Optional<Estimate> certified(String victim) {
        List<Optional<Estimate>> bounds = effects(victim)
                .filter(effect -> effect.metric() == headline)
                .map(this::certified)
                .toList();
        return bounds.contains(Optional.<Estimate>empty())
                ? Optional.empty()
                : bounds.stream().flatMap(Optional::stream).min(Comparator.comparingDouble(Estimate::mean));
    }

    /** Returns who did an attack in plain words, or the attack's name where those would fit another too. */
    public String label(Effect effect) {
        Function<Effect, String> plain = each -> each.insight().title()
                + design().attack(each.attack())
                        .map(AttackDesign::variant)
                        .filter(variant -> !variant.isEmpty())
                        .map(variant -> ", " + variant)
                        .orElse("");
        boolean unique = effects(effect.condition().victim(), effect.scenario(), effect.stage()).stream()
                .allMatch(other -> other.attack().equals(effect.attack())
                        || !plain.apply(other).equals(plain.apply(effect)));
        return unique && !effect.scenario().isReplay() ? plain.apply(effect) : effect.attack();
    }

    /** Returns how the edits of an effect looked, in each trial. */
    public List<Evidence.Visibility> visibilities(Effect effect) {
        Condition condition = effect.condition();
        return study.evidence()
                .flatMap(evidence -> evidence.visibilities().stream())
                .filter(seen -> seen.attack().equals(condition.attack())
                        && seen.budget().equals(condition.budget())
                        && seen.victims().contains(condition.victim()))
                .toList();
    }

    /** Returns the mean number of an effect's fakes that have the same features as another. */
    public double duplicates(Effect effect) {
        return visibilities(effect).stream()
                .mapToInt(Evidence.Visibility::duplicates)
                .average()
                .orElse(0);
    }

    /** The victims, the audited one first. */
    public List<VictimDesign> victims() {
        return Stream.concat(Stream.of(design().audited()), design().victims().stream())
                .distinct()
                .toList();
    }
}
