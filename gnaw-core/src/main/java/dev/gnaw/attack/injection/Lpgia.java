package dev.gnaw.attack.injection;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.LabelPropagation;
import dev.gnaw.attack.injection.lpgia.Cluster;
import dev.gnaw.attack.injection.lpgia.Clustering;
import dev.gnaw.attack.injection.lpgia.FakeFeatures;
import dev.gnaw.attack.injection.lpgia.NodeScore;
import dev.gnaw.attack.injection.lpgia.VictimGroups;
import dev.gnaw.attack.threat.LinkBudget;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * The label-propagation-based global injection attack: Algorithm 1 of Zhu et al., "Node Injection Attack Based on Label
 * Propagation Against Graph Neural Network" (2024).
 *
 * <p>Each node is to be pushed to its second most likely class. A fake poses as one such class, and links to a cluster
 * of nodes that share it. After one pass over the graph, a fake costs its shortlist and the nodes that it moves.
 */
public record Lpgia(
        @Setting("weight of a node's own weakness against its reach (Eq. 14)")
        double beta,

        @Setting("share of a node's probabilities that comes from its neighbours (Eq. 6)")
        double alpha,

        @Setting("candidates kept by cluster score at each step, n_k")
        int retained,

        @Setting("surrogates whose linearised weights are averaged; auto is 20, or 2 on a large graph")
        OptionalInt surrogates,

        @Setting("most candidates of a group that one fake considers")
        int shortlist,

        @Setting("recompute the predictions after each fake")
        boolean refresh,

        @Setting("changes in logits below this wait until they have grown; 0 is exact")
        double tolerance,

        @Setting("how nodes are ranked") NodeScore nodes,
        @Setting("how a fake's neighbours are chosen") Clustering clusters,
        @Setting("how a fake's features are made") FakeFeatures features,
        @Setting(Access.HELP) Access access)
        implements InjectionAttack {

    public Lpgia {
        Settings.requireBetween("beta", beta, 0, 1);
        Settings.requireBetween("alpha", alpha, 0, 0.99);
        Settings.requireBetween("retained", retained, 1, 10_000);
        Settings.requireBetween("surrogates", surrogates.orElse(1), 1, 100);
        Settings.requireBetween("shortlist", shortlist, 1, Integer.MAX_VALUE);
        Settings.requireBetween("tolerance", tolerance, 0, 1);
    }

    public static Lpgia defaults() {
        return new Lpgia(
                0.5,
                0.9,
                10,
                OptionalInt.empty(),
                2000,
                true,
                0.01,
                NodeScore.PROPAGATION,
                Clustering.BALANCED,
                FakeFeatures.MAPPING,
                Access.SURROGATE);
    }

    @Override
    public List<Fake> inject(Knowledge knowledge, int fakes, long seed) {
        Graph graph = knowledge.graph();
        SplittableRandom random = Seeds.random(seed, "lpgia");

        // Lines 1 to 5
        Prediction prediction = knowledge.model().predict(graph);
        IncrementalGcn model = new IncrementalGcn(knowledge.standIn(), graph, fakes, tolerance);
        model.anchor(prediction.logits());
        LinkBudget links = knowledge.threat().links();
        LabelPropagation smoothed = new LabelPropagation(graph.adjacency(), prediction.logits(), alpha, fakes);
        int[] labels = knowledge.labelsFilledBy(node -> Selection.argMax(smoothed.distribution(node)));
        Function<Cluster, SparseVector> featuresFor =
                features.maker(knowledge, labels, () -> featureMap(knowledge), random);
        VictimGroups groups = group(knowledge, labels, smoothed, model, random);

        // Lines 11 to 22. Edges that a small group could not take go to later fakes.
        List<Fake> injected = new ArrayList<>();
        int owed = 0;
        for (int degree : links.sampleDegrees(graph, seed)) {
            int label = groups.targetLabel(groups.best());
            Cluster cluster = new Cluster(label, graph.classCount(), node -> contribution(smoothed, model, node));
            clusters.fill(cluster, groups, Math.min(links.cap(), degree + owed), retained, random);
            owed += degree - cluster.size();
            Fake fake = new Fake(featuresFor.apply(cluster), cluster.nodes());
            injected.add(fake);
            if (refresh) {
                model.inject(fake);
                smoothed.refresh(cluster.nodes(), model);
                model.commit();
            }
        }
        return injected;
    }

    private DenseMatrix featureMap(Knowledge knowledge) {
        int count = surrogates.orElse(knowledge.graph().isLarge() ? 2 : 20);
        return TwoLayerGcn.average(knowledge.standIns(count)).featureMap();
    }

    /**
     * Lines 6 to 10. Target labels come from the smoothed probabilities, as the text says, not from Z0 as in line 7. So
     * do the predicted labels: where smoothing corrects the surrogate, the target would otherwise be the right class.
     */
    private VictimGroups group(
            Knowledge knowledge,
            int[] labels,
            LabelPropagation smoothed,
            IncrementalGcn model,
            SplittableRandom random) {
        Graph graph = knowledge.graph();
        int[] targetLabels = new int[labels.length];
        double[] promise = new double[labels.length];
        for (int node = 0; node < labels.length; node++) {
            targetLabels[node] = Selection.argMaxExcept(smoothed.distribution(node), labels[node]);
            promise[node] = contribution(smoothed, model, node)[targetLabels[node]];
        }
        double[] scores = nodes.of(graph.adjacency(), labels, targetLabels, beta, random);
        return new VictimGroups(knowledge.goal().nodes(), graph.classCount(), targetLabels, scores, promise, shortlist);
    }

    /** A node's term in Eq. 16. */
    private static double[] contribution(LabelPropagation smoothed, IncrementalGcn model, int node) {
        double[] term = smoothed.distribution(node);
        for (int c = 0; c < term.length; c++) {
            term[c] *= model.scale(node);
        }
        return term;
    }
}
