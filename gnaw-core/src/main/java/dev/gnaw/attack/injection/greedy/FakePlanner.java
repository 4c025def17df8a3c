package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.Surrogates;
import dev.gnaw.attack.injection.FilterEvasion;
import dev.gnaw.attack.search.Objective;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.threat.LinkBudget;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Places fakes on two-layer GCNs, where a link's gain has a closed form. It raises the {@link Objective}: each
 * fake, the largest first, takes the class and the links with the greatest marginal gain, and then the features that
 * the gradient asks for. Further passes place each fake again.
 */
final class FakePlanner {
    /** The ensemble's hidden units in all, when its size is not given. */
    private static final int ENSEMBLE_WIDTH = 128;

    private static final int PASSES = 2;

    /** With no more links than this, the search that follows on a held victim moves them better than passes would. */
    private static final int FEW_LINKS = 2_000;

    /** The spread of each member's logits: about that of a trained GCN. */
    private static final double SPREAD = 2;

    /** The fewest nodes to choose among, for each edge of the budget, before labelled nodes' neighbours are let in. */
    private static final double CHOICE_AN_EDGE = 0.5;

    /** A shape for {@link Objective#eased}. */
    private record Ramp(double width, double step) {
        /** Where the victim may differ from the plan, pushing past the boundary is still worth something. */
        static final Ramp LOOSE = new Ramp(0.6, 0.5);

        /** A narrower one would pile many links on a few nodes, which their neighbours' links then fell again. */
        static final Ramp WIDE = new Ramp(1.2, 0.9);

        /** Training again undoes what only just tips one set of weights over. */
        static final Ramp STEPLESS = new Ramp(0.6, 0);
    }

    private final GreedyInjection settings;
    private final Knowledge knowledge;
    private final Optional<SimilarityFilter> filter;
    private final Graph seen;
    private final FilterEvasion evasion;
    private final LinkBudget budget;
    private final int[] degrees;
    private final double[] exposure;
    private final int[] pool;
    private final Approximations approximations;

    FakePlanner(GreedyInjection settings, Knowledge knowledge, Optional<SimilarityFilter> filter, long seed) {
        Graph graph = knowledge.graph();
        this.settings = settings;
        this.knowledge = knowledge;
        this.filter = filter;
        this.seen = filter.map(rule -> rule.prune(graph)).orElse(graph);
        this.evasion = new FilterEvasion(knowledge, filter);
        this.budget = knowledge.threat().links();
        this.degrees = budget.sampleDegrees(graph, seed);
        IntArrays.quickSort(degrees, (a, b) -> Integer.compare(b, a));
        this.exposure = exposure();
        this.pool = findPool();
        this.approximations = settings.exact()
                ? Approximations.none(graph.classCount())
                : Approximations.usual(budget.total(), pool.length);
    }

    static int surrogateCount(GreedyInjection settings, Graph graph) {
        int width = Surrogates.areCostly(graph) ? ENSEMBLE_WIDTH / 2 : ENSEMBLE_WIDTH;
        return settings.surrogates().orElse(width / Surrogates.width(graph));
    }

    /** The nodes that fakes may link to. */
    int[] pool() {
        return pool.clone();
    }

    /** Whether a training would meet most of the fakes' links. */
    boolean isExposed() {
        return 2 * hidden(pool) < pool.length;
    }

    /** Whether its passes leave a search little to gain for its cost. */
    boolean isThorough() {
        return plansOnVictim() && budget.total() > FEW_LINKS && settings.effort() <= 1;
    }

    /** Whether the victim is held, and is itself the GCN that fakes are placed on. */
    private boolean plansOnVictim() {
        return filter.isEmpty()
                && knowledge.victim().flatMap(Model::twoLayerGcn).isPresent();
    }

    /** Returns the fakes that harm the attacker's own surrogates most. */
    Perturbation transferred() {
        IncrementalGcn model = tracking(ensemble(knowledge.limitedTo(Access.SURROGATE)));
        Objective objective = Objective.of(knowledge, model.allLogits(seen.nodeCount()), DecisionRule.ARGMAX);
        return place(model, objective, Ramp.LOOSE, knowledge.graph().isLarge() ? 0 : PASSES, edits -> {});
    }

    /** Returns fakes that were placed with the victim in the loop, to correct what its stand-in gets wrong. */
    Perturbation aimed(Opponent opponent) {
        double spread = new Prediction(knowledge.graph(), opponent.cleanLogits()).spread();
        IncrementalGcn model = tracking(ensemble(knowledge).withSpread(spread, seen));
        boolean many = budget.total() > FEW_LINKS;
        Ramp ramp = settings.poisoning() ? Ramp.STEPLESS : many ? Ramp.WIDE : Ramp.LOOSE;
        // A pass fits the fakes to these very weights. On a large graph that pays only if they stay.
        int passes = !knowledge.graph().isLarge() ? PASSES : settings.poisoning() ? 0 : 1;
        return place(model, opponent.objective(), ramp, many ? passes : 0, edits -> {
            if (!plansOnVictim()) {
                model.anchor(edits.fakes().isEmpty() ? opponent.cleanLogits() : opponent.logits(edits));
            }
        });
    }

    private IncrementalGcn tracking(TwoLayerGcn gcn) {
        return new IncrementalGcn(gcn, seen, degrees.length, approximations.tolerance(), approximations.hubDegree());
    }

    private Perturbation place(
            IncrementalGcn model, Objective objective, Ramp ramp, int usualPasses, Consumer<Perturbation> beforeRound) {
        IncrementalObjective tracked = new IncrementalObjective(
                model, objective.eased(ramp.width, ramp.step).levelled());
        return new FakePlacement(knowledge, tracked, evasion, pool, settings.fittings(), approximations)
                .run(degrees, settings.passes().orElse(usualPasses), beforeRound);
    }

    /** The victim itself if it is held and has this form, and otherwise surrogates. */
    private TwoLayerGcn ensemble(Knowledge holder) {
        int count = surrogateCount(settings, seen);
        Stream<? extends Model> members = holder.victim()
                .filter(victim -> victim.twoLayerGcn().isPresent())
                .map(Stream::of)
                .orElseGet(() -> holder.surrogates().trainQuickly(Gcn::new, count, filter).stream()
                        .map(Model.class::cast));
        // At one scale, or those that stopped training late would outvote the rest.
        return TwoLayerGcn.average(
                members.map(member -> member.twoLayerGcn().orElseThrow().withSpread(SPREAD, seen))
                        .toList());
    }

    /**
     * The targets that may be linked to. Training a two-layer model, and choosing when to stop, meet a fake only if it
     * links to a training or validation node or to a neighbour of one. Where that leaves too few, the least exposed of
     * the others are let in.
     */
    private int[] findPool() {
        int[] linkable = Arrays.stream(knowledge.goal().nodes())
                .filter(knowledge.threat()::acceptsFakes)
                .toArray();
        int[] reachable = Arrays.stream(linkable).filter(evasion::canReach).toArray();
        int[] nodes = reachable.length == 0 ? linkable : reachable;
        if (!settings.unseen()) {
            return nodes;
        }
        IntArrays.stableSort(nodes, (a, b) -> Double.compare(exposure[a], exposure[b]));
        double needed = Math.max(2 * budget.cap(), Math.min(CHOICE_AN_EDGE * budget.total(), nodes.length / 2.0));
        return Arrays.copyOf(nodes, (int) Math.min(nodes.length, Math.max((double) hidden(nodes), needed)));
    }

    /** For each node, the weight with which the labelled nodes hear it. */
    private double[] exposure() {
        double[] heard = new double[seen.nodeCount()];
        for (int labelled : knowledge.split().known()) {
            for (int node : seen.adjacency().neighbours(labelled)) {
                heard[node] +=
                        IncrementalGcn.scaleAt(seen.degree(labelled)) * IncrementalGcn.scaleAt(seen.degree(node));
            }
        }
        return heard;
    }

    private long hidden(int[] nodes) {
        return Arrays.stream(nodes).filter(node -> exposure[node] == 0).count();
    }
}
