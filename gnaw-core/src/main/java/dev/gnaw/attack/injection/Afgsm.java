package dev.gnaw.attack.injection;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Model;
import dev.gnaw.model.incremental.TwoLayerGcn;
import dev.gnaw.settings.Setting;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The direct form of Wang et al., "Scalable Attack on Graph Data by Injecting Vicious Nodes" (2020): a closed-form
 * approximation of the linear surrogate's gradient gives a fake's features and then its links. A fake costs one pass
 * over the nodes.
 */
public record Afgsm(@Setting(Access.HELP) Access access) implements InjectionAttack {
    /** A feature that pushes less than this is not set. */
    private static final double LEAST_PUSH = 1e-3;

    public static Afgsm defaults() {
        return new Afgsm(Access.SURROGATE);
    }

    @Override
    public boolean isSteeredBy(Model victim) {
        return victim.twoLayerGcn().isPresent();
    }

    @Override
    public List<Fake> inject(Knowledge knowledge, int fakes, long seed) {
        Graph graph = knowledge.graph();
        TwoLayerGcn linear = knowledge.linear();
        DenseMatrix clean = linear.toNetwork().predict(graph).logits();
        DenseMatrix mapped = graph.features().times(linear.first());
        Sparsity holders = SparseMatrix.ofRows(graph.nodeCount(), graph.featureCount(), graph.features()::row)
                .transpose()
                .sparsity();
        int[] degrees = IntStream.range(0, graph.nodeCount()).map(graph::degree).toArray();

        // A fake's features depend only on its target's two best classes.
        Map<List<Integer>, SparseVector> made = new HashMap<>();
        List<Fake> injected = new ArrayList<>();
        for (Assignment assignment : Assignment.draw(knowledge, seed)) {
            int label = clean.argMax(assignment.target());
            int rival = Selection.argMaxExcept(clean.values(assignment.target()), label);
            SparseVector features = made.computeIfAbsent(
                    List.of(label, rival),
                    pair -> features(push(linear.first(), rival, label), knowledge.domain(), holders));
            double own = push(features.times(linear.first()), rival, label)[0];
            int[] links = links(graph, assignment, push(mapped, rival, label), own, degrees);
            Arrays.stream(links).forEach(node -> degrees[node]++);
            injected.add(new Fake(features, links));
        }
        return injected;
    }

    /** How far each row favours the rival over the label. */
    private static double[] push(DenseMatrix rows, int rival, int label) {
        double[] push = new double[rows.rows()];
        Arrays.setAll(push, i -> rows.get(i, rival) - rows.get(i, label));
        return push;
    }

    /** The strongest features that occur, in some real node, together with each one already chosen. */
    private static SparseVector features(double[] push, FeatureDomain domain, Sparsity holders) {
        double[] gains = new double[push.length];
        Arrays.setAll(gains, f -> Math.max(push[f] * domain.most(f), push[f] * domain.least(f)));
        IntArrayList chosen = new IntArrayList();
        double[] direction = new double[push.length];
        for (int f : Selection.top(gains, gains.length)) {
            if (chosen.size() < domain.nonZeroLimit()
                    && gains[f] > 0
                    && Math.abs(push[f]) >= LEAST_PUSH
                    && chosen.intStream().allMatch(g -> holders.overlap(f, g))) {
                chosen.add(f);
                direction[f] = push[f];
            }
        }
        return domain.furthest(direction);
    }

    /** The target, and the nodes that help most through the fake (far) or by passing its features on (near). */
    private static int[] links(Graph graph, Assignment assignment, double[] push, double own, int[] degrees) {
        double[] scores = new double[push.length];
        Arrays.setAll(scores, j -> push[j] / Math.sqrt(assignment.degree() * (degrees[j] + 1.0)));
        for (int j : graph.adjacency().neighbours(assignment.target())) {
            scores[j] += own / Math.sqrt(degrees[j] + 1);
        }
        scores[assignment.target()] = Double.POSITIVE_INFINITY;
        return Arrays.stream(Selection.top(scores, assignment.degree()))
                .filter(j -> scores[j] > 0)
                .toArray();
    }
}
