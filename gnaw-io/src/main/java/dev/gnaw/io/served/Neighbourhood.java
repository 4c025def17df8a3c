package dev.gnaw.io.served;

import dev.gnaw.graph.Flip;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The part of a graph that some edits concern, for a model that reads only so many hops around a node.
 *
 * @param wanted the nodes whose logits are to be right: the ends of the edits, the fakes, and those of interest
 * @param moved those of them that are near enough to an edit to change
 * @param read the nodes that the model reads for those, in ascending order
 */
record Neighbourhood(Query whole, BitSet wanted, BitSet moved, int[] read) {
    /** As a share of the spread of the logits. It allows for sums in another order. */
    private static final double TOLERANCE = 1e-4;

    /** Returns the part, unless it is empty or more than half of the graph. */
    static Optional<Neighbourhood> of(Query whole, int[] ofInterest, int hops) {
        int real = whole.clean().nodeCount();
        List<Flip> flips = whole.edits().toggled(real);
        BitSet wanted = new BitSet();
        wanted.set(real, whole.rows());
        flips.forEach(flip -> IntStream.of(flip.u(), flip.v()).forEach(wanted::set));
        whole.edits().changes().forEach(change -> wanted.set(change.node()));

        BitSet moved = around(wanted, hops, whole, flips);
        Arrays.stream(ofInterest).forEach(wanted::set);
        moved.and(wanted);
        BitSet read = around(moved, hops, whole, flips);
        return whole.nodes().isPresent() || read.isEmpty() || 2 * read.cardinality() > real
                ? Optional.empty()
                : Optional.of(
                        new Neighbourhood(whole, wanted, moved, read.stream().toArray()));
    }

    /** Follows the clean edges and the flipped pairs, in either direction. */
    private static BitSet around(BitSet centres, int hops, Query query, List<Flip> flips) {
        Sparsity edges = query.clean().adjacency().entries();
        int real = query.clean().nodeCount();
        BitSet reached = (BitSet) centres.clone();
        BitSet frontier = centres;
        for (int hop = 0; hop < hops; hop++) {
            BitSet next = new BitSet();
            for (int node = frontier.nextSetBit(0); node >= 0 && node < real; node = frontier.nextSetBit(node + 1)) {
                for (int entry = edges.start(node); entry < edges.end(node); entry++) {
                    next.set(edges.column(entry));
                }
            }
            for (Flip flip : flips) {
                if (frontier.get(flip.u()) || frontier.get(flip.v())) {
                    next.set(flip.u());
                    next.set(flip.v());
                }
            }
            next.andNot(reached);
            reached.or(next);
            frontier = next;
        }
        return reached;
    }

    /** Runs the model on the part alone, and takes all other rows from the clean logits. */
    DenseMatrix logits(RemoteModel model, DenseMatrix clean) {
        DenseMatrix part = model.logits(whole.among(read));
        DenseMatrix logits = DenseMatrix.tabulate(
                whole.rows(), clean.columns(), (node, c) -> node < clean.rows() ? clean.get(node, c) : 0);
        for (int row = 0; row < read.length; row++) {
            if (moved.get(read[row])) {
                logits.setRow(read[row], part, row);
            }
        }
        return logits;
    }

    /** Whether two outputs are the same at the wanted nodes. */
    boolean agree(DenseMatrix some, DenseMatrix others, double spread) {
        return wanted.stream()
                .allMatch(node -> IntStream.range(0, some.columns())
                        .allMatch(c -> Math.abs(some.get(node, c) - others.get(node, c)) <= TOLERANCE * spread));
    }
}
