package dev.gnaw.graph;

import java.util.ArrayList;
import java.util.List;

/** What an attack changed, in the order in which it chose. Fakes are numbered on from the original nodes. */
public record Perturbation(List<Fake> fakes, List<Flip> flips) {
    public Perturbation {
        fakes = List.copyOf(fakes);
        flips = List.copyOf(flips);
    }

    public static Perturbation ofFakes(List<Fake> fakes) {
        return new Perturbation(fakes, List.of());
    }

    public static Perturbation ofFlips(List<Flip> flips) {
        return new Perturbation(List.of(), flips);
    }

    /** The flips and the fakes' edges together. */
    public int edgesChanged() {
        return flips.size()
                + fakes.stream().mapToInt(fake -> fake.neighbours().size()).sum();
    }

    /** Builds the attacked graph. */
    public Graph applyTo(Graph graph) {
        List<Flip> toggled = new ArrayList<>(flips);
        int nodes = graph.nodeCount();
        for (Fake fake : fakes) {
            for (int neighbour : fake.neighbours()) {
                toggled.add(new Flip(neighbour, nodes));
            }
            nodes++;
        }
        return graph.extended(
                graph.adjacency().flip(nodes, toggled),
                fakes.stream().map(Fake::features).toList());
    }
}
