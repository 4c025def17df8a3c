package dev.gnaw.attack.global;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Gcn;
import dev.gnaw.settings.Setting;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The floor for global attacks, from Waniek et al., "Hiding Individuals and Communities in a Social Network" (2018):
 * at random, delete edges inside classes and add edges across them. A fair coin decides each flip.
 */
public record Dice(
        @Setting(LABELS_HELP) boolean labels,
        @Setting(Access.HELP) Access access) implements GlobalAttack {
    /** Random pairs to try for each flip. There may be no pair to find, as when all nodes seem to be of one class. */
    private static final int TRIES = 1000;

    public static Dice defaults() {
        return new Dice(false, Access.SURROGATE);
    }

    @Override
    public boolean isFloor() {
        return true;
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        Graph graph = knowledge.graph();
        SplittableRandom random = Seeds.random(seed, "dice");
        int[] classes = knowledge.labelsFilledBy(knowledge
                .victim()
                .orElseGet(() -> knowledge
                        .surrogates()
                        .trainQuickly(Gcn::new, 1, Optional.empty())
                        .get(0))
                .predict(graph)::label);
        FlipLog log = new FlipLog(graph.adjacency(), knowledge.candidatePairs());

        long deletions = random.ints(budget, 0, 2).sum();
        Sparsity edges = graph.adjacency().entries();
        int[] owners = edges.owners(edges.rows());
        for (int entry : Selection.shuffled(Selection.range(edges.size()), random)) {
            int u = owners[entry];
            int v = edges.column(entry);
            if (log.size() < deletions && classes[u] == classes[v] && log.isLegal(u, v)) {
                log.add(new Flip(u, v));
            }
        }
        for (long tries = (long) TRIES * budget; tries > 0 && log.size() < budget; tries--) {
            int u = random.nextInt(classes.length);
            int v = random.nextInt(classes.length);
            if (classes[u] != classes[v] && !graph.adjacency().hasEdge(u, v) && log.isLegal(u, v)) {
                log.add(new Flip(u, v));
            }
        }
        return log.toPerturbation();
    }
}
