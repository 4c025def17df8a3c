package dev.gnaw.attack.injection.cluster;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.InjectionAttack;
import dev.gnaw.attack.threat.LinkBudget;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.settings.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Wang et al., "Cluster Attack: Query-based Adversarial Attacks on Graphs with Graph-Dependent Priors" (2022). It only
 * asks the model for scores. Each victim is probed for the features that it is weakest against; victims with like
 * weaknesses share a fake, whose features are then searched for again.
 */
public record ClusterAttack(@Setting(Access.HELP) Access access) implements InjectionAttack {
    public static ClusterAttack defaults() {
        return new ClusterAttack(Access.SURROGATE);
    }

    /** The clustering holds each victim's distance from each centre, and the centres. */
    @Override
    public long bytesNeeded(Graph graph, Split split, int fakes) {
        long victims = 2L * fakes * graph.edgeCount() / graph.nodeCount();
        return InjectionAttack.super.bytesNeeded(graph, split, fakes)
                + 2 * DenseMatrix.bytes(victims + 2L * graph.featureCount(), fakes);
    }

    @Override
    public List<Fake> inject(Knowledge knowledge, int fakes, long seed) {
        Graph graph = knowledge.graph();
        SplittableRandom random = Seeds.random(seed, "cluster");
        LinkBudget budget = knowledge.threat().links();
        IncrementalGcn model = new IncrementalGcn(knowledge.standIn(), graph, fakes);
        DenseMatrix clean = knowledge.model().predict(graph).logits();
        model.anchor(clean);
        QuerySearch search = new QuerySearch(model, clean, knowledge.domain(), random);

        // Each victim takes one edge. They repeat only where there are more edges than targets.
        int[] pool = Selection.sample(knowledge.goal().nodes(), budget.total(), random);
        List<SparseVector> weaknesses = Arrays.stream(pool)
                .mapToObj(victim -> {
                    SparseVector weakness = search.probe(victim);
                    model.rollback();
                    return weakness;
                })
                .toList();
        SparseMatrix points =
                SparseMatrix.ofRows(budget.total(), graph.featureCount(), i -> weaknesses.get(i % pool.length));

        List<Fake> injected = new ArrayList<>();
        for (KMeans.Group group : KMeans.withSizes(points, budget.sampleDegrees(graph, seed), random)) {
            int[] victims = Arrays.stream(group.members())
                    .map(i -> pool[i % pool.length])
                    .distinct()
                    .toArray();
            injected.add(new Fake(search.optimise(victims, group.centre()), victims));
            model.commit();
        }
        return injected;
    }
}
