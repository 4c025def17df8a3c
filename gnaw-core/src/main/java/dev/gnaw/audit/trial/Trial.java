package dev.gnaw.audit.trial;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.threat.CertifiedBound;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Named;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.TrialResult.ModelUse;
import dev.gnaw.audit.TrialResult.Phase;
import dev.gnaw.audit.TrialResult.SanityCheck;
import dev.gnaw.audit.TrialResult.Shortfall;
import dev.gnaw.audit.TrialResult.Timing;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.evidence.EvidenceCollector;
import dev.gnaw.audit.evidence.FlipSearch;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.certified.Distilled;
import dev.gnaw.model.decision.DecisionRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One split of one graph: train the victims, run the attacks, and measure each victim on each freshly built attacked
 * graph. All victims share one seed and all attacks another, so that comparisons are paired and adding either changes
 * no other number.
 */
public final class Trial {
    /** Rough shares of a trial's time, for showing progress. */
    private static final double TRAINING = 0.1;

    private static final double ATTACKING = 0.7;
    private static final double MEASURING = 0.2;

    private final TrialSetup setup;
    private final Study study;
    private final Observer observer;
    private final Scorecard scorecard;
    private final Headroom headroom;
    private final List<TrainedVictim> victims = new ArrayList<>();
    private final List<Shortfall> shortfalls = new ArrayList<>();
    private final List<ModelUse> uses = new ArrayList<>();
    private final List<Timing> timings = new CopyOnWriteArrayList<>();
    private final List<Model> opened = new CopyOnWriteArrayList<>();

    private Trial(TrialSetup setup, Observer observer) {
        this.setup = setup;
        this.study = setup.study();
        this.observer = observer;
        this.scorecard = new Scorecard(setup);
        this.headroom = MemoryPlan.of(study, setup.data()).headroom(study.trials());
    }

    /** Runs one trial of a study that has been {@link Study#check checked}, and returns what it found. */
    public static TrialResult run(Study study, Dataset data, int index, Observer observer) {
        return run(TrialSetup.of(study, data, index), observer);
    }

    /** The same on a split of the caller's choice. */
    public static TrialResult run(TrialSetup setup, Observer observer) {
        Trial trial = new Trial(setup, observer);
        try {
            return trial.run();
        } finally {
            trial.opened.forEach(Model::close);
        }
    }

    private TrialResult run() {
        train();
        boolean first = setup.index() == 0;
        List<SanityCheck> checks = victims.stream()
                .filter(trained -> first)
                .map(trained -> SanityChecks.of(setup, trained))
                .toList();
        TrainedVictim audited = victims.get(study.victims().indexOf(study.audited()));
        EvidenceCollector evidence =
                new EvidenceCollector(setup.data(), setup.split(), audited.name(), audited.clean(), study.seed());
        victims.forEach(trained -> evidence.sawPrediction(Condition.clean(trained.name()), trained.clean()));

        Knowledge outsider = Knowledge.of(setup.graph(), setup.split(), setup.seed("surrogates"));
        long bytes = MemoryPlan.toMeasure(study, setup.graph());
        attack(outsider, outcome -> headroom.spend(bytes, () -> measure(outcome, evidence)));
        study.replays().forEach(replay -> measure(replay, evidence));
        Optional<FlipSearch> fewestFlips = Optional.of(audited)
                .filter(trained ->
                        first && study.searchesFlips() && !trained.victim().ignoresEdges())
                .map(trained -> fewestFlips(trained, outsider, evidence.correctNodes()));
        return new TrialResult(
                setup.data().name(),
                setup.index(),
                scorecard.measurements(),
                scorecard.targets(),
                shortfalls,
                uses,
                checks,
                evidence.evidence(fewestFlips, audited.certificate()),
                timings);
    }

    /** Victims train side by side, on whatever threads and memory the trials leave. Students wait for teachers. */
    private void train() {
        long bytes = MemoryPlan.toTrain(study.victims(), setup.graph());
        for (boolean students : new boolean[] {false, true}) {
            List<Victim> group = study.victims().stream()
                    .filter(victim -> students == (victim.trainer() instanceof Distilled))
                    .toList();
            List<Victim> taught = group.stream().map(this::withTrainedTeacher).toList();
            Parallel.pipe(
                    group.size(),
                    at -> headroom.spending(bytes, () -> train(group.get(at), taught.get(at))),
                    victims::add);
        }
        victims.sort(Comparator.comparingInt(trained -> study.victims().indexOf(trained.victim())));
        victims.forEach(scorecard::clean);
    }

    private TrainedVictim train(Victim victim, Victim taught) {
        Condition condition = Condition.clean(victim.name());
        Model model = timed(condition, Phase.TRAIN, () -> setup.train(taught, setup.blind()));
        if (victim.trainable()) {
            opened.add(model);
        }
        Prediction clean = timed(condition, Phase.EVALUATE, () -> setup.cleanPrediction(victim, model));
        observer.trained(setup.index(), victim, model);
        observer.advanced(TRAINING / study.victims().size());
        return new TrainedVictim(victim, model, clean);
    }

    /** A student's own teacher is often a victim too. It has the same seed, so training it again would give the same weights. */
    private Victim withTrainedTeacher(Victim victim) {
        if (!(victim.trainer() instanceof Distilled student)
                || victim.teacher().isPresent()
                || student.training().hardening().selfTrains()) {
            return victim;
        }
        return victims.stream()
                .filter(trained -> trained.victim().trainer().equals(student.teacher()))
                .findFirst()
                .map(trained -> victim.taughtBy(trained.model()))
                .orElse(victim);
    }

    /** The attacks too run side by side, and are measured in order. */
    private void attack(Knowledge outsider, Consumer<AttackStep.Outcome> measuring) {
        List<AttackStep> steps = study.plans().stream()
                .flatMap(plan ->
                        plan.budgets().stream().flatMap(budget -> AttackStep.of(setup, plan, budget, victims).stream()))
                .toList();
        double cost = steps.stream()
                .mapToDouble(step -> step.relativeCost(setup.graph()))
                .sum();
        Parallel.pipe(
                steps.size(),
                at -> {
                    AttackStep step = steps.get(at);
                    AttackStep.Outcome outcome =
                            headroom.spending(step.bytesNeeded(setup), () -> step.run(setup, outsider));
                    observer.advanced(step.isFutile() ? 0 : ATTACKING * step.relativeCost(setup.graph()) / cost);
                    return outcome;
                },
                measuring);
    }

    private void measure(AttackStep.Outcome outcome, EvidenceCollector evidence) {
        AttackStep step = outcome.step();
        Plan plan = step.plan();
        String budget = step.budget().text();
        Perturbation edits = outcome.edits();
        timings.add(new Timing(step.served(), plan.name(), budget, Phase.SURROGATE, outcome.surrogateSeconds()));
        timings.add(new Timing(step.served(), plan.name(), budget, Phase.ATTACK, outcome.seconds()));
        int spent = edits.edgesChanged() + edits.changes().size();
        // An account that is already hidden has no use for the rest of its own budget.
        if (spent < outcome.allowed() && step.budget().perNode().isEmpty()) {
            shortfalls.add(new Shortfall(step.served(), plan.name(), budget, outcome.allowed(), spent));
        }
        if (step.held() && plan.attack().isSteeredBy(step.victims().get(0).model())) {
            uses.add(new ModelUse(step.served(), plan.name(), budget, outcome.queries()));
        }
        EditedGraph edited = new EditedGraph(setup.blind(), edits);
        Attacked attacked = new Attacked(
                plan.name(),
                budget,
                names(step.victims()),
                edited.graph().withLabelsFrom(setup.graph()),
                setup.split(),
                step.targetNodes(),
                Optional.of(edits));
        measure(
                attacked,
                Optional.of(outcome),
                step.victims(),
                edited.graph(),
                model -> model.logits(edited),
                evidence);
        observer.advanced(MEASURING
                / study.plans().size()
                / plan.budgets().size()
                * step.victims().size()
                / victims.size());
    }

    private void measure(Named<Graph> replay, EvidenceCollector evidence) {
        Graph blind = replay.value().withLabelsOf(setup.split().known());
        Attacked attacked = new Attacked(
                replay.name(),
                Condition.NO_BUDGET,
                names(victims),
                replay.value(),
                setup.split(),
                new int[0],
                Optional.empty());
        measure(
                attacked,
                Optional.empty(),
                victims,
                blind,
                model -> model.predict(blind).logits(),
                evidence);
    }

    /** Measures each victim in each setting. The outcome is empty for a graph that was attacked elsewhere. */
    private void measure(
            Attacked attacked,
            Optional<AttackStep.Outcome> outcome,
            List<TrainedVictim> tried,
            Graph blind,
            Function<Model, DenseMatrix> logitsOf,
            EvidenceCollector evidence) {
        Optional<Plan> plan = outcome.map(each -> each.step().plan());
        observer.attacked(setup.index(), attacked);
        Changes changes =
                Changes.of(setup.graph(), blind, plan.map(each -> each.attack().family()));
        evidence.sawEdits(attacked, changes.flips());
        for (TrainedVictim trained : tried) {
            for (Stage stage :
                    study.stagesOf(trained.victim(), plan.map(Plan::stages).orElse(Stage.ATTACKED))) {
                Condition condition = new Condition(trained.name(), attacked.attack(), attacked.budget(), stage);
                DenseMatrix logits;
                if (stage == Stage.POISONING && reachesTraining(changes, trained.victim())) {
                    try (Model poisoned = timed(condition, Phase.TRAIN, () -> setup.train(trained.victim(), blind))) {
                        logits = timed(condition, Phase.EVALUATE, () -> logitsOf.apply(poisoned));
                    }
                } else {
                    logits = timed(condition, Phase.EVALUATE, () -> logitsOf.apply(trained.model()));
                }
                Prediction after =
                        new Prediction(attacked.graph(), logits, trained.clean().rule());
                scorecard.attacked(condition, changes, attacked.targets(), trained.clean(), after);
                outcome.filter(each -> stage == Stage.EVASION)
                        .flatMap(
                                each -> trained.certificate().flatMap(proof -> CertifiedBound.of(proof, each.threat())))
                        .ifPresent(bound ->
                                scorecard.certified(condition, bound, changes.flips(), trained.clean(), after));
                evidence.sawPrediction(condition, after);
                evidence.sawOutcome(
                        condition, attacked, plan.map(each -> each.attack().goal()), changes.flips(), after);
            }
        }
    }

    /** Whether training again could give another model than the clean one. */
    private boolean reachesTraining(Changes changes, Victim victim) {
        if (changes.features().orElse(0) > 0) {
            return true;
        } else if (victim.ignoresEdges() && !victim.trainer().memorises()) {
            return false;
        }
        int[] hidden = study.inductive() ? setup.split().test() : new int[0];
        return changes.injects()
                || changes.flips().stream()
                        .anyMatch(flip ->
                                Arrays.binarySearch(hidden, flip.u()) < 0 && Arrays.binarySearch(hidden, flip.v()) < 0);
    }

    private FlipSearch fewestFlips(TrainedVictim audited, Knowledge outsider, int[] correct) {
        DecisionRule rule = audited.clean().rule();
        Knowledge knowledge = setup.brief(outsider, rule.hasPositive() ? Aim.HIDE : Aim.ACCURACY, rule)
                .revealing(setup.graph().labels())
                .holding(audited.model().focusedOn(correct));
        int[] nodes = Arrays.stream(correct)
                .filter(node -> knowledge.goal().concerns(setup.graph().label(node)))
                .toArray();
        return FlipSearch.run(knowledge, nodes, setup.seed("fewest flips"));
    }

    private <T> T timed(Condition condition, Phase phase, Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        double seconds = (System.nanoTime() - start) / 1e9;
        timings.add(new Timing(condition.victim(), condition.attack(), condition.budget(), phase, seconds));
        return result;
    }

    private static List<String> names(List<TrainedVictim> victims) {
        return victims.stream().map(TrainedVictim::name).toList();
    }
}
