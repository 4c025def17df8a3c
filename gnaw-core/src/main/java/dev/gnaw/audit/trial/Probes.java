package dev.gnaw.audit.trial;

import dev.gnaw.graph.Fake;
import dev.gnaw.graph.FeatureChange;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Random edits of each kind at a sample of nodes. A model that reads what it is given must notice them. */
public final class Probes {
    private static final int NODES = 200;

    private final Graph graph;
    private final SplittableRandom random;
    private final int[] nodes;

    public Probes(Graph graph, int[] candidates, long seed) {
        this.graph = graph;
        this.random = new SplittableRandom(seed);
        this.nodes = Selection.sample(candidates, NODES, random);
    }

    /** Cuts each node from a few neighbours, and joins it to a random node. */
    public Perturbation flips() {
        Set<Flip> flips = new LinkedHashSet<>();
        for (int node : nodes) {
            Arrays.stream(Selection.sample(graph.adjacency().neighbours(node), 3, random))
                    .forEach(neighbour -> flips.add(new Flip(node, neighbour)));
            flips.add(new Flip(node, other(node)));
        }
        return Perturbation.ofFlips(List.copyOf(flips));
    }

    /** Joins each node to a copy of a stranger and to a copy of itself, which no similarity filter drops. */
    public Perturbation fakes() {
        List<Fake> fakes = new ArrayList<>();
        for (int node : nodes) {
            fakes.add(new Fake(graph.features().row(other(node)), node));
            fakes.add(new Fake(graph.features().row(node), node));
        }
        return Perturbation.ofFakes(fakes);
    }

    /** Gives each node the features of a stranger. */
    public Perturbation features() {
        int[] all = Selection.range(graph.featureCount());
        List<FeatureChange> changes = new ArrayList<>();
        for (int node : nodes) {
            float[] row = graph.features().row(other(node)).toArray(all.length);
            changes.add(new FeatureChange(node, new SparseVector(all, row)));
        }
        return new Perturbation(List.of(), List.of(), changes);
    }

    private int other(int node) {
        return (node + 1 + random.nextInt(graph.nodeCount() - 1)) % graph.nodeCount();
    }
}
