package dev.gnaw.graph;

import dev.gnaw.math.SparseVector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an attack changed, in the order in which it chose. Fakes are numbered on from the original nodes. */
public record Perturbation(List<Fake> fakes, List<Flip> flips, List<FeatureChange> changes) {
    public static final Perturbation NONE = ofFlips(List.of());

    public Perturbation {
        fakes = List.copyOf(fakes);
        flips = List.copyOf(flips);
        changes = List.copyOf(changes);
    }

    /** With no change to a real node's features. */
    public Perturbation(List<Fake> fakes, List<Flip> flips) {
        this(fakes, flips, List.of());
    }

    public static Perturbation ofFakes(List<Fake> fakes) {
        return new Perturbation(fakes, List.of());
    }

    public static Perturbation ofFlips(List<Flip> flips) {
        return new Perturbation(List.of(), flips);
    }

    /** Returns these edits to a graph of so many nodes and these fakes. A flip at a fake becomes one of its links. */
    public static Perturbation of(int nodes, List<SparseVector> fakes, Collection<? extends Edit> edits) {
        List<List<Integer>> links = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(fakes.size())
                .toList();
        List<Flip> flips = new ArrayList<>();
        List<FeatureChange> changes = new ArrayList<>();
        for (Edit edit : edits) {
            if (edit instanceof FeatureChange change) {
                changes.add(change);
            } else if (edit instanceof Flip flip && flip.v() >= nodes) {
                links.get(flip.v() - nodes).add(flip.u());
            } else {
                flips.add((Flip) edit);
            }
        }
        return new Perturbation(
                IntStream.range(0, fakes.size())
                        .mapToObj(fake -> new Fake(fakes.get(fake), links.get(fake)))
                        .toList(),
                flips,
                changes);
    }

    /** The flips and the fakes' edges together. */
    public int edgesChanged() {
        return flips.size()
                + fakes.stream().mapToInt(fake -> fake.neighbours().size()).sum();
    }

    /** Returns every pair that is toggled in a graph of so many nodes: the flips, then each fake's links from it. */
    public List<Flip> toggled(int nodes) {
        List<Flip> toggled = new ArrayList<>(flips);
        for (int fake = 0; fake < fakes.size(); fake++) {
            for (int neighbour : fakes.get(fake).neighbours()) {
                toggled.add(new Flip(nodes + fake, neighbour));
            }
        }
        return toggled;
    }

    /** Returns the new features of each real node whose features change, by ascending node. */
    public Map<Integer, SparseVector> changedRows(Graph graph) {
        Map<Integer, SparseVector> rows = new TreeMap<>();
        for (FeatureChange change : changes) {
            SparseVector row = rows.computeIfAbsent(change.node(), graph.features()::row);
            rows.put(change.node(), change.applyTo(row, graph.featureCount()));
        }
        return rows;
    }

    /** Builds the attacked graph. */
    public Graph applyTo(Graph graph) {
        return graph.withRows(changedRows(graph))
                .edited(
                        toggled(graph.nodeCount()),
                        fakes.stream().map(Fake::features).toList());
    }
}
