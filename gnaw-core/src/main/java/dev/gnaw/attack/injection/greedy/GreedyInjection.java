package dev.gnaw.attack.injection.greedy;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.Surrogates;
import dev.gnaw.attack.search.Effort;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.search.SearchAttack;
import dev.gnaw.attack.search.Searches;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Gnaw's own injection attack, within the link budget and the feature domain of LPGIA. Fakes are first placed on
 * surrogates or, for an attacker who hides, as sock puppets of its own nodes. The victim's own logits then decide, in
 * turns, their features and their links. Time is about linear in the graph.
 */
public record GreedyInjection(
        @Setting(Aim.HELP) Aim goal,
        @Setting(LABELS_HELP) boolean labels,

        @Setting("give each fake the very features of a real node, so that it passes a glance")
        boolean copies,

        @Setting("surrogates whose logits are averaged; auto is 8, or fewer for a large graph or many classes")
        OptionalInt surrogates,

        @Setting("passes that place each fake again; auto is 2, or at most 1 on a large graph")
        OptionalInt passes,

        @Setting("gradient steps on each fake's features") int fittings,

        @Setting("keep fakes away from labelled nodes, so that retraining cannot learn to ignore them")
        boolean unseen,

        @Setting(POISONING_HELP) boolean poisoning,

        @Setting(SIMILARITY_HELP) OptionalDouble similarity,

        @Setting("take every gain anew for each fake, which is quadratic in the graph")
        boolean exact,

        @Setting(QUERIES_HELP) OptionalInt queries,
        @Setting(EFFORT_HELP) double effort,
        @Setting(Access.HELP) Access access)
        implements SearchAttack {
    /** How often features and links take turns. */
    private static final int ROUNDS = 2;

    /** A round that did less than this share of the damage is the last. */
    private static final double WORTHWHILE = 0.02;

    /** Fakes are settled in fewer calls than flips: they get one in so many of those that the model allows. */
    private static final int QUERY_SHARE = 5;

    private static final int QUERIES_A_FITTING = 30;

    /** Operations on rows for each round of links, as in {@code greedy-flips}. */
    private static final long THOROUGH_WORK_A_LINK = 5_000;

    private static final long THOROUGH_WORK = 2_000_000;
    private static final long WORK_A_LINK = 300;

    public GreedyInjection {
        Settings.requireBetween("surrogates", surrogates.orElse(1), 1, 100);
        Settings.requireBetween("passes", passes.orElse(0), 0, 100);
        Settings.requireBetween("fittings", fittings, 0, 100);
        SearchAttack.requireUsable(similarity, queries, effort);
        InputException.require(goal != Aim.TARGETS, "goal must be accuracy, hide or frame");
    }

    public static GreedyInjection defaults() {
        return new GreedyInjection(
                Aim.ACCURACY,
                false,
                false,
                OptionalInt.empty(),
                OptionalInt.empty(),
                2,
                true,
                false,
                OptionalDouble.empty(),
                false,
                OptionalInt.empty(),
                1,
                Access.SURROGATE);
    }

    @Override
    public Family family() {
        return Family.INJECTION;
    }

    @Override
    public String variant() {
        return copies ? "copying real accounts" : similarity.orElse(0) > 0 ? "with fakes like their neighbours" : "";
    }

    @Override
    public void check(Graph graph) {
        SearchAttack.super.check(graph);
        InputException.require(
                graph.classCount() <= IncrementalObjective.MOST_CLASSES,
                "it takes at most %d classes",
                IncrementalObjective.MOST_CLASSES);
    }

    @Override
    public long bytesNeeded(Graph graph, Split split, int fakes) {
        if (!isPlannable()) {
            return SearchAttack.super.bytesNeeded(graph, split, fakes);
        }
        // It trains surrogates, plans, and may refine, one after the other. Wide surrogates hurry where that matters.
        Footprint bytes = new Footprint(graph);
        Gcn plain = Gcn.defaults();
        long planning = bytes.incremental(FakePlanner.surrogateCount(this, graph) * Surrogates.width(graph));
        long refining = bytes.whole() + bytes.incremental(plain.shape().hidden());
        return Math.max(plain.bytesNeeded(graph), Math.max(planning, refining));
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int fakes, long seed) {
        boolean plannable = isPlannable() && knowledge.threat().perNode().isEmpty();
        if (plannable && knowledge.victim().isEmpty()) {
            return new FakePlanner(this, knowledge, SimilarityFilter.cosine(similarity.orElse(0)), seed).transferred();
        }
        int useful = Math.max(QUERIES_A_FITTING, Opponent.usualQueries(knowledge, Model.USUAL_QUERIES) / QUERY_SHARE);
        Opponent opponent =
                new Opponent(knowledge, similarity, queries.orElse(Opponent.usualQueries(knowledge, useful)));
        FakeFitting fitting = new FakeFitting(opponent, copies, seed);
        if (knowledge.threat().hasSockPuppets()) {
            return fitting.interlinked(fitting.fitted(FirstFakes.puppets(opponent, copies, seed), QUERIES_A_FITTING));
        }
        if (!plannable) {
            return refined(
                    FirstFakes.spread(opponent, copies, seed), knowledge.goal().nodes(), opponent, fitting, seed);
        }
        return aimed(opponent, fitting, seed);
    }

    private boolean isPlannable() {
        return goal == Aim.ACCURACY && !copies;
    }

    /** Plans the fakes with the victim in the loop, and refines them where that can gain. */
    private Perturbation aimed(Opponent opponent, FakeFitting fitting, long seed) {
        Knowledge knowledge = opponent.knowledge();
        FakePlanner planner = new FakePlanner(this, knowledge, opponent.filter(), seed);
        Perturbation planned = planner.aimed(opponent);
        if (opponent.isOpaque()
                && opponent.standIn().members().get(0).twoLayerGcn().isEmpty()) {
            // The plan is for GCNs, which do not fit this victim, and its calls may be too few to make up for that.
            Opponent rehearsal = opponent.standingIn(opponent.standIn());
            planned = refined(planned, planner.pool(), rehearsal, new FakeFitting(rehearsal, copies, seed), seed);
        }
        // On a GCN the rounds only fit the fakes to one set of weights, which a training that meets them replaces.
        boolean futile = poisoning
                && planner.isExposed()
                && knowledge.model().twoLayerGcn().isPresent();
        return futile || planner.isThorough() ? planned : refined(planned, planner.pool(), opponent, fitting, seed);
    }

    /** Fits the features, and then moves the links among the pool, in each round. */
    private Perturbation refined(Perturbation start, int[] pool, Opponent opponent, FakeFitting fitting, long seed) {
        BitSet linkable = Arrays.stream(pool).collect(BitSet::new, BitSet::set, BitSet::or);
        Searches searches = new Searches(opponent, seed);
        long links = opponent.knowledge().threat().editLimit();
        long work = (long) (effort * Math.min(THOROUGH_WORK_A_LINK * links, THOROUGH_WORK + WORK_A_LINK * links));

        Perturbation fakes = start;
        double felled = opponent.felled(fakes);
        for (int left = ROUNDS; left > 0; left--) {
            Perturbation next = fitting.fitted(fakes, Math.min(QUERIES_A_FITTING, opponent.queriesLeft() / left / 2));
            next = searches.flips(
                    next, (u, v) -> linkable.get(Math.min(u, v)), new Effort(work, opponent.queriesLeft() / left - 1));
            double gain = opponent.felled(next) - felled;
            if (gain >= 0) {
                fakes = next;
                felled += gain;
            }
            if (gain < WORTHWHILE * felled) {
                break;
            }
        }
        return Perturbation.ofFakes(fakes.fakes().stream()
                .filter(fake -> !fake.neighbours().isEmpty())
                .toList());
    }
}
