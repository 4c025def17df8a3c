package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.LinkBudget;
import dev.gnaw.attack.injection.Disguise;
import dev.gnaw.attack.injection.InjectionAttack;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.IncrementalGcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.TwoLayerGcn;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Gnaw's own injection attack, under LPGIA's budget, degrees, feature domain and knowledge. It lowers the {@link
 * ExpectedAccuracy} of an ensemble of surrogates directly: each fake, the largest first, takes the class and the links
 * with the greatest marginal gain, and then the features that the gradient asks for. Further passes place each fake
 * again. Time is about linear in the graph.
 */
public record GreedyInjection(
        @Setting("surrogates whose logits are averaged; auto is 8, or 2 for more than 16 classes")
        OptionalInt surrogates,

        @Setting("passes that place each fake again; auto is 2, or 0 above a mean degree of 50")
        OptionalInt passes,

        @Setting("gradient steps on each fake's features") int fittings,

        @Setting("keep fakes away from labelled nodes, so that retraining cannot learn to ignore them")
        boolean unseen,

        @Setting("least cosine between a fake and its neighbours; auto follows a held victim's filter")
        OptionalDouble similarity,

        @Setting("take every gain anew for each fake, which is quadratic in the graph")
        boolean exact,

        @Setting(Access.HELP) Access access)
        implements InjectionAttack {
    /** The ensemble's hidden units in all, when its size is not given. */
    private static final int ENSEMBLE_WIDTH = 128;

    /** A fake costs the square of the mean degree. Above this, placing it again is not worth that. */
    private static final int DENSE = 50;

    /** The spread of each member's logits: about that of a trained GCN. */
    private static final double SPREAD = 2;

    /** As shares of the spread of the logits. An attacker who holds the victim needs less room for error. */
    private static final double SURROGATE_TEMPERATURE = 0.35;

    private static final double VICTIM_TEMPERATURE = 0.2;

    /** The fewest nodes to choose among, for each edge of the budget, before labelled nodes' neighbours are let in. */
    private static final double CHOICE_AN_EDGE = 0.5;

    public GreedyInjection {
        Settings.requireBetween("surrogates", surrogates.orElse(1), 1, 100);
        Settings.requireBetween("passes", passes.orElse(0), 0, 100);
        Settings.requireBetween("fittings", fittings, 0, 100);
        Settings.requireBetween("similarity", similarity.orElse(0), 0, 1);
    }

    public static GreedyInjection defaults() {
        return new GreedyInjection(
                OptionalInt.empty(), OptionalInt.empty(), 2, true, OptionalDouble.empty(), false, Access.SURROGATE);
    }

    @Override
    public long bytesNeeded(Graph graph, Split split, int fakes) {
        int width = surrogates.isPresent() ? surrogates.getAsInt() * Knowledge.surrogateWidth(graph) : ENSEMBLE_WIDTH;
        return Math.max(
                InjectionAttack.super.bytesNeeded(graph, split, fakes), new Footprint(graph).incremental(width));
    }

    @Override
    public List<Fake> inject(Knowledge knowledge, int fakes, long seed) {
        Graph graph = knowledge.graph();
        Optional<SimilarityFilter> filter = filter(knowledge);
        Graph seen = filter.map(rule -> rule.prune(graph)).orElse(graph);
        Disguise disguise = new Disguise(knowledge, filter);
        LinkBudget budget = LinkBudget.of(knowledge, fakes);
        int[] degrees = budget.sampleDegrees(graph, seed);
        IntArrays.quickSort(degrees, (a, b) -> Integer.compare(b, a));
        int[] pool = pool(knowledge, seen, disguise, budget);

        int repeats = passes.orElse(2L * graph.edgeCount() > (long) DENSE * graph.nodeCount() ? 0 : 2);
        Shortcuts shortcuts = exact ? Shortcuts.none(graph.classCount()) : Shortcuts.USUAL;
        Function<TwoLayerGcn, IncrementalGcn> live = gcn -> new IncrementalGcn(gcn, seen, fakes, shortcuts.tolerance());
        Function<Outlook, Campaign> campaign =
                outlook -> new Campaign(knowledge, outlook, disguise, pool, fittings, shortcuts);

        Knowledge outsider = knowledge.limitedTo(Access.SURROGATE);
        ExpectedAccuracy objective =
                ExpectedAccuracy.of(outsider, outsider.guess().logits(), SURROGATE_TEMPERATURE * SPREAD);
        Supplier<Perturbation> transferred =
                () -> campaign.apply(new Outlook(live.apply(ensemble(outsider, filter, seen)), objective))
                        .run(degrees, repeats, edits -> {});
        if (knowledge.victim().isEmpty()) {
            return transferred.get().fakes();
        }

        // With the victim in the loop, which corrects what its stand-in gets wrong about the fakes so far.
        Model victim = knowledge.model();
        double spread = victim.predict(graph).spread();
        ExpectedAccuracy sharper = objective.at(VICTIM_TEMPERATURE * spread);
        TwoLayerGcn standIn = ensemble(knowledge, filter, seen).withSpread(spread, seen);
        Outlook anchored = new Outlook(live.apply(standIn), sharper);
        Perturbation aimed = campaign.apply(anchored)
                .run(degrees, repeats, edits -> anchored.anchor(victim.predict(edits.applyTo(graph))));
        // Unless the victim is its own stand-in, that may mislead, so what works on plain GCNs is tried as well.
        return new GradientFitting(knowledge, sharper, disguise)
                .best(knowledge.holdsTwoLayerGcn() ? List.of(aimed) : List.of(transferred.get(), aimed))
                .fakes();
    }

    private Optional<SimilarityFilter> filter(Knowledge knowledge) {
        if (similarity.isEmpty()) {
            return knowledge.filter();
        }
        return Optional.of(new SimilarityFilter(SimilarityFilter.Measure.COSINE, similarity.getAsDouble()))
                .filter(rule -> rule.threshold() > 0);
    }

    private TwoLayerGcn ensemble(Knowledge knowledge, Optional<SimilarityFilter> pruning, Graph seen) {
        int count = surrogates.orElse(ENSEMBLE_WIDTH / Knowledge.surrogateWidth(knowledge.graph()));

        // At one scale, or those that stopped training late would outvote the rest.
        return TwoLayerGcn.average(knowledge.standIns(count, pruning).stream()
                .map(member -> member.withSpread(SPREAD, seen))
                .toList());
    }

    /**
     * The targets that may be linked to. Training a two-layer model, and choosing when to stop, meet a fake only if it
     * links to a training or validation node or to a neighbour of one. Where that leaves too few, the least exposed of
     * the others are let in.
     */
    private int[] pool(Knowledge knowledge, Graph seen, Disguise disguise, LinkBudget budget) {
        int[] reachable =
                Arrays.stream(knowledge.targets()).filter(disguise::canReach).toArray();
        int[] nodes = reachable.length == 0 ? knowledge.targets() : reachable;
        if (!unseen) {
            return nodes;
        }
        double[] exposure = new double[seen.nodeCount()];
        for (int labelled : knowledge.split().known()) {
            for (int node : seen.adjacency().neighbours(labelled)) {
                exposure[node] +=
                        IncrementalGcn.scaleAt(seen.degree(labelled)) * IncrementalGcn.scaleAt(seen.degree(node));
            }
        }
        IntArrays.stableSort(nodes, (a, b) -> Double.compare(exposure[a], exposure[b]));
        int hidden =
                (int) Arrays.stream(nodes).filter(node -> exposure[node] == 0).count();
        double needed = Math.max(2 * budget.cap(), Math.min(CHOICE_AN_EDGE * budget.total(), nodes.length / 2.0));
        return Arrays.copyOf(nodes, (int) Math.min(nodes.length, Math.max(hidden, needed)));
    }
}
