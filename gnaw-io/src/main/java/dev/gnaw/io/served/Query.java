package dev.gnaw.io.served;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.FeatureChange;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Lineage;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A graph to run a model on, in terms of the host's own: the edits to make, and the nodes to keep.
 *
 * @param clean the host's graph
 * @param nodes in ascending order, fakes included; empty for all
 * @param labelled which of the host's nodes have a label that the model may see
 */
record Query(Graph clean, Perturbation edits, Optional<int[]> nodes, IntPredicate labelled) {
    private static final byte TRAINING = 1;
    private static final byte VALIDATION = 2;
    private static final byte TEST = 3;

    static Query of(Graph clean, EditedGraph edited) {
        Graph base = edited.clean();
        return base.adjacency().equals(clean.adjacency()) && base.features().equals(clean.features())
                ? new Query(clean, edited.edits(), Optional.empty(), node -> base.label(node) != Graph.UNLABELLED)
                : of(clean, edited.graph());
    }

    /** Finds what was done to the host's graph to get this one. */
    static Query of(Graph clean, Graph graph) {
        Lineage lineage = graph.lineage();
        int[] kept =
                IntStream.range(0, graph.nodeCount()).map(lineage::original).toArray();
        int real = (int)
                Arrays.stream(kept).filter(node -> node < clean.nodeCount()).count();
        List<SparseVector> fakes = IntStream.range(real, kept.length)
                .mapToObj(node -> graph.hasFeatures() ? graph.features().row(node) : SparseVector.EMPTY)
                .toList();
        boolean whole = real == clean.nodeCount();
        Adjacency before = whole ? clean.adjacency() : clean.adjacency().induced(Arrays.copyOf(kept, real));
        Map<Flip, Flip> directions = new HashMap<>();
        lineage.flips().forEach(flip -> directions.put(flip, flip));
        Stream<Flip> flips = before.differences(graph.adjacency()).stream()
                .map(lineage::original)
                .map(flip -> directions.getOrDefault(flip, flip));
        Stream<FeatureChange> changes = IntStream.range(0, graph.hasFeatures() ? real : 0)
                .filter(node ->
                        !graph.features().row(node).equals(clean.features().row(kept[node])))
                .mapToObj(node -> change(clean, kept[node], graph.features().row(node)));
        return new Query(
                clean,
                Perturbation.of(
                        clean.nodeCount(), fakes, Stream.concat(flips, changes).toList()),
                whole ? Optional.empty() : Optional.of(kept),
                node -> {
                    int at = Arrays.binarySearch(kept, node);
                    return at >= 0 && graph.label(at) != Graph.UNLABELLED;
                });
    }

    private static FeatureChange change(Graph clean, int node, SparseVector row) {
        float[] before = clean.features().row(node).toArray(clean.featureCount());
        float[] after = row.toArray(before.length);
        int[] changed = Arrays.stream(Selection.range(before.length))
                .filter(feature -> before[feature] != after[feature])
                .toArray();
        return new FeatureChange(node, SparseVector.tabulate(changed, feature -> after[feature]));
    }

    Query among(int[] kept) {
        return new Query(clean, edits, Optional.of(kept), labelled);
    }

    /** How many rows the answer has. */
    int rows() {
        return nodes.map(kept -> kept.length)
                .orElse(clean.nodeCount() + edits.fakes().size());
    }

    boolean isClean() {
        return nodes.isEmpty() && edits.equals(Perturbation.NONE);
    }

    /** Returns a request about this graph, whose nodes have their roles in this split. */
    Message toMessage(String type, Split split) {
        int real = clean.nodeCount();
        Map<Boolean, List<Flip>> present = edits.toggled(real).stream()
                .collect(Collectors.partitioningBy(
                        flip -> flip.v() < real && clean.adjacency().hasEdge(flip.u(), flip.v())));
        DenseMatrix fakes = new DenseMatrix(edits.fakes().size(), clean.featureCount());
        for (int fake = 0; fake < fakes.rows(); fake++) {
            fakes.setRow(fake, edits.fakes().get(fake).features());
        }
        Message message = Message.of(type)
                .with("removed", pairs(present.getOrDefault(true, List.of())))
                .with("added", pairs(present.getOrDefault(false, List.of())))
                .with("fakes", NumberArray.of(fakes))
                .with("roles", roles(split));
        nodes.ifPresent(kept -> message.with("nodes", NumberArray.of(kept, kept.length)));
        return withChanges(message);
    }

    private static NumberArray pairs(List<Flip> flips) {
        int[] ends = new int[2 * flips.size()];
        Arrays.setAll(
                ends,
                at -> at % 2 == 0
                        ? flips.get(at / 2).source()
                        : flips.get(at / 2).target());
        return NumberArray.of(ends, flips.size(), 2);
    }

    private Message withChanges(Message message) {
        List<int[]> cells = new ArrayList<>();
        List<Float> values = new ArrayList<>();
        edits.changedRows(clean).forEach((node, row) -> {
            SparseVector changed = change(clean, node, row).values();
            for (int at = 0; at < changed.size(); at++) {
                cells.add(new int[] {node, changed.index(at)});
                values.add(changed.value(at));
            }
        });
        return message.with(
                        "cells",
                        NumberArray.of(
                                cells.stream().flatMapToInt(Arrays::stream).toArray(), cells.size(), 2))
                .with(
                        "values",
                        NumberArray.of(DenseMatrix.tabulate(values.size(), 1, (row, column) -> values.get(row))));
    }

    /** Only a node whose label may be seen is a training or a validation node, whatever the split says. */
    private NumberArray roles(Split split) {
        NumberArray array = new NumberArray(NumberArray.Type.UINT8, clean.nodeCount());
        byte[] roles = array.bytes();
        Arrays.stream(split.test()).forEach(node -> roles[node] = TEST);
        Arrays.stream(split.validation()).filter(labelled).forEach(node -> roles[node] = VALIDATION);
        for (int node = 0; node < roles.length; node++) {
            if (roles[node] != VALIDATION && labelled.test(node)) {
                roles[node] = TRAINING;
            }
        }
        return array;
    }
}
