package dev.gnaw.model.certified;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Training;
import dev.gnaw.model.gnn.Mlp;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The edge-free student of Zhang et al., "Graph-less Neural Networks" (2022): an MLP that learns a GNN's probabilities.
 * No fake or flip moves it, so its accuracy on new nodes is the floor that a defence must beat. It costs one teacher,
 * and an MLP on at most 20,000 nodes.
 */
public record Student(Layers shape, Training training) implements Distilled {
    public static Student defaults() {
        return new Student(Layers.ofWidth(64), new Training(OptionalInt.of(60), 50, 0.02, 5e-4));
    }

    Mlp mlp() {
        return new Mlp(shape, training);
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return mlp().parameters(features, classes);
    }

    @Override
    public Tensor logits(Pass pass) {
        return mlp().logits(pass);
    }

    @Override
    public Network distil(Model teacher, Graph graph, Split split, long seed) {
        Graph edgeless = graph.withAdjacency(Adjacency.of(graph.nodeCount(), new int[0][]));
        return SoftLabels.of(teacher, graph, split, training, seed).teach(this, edgeless, seed);
    }

    @Override
    public boolean ignoresEdges() {
        return true;
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return mlp().rows(network, graph);
    }

    @Override
    public Optional<Certificate> certificate(Prediction clean) {
        return Certificate.of(clean, shape, true, node -> Certificate.UNLIMITED);
    }
}
