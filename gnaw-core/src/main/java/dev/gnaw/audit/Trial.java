package dev.gnaw.audit;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.LinkBudget;
import dev.gnaw.attack.Referee;
import dev.gnaw.audit.TrialResult.Measurement;
import dev.gnaw.audit.TrialResult.Phase;
import dev.gnaw.audit.TrialResult.Shortfall;
import dev.gnaw.audit.TrialResult.TargetOutcome;
import dev.gnaw.audit.TrialResult.Timing;
import dev.gnaw.audit.evidence.FlipSearch;
import dev.gnaw.audit.evidence.Witness;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.DegreeSample;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One split of one graph: train the victims, run the attacks, and measure each victim on each freshly built attacked
 * graph. All victims share one seed and all attacks another, so that comparisons are paired and adding either changes
 * no other number.
 */
public final class Trial {
    private final Study study;
    private final Dataset data;
    private final Graph graph;
    private final int index;
    private final long seed;
    private final Split split;
    private final Observer observer;
    private final List<Measurement> measurements = new ArrayList<>();
    private final List<TargetOutcome> outcomes = new ArrayList<>();
    private final List<Shortfall> shortfalls = new ArrayList<>();
    private final List<Timing> timings = new ArrayList<>();
    private final List<Trained> victims;
    private final Trained audited;
    private final Witness witness;

    private record Trained(Victim victim, Model model, Prediction clean) {}

    private Trial(Study study, Dataset data, int index, Observer observer) {
        this.study = study;
        this.data = data;
        this.graph = data.graph();
        this.index = index;
        this.seed = study.seedOf(index);
        this.split = study.splitOf(data, index);
        this.observer = observer;
        this.victims = study.victims().stream().map(this::trainClean).toList();
        this.audited = victims.get(study.victims().indexOf(study.audited()));
        this.witness = new Witness(split, audited.victim.name(), audited.clean, study.seed());
    }

    public static TrialResult run(Study study, Dataset data, int index, Observer observer) {
        return new Trial(study, data, index, observer).run();
    }

    private TrialResult run() {
        victims.forEach(trained -> witness.sawPrediction(Condition.clean(trained.victim.name()), trained.clean));
        Knowledge knowledge = Knowledge.of(graph, split, Seeds.derive(seed, "surrogates"));
        for (Plan plan : study.plans()) {
            for (Budget budget : plan.budgets()) {
                attackAll(plan, budget, informed(knowledge, plan.attack()));
            }
        }
        for (Named<Graph> replay : study.replays()) {
            evaluate(
                    new Attacked(
                            replay.name(),
                            Condition.NO_BUDGET,
                            names(victims),
                            replay.value(),
                            split,
                            new int[0],
                            Optional.empty()),
                    victims);
        }
        return new TrialResult(
                data.name(),
                index,
                measurements,
                outcomes,
                shortfalls,
                witness.evidence(fewestFlips(knowledge)),
                timings);
    }

    private Optional<FlipSearch> fewestFlips(Knowledge knowledge) {
        if (index > 0 || !study.searchesFlips() || audited.victim.ignoresEdges()) {
            return Optional.empty();
        }
        return Optional.of(FlipSearch.run(
                audited.victim.transparent() ? knowledge.holding(audited.model) : knowledge, witness.correctNodes()));
    }

    private Trained trainClean(Victim victim) {
        Condition clean = Condition.clean(victim.name());
        Model model = train(clean, victim, graph);
        Prediction prediction = predict(clean, model, graph);
        measure(clean, Metric.TARGET_SIMILARITY, prediction.targetSimilarity());
        return new Trained(victim, model, prediction);
    }

    private Knowledge informed(Knowledge knowledge, Attack attack) {
        Knowledge labelled = attack.seesTestLabels() ? knowledge.revealing(graph.labels()) : knowledge;
        // Targets that a baseline without edges also gets right would be unusually easy to defend.
        List<Prediction> clean = victims.stream()
                .filter(trained -> trained.victim.equals(audited.victim) || !trained.victim.ignoresEdges())
                .map(Trained::clean)
                .toList();
        return attack.family() == Family.TARGETED
                ? labelled.targeting(study.targeting().of(data, split, clean, seed))
                : labelled;
    }

    /** One attacked graph serves every victim that the attacker does not hold. */
    private void attackAll(Plan plan, Budget budget, Knowledge knowledge) {
        List<Trained> unseen = new ArrayList<>();
        for (Trained trained : victims) {
            if (trained.victim.accessFor(plan.attack()) == Access.VICTIM) {
                attack(plan, budget, knowledge.holding(trained.model), List.of(trained));
            } else {
                unseen.add(trained);
            }
        }
        if (!unseen.isEmpty()) {
            attack(plan, budget, knowledge, unseen);
        }
    }

    private void attack(Plan plan, Budget budget, Knowledge knowledge, List<Trained> victims) {
        Family family = plan.attack().family();
        int allowance = family.allowance(budget, graph, knowledge.targets());
        String served = victims.size() == 1 ? victims.get(0).victim.name() : Timing.ALL_VICTIMS;

        double surrogateBefore = knowledge.surrogateSeconds();
        long start = System.nanoTime();
        boolean futile = knowledge.victim().isPresent() && victims.get(0).victim.ignoresEdges();
        Perturbation edits = futile
                ? Perturbation.ofFlips(List.of())
                : plan.attack().perturb(knowledge, allowance, Seeds.derive(seed, "attack"));
        double surrogate = knowledge.surrogateSeconds() - surrogateBefore;
        timings.add(new Timing(served, plan.name(), budget.text(), Phase.SURROGATE, surrogate));
        timings.add(new Timing(served, plan.name(), budget.text(), Phase.ATTACK, secondsSince(start) - surrogate));

        Referee.check(family, knowledge, allowance, edits);
        int allowed =
                family == Family.INJECTION ? LinkBudget.of(knowledge, allowance).total() : allowance;
        if (!futile && edits.edgesChanged() < allowed) {
            shortfalls.add(new Shortfall(served, plan.name(), budget.text(), allowed, edits.edgesChanged()));
        }
        int[] targets = family == Family.TARGETED ? knowledge.targets() : new int[0];
        evaluate(
                new Attacked(
                        plan.name(),
                        budget.text(),
                        names(victims),
                        edits.applyTo(graph),
                        split,
                        targets,
                        Optional.of(edits)),
                victims);
    }

    private void evaluate(Attacked attacked, List<Trained> victims) {
        observer.attacked(index, attacked);
        Graph changed = attacked.graph();
        List<Flip> flips = graph.adjacency().differences(changed.adjacency());
        witness.sawEdits(attacked, flips);
        double statistic = DegreeSample.of(graph.adjacency()).statistic(DegreeSample.of(changed.adjacency()));
        for (Trained trained : victims) {
            for (Stage stage : study.stages()) {
                if (stage == Stage.POISONING && !trained.victim.trainable()) {
                    continue;
                }
                Condition condition = new Condition(trained.victim.name(), attacked.attack(), attacked.budget(), stage);
                boolean unmoved =
                        trained.victim.ignoresEdges() && attacked.edits().isPresent();
                Model model = stage == Stage.POISONING && !unmoved
                        ? train(condition, trained.victim, changed)
                        : trained.model;
                Prediction prediction = predict(condition, model, changed);
                witness.sawPrediction(condition, prediction);
                witness.sawOutcome(condition, attacked.targets(), flips, prediction);
                followTargets(condition, attacked.targets(), flips, trained.clean, prediction);
                measure(condition, Metric.DEGREE_STATISTIC, statistic);
                measure(condition, Metric.NODES_INJECTED, changed.nodeCount() - graph.nodeCount());
                measure(condition, Metric.EDGES_CHANGED, flips.size());
            }
        }
    }

    private Model train(Condition condition, Victim victim, Graph on) {
        return timed(condition, Phase.TRAIN, () -> victim.trainer().train(on, split, study.victimSeedOf(index)));
    }

    private Prediction predict(Condition condition, Model model, Graph on) {
        Prediction prediction = timed(condition, Phase.EVALUATE, () -> model.predict(on));
        measure(condition, Metric.ACCURACY, prediction.accuracy(split.test()));
        measure(condition, Metric.MACRO_F1, prediction.macroF1(split.test()));
        observer.evaluated(index, condition, prediction);
        return prediction;
    }

    private void followTargets(
            Condition condition, int[] targets, List<Flip> flips, Prediction before, Prediction after) {
        int overturned = 0;
        for (int node : targets) {
            int own = (int) flips.stream()
                    .filter(flip -> flip.u() == node || flip.v() == node)
                    .count();
            TargetOutcome outcome =
                    new TargetOutcome(condition, node, graph.degree(node), own, before.label(node), after.label(node));
            outcomes.add(outcome);
            overturned += outcome.overturned() ? 1 : 0;
        }
        if (targets.length > 0) {
            measure(condition, Metric.SUCCESS_RATE, (double) overturned / targets.length);
        }
    }

    private void measure(Condition condition, Metric metric, double value) {
        measurements.add(new Measurement(condition, metric, value));
    }

    private <T> T timed(Condition condition, Phase phase, Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        timings.add(new Timing(condition.victim(), condition.attack(), condition.budget(), phase, secondsSince(start)));
        return result;
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private static List<String> names(List<Trained> victims) {
        return victims.stream().map(trained -> trained.victim.name()).toList();
    }
}
