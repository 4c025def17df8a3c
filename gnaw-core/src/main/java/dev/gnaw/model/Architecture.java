package dev.gnaw.model;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.certified.Certificate;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A kind of network, with its settings. Written once on the tape, it can be trained and attacked by gradients. */
public interface Architecture extends Trainer {
    /** The weights that {@link #logits} reads, under PyTorch Geometric's names. Matrices are stored in x out. */
    List<Parameter> parameters(int features, int classes);

    /** The logits of the nodes that the pass's view is focused on. */
    Tensor logits(Pass pass);

    Training training();

    /** Trains with this teacher in place of its own. One that learns from no teacher trains as ever. */
    default Network distil(Model teacher, Graph graph, Split split, long seed) {
        return train(graph, split, seed);
    }

    @Override
    default boolean memorises() {
        return training().hardening().selfTrains();
    }

    /** Returns a network for this graph's features and classes, with random weights. */
    default Network untrained(Graph graph, long seed) {
        FeatureScales scales = FeatureScales.of(this, graph);
        Map<String, DenseMatrix> weights = new LinkedHashMap<>();
        for (Parameter parameter : parameters(graph.features().columns(), graph.classCount())) {
            weights.put(parameter.name(), scales.shrink(parameter.name(), parameter.draw(seed)));
        }
        return new Network(this, weights);
    }

    /** Whether the gradient in the edges' weights is that of the logits themselves, and costs about one pass. */
    default boolean isSmoothInEdges() {
        return true;
    }

    /** Returns the proof of {@link Model#certificate} for a prediction that a network of this kind made. */
    default Optional<Certificate> certificate(Prediction clean) {
        return Optional.empty();
    }

    @Override
    default Optional<Architecture> architecture() {
        return Optional.of(this);
    }

    @Override
    default long bytesNeeded(Graph graph) {
        return new Footprint(graph).training(parameters(graph.features().columns(), graph.classCount()));
    }

    /** Returns the bytes that a search keeps for it, where that is much more than for a network of two hops. */
    default long bytesToSearch(Graph graph) {
        return 0;
    }

    @Override
    default Network train(Graph graph, Split split, long seed) {
        return training().fit(this, graph, split, seed, EpochHook.NONE);
    }

    /** Returns the network with these weights in the form of {@link Model#twoLayerGcn}, if it has that form. */
    default Optional<TwoLayerGcn> twoLayerGcn(Network network) {
        return Optional.empty();
    }

    /**
     * Describes the same logits as {@link #logits}, row by row, so that a search pays only for what an edit changes. An
     * architecture that does not is searched with whole passes.
     *
     * @param graph already without the edges that the {@link #filter} drops
     */
    default Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return Optional.empty();
    }
}
