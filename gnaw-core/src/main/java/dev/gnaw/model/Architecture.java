package dev.gnaw.model;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import java.util.List;
import java.util.Optional;

/** A kind of network, with its settings. Written once on the tape, it can be trained and attacked by gradients. */
public interface Architecture extends Trainer {
    /** The weights that {@link #logits} reads, under PyTorch Geometric's names. Matrices are stored in x out. */
    List<Parameter> parameters(int features, int classes);

    /** The logits of the nodes that the pass's view is focused on. */
    Tensor logits(Pass pass);

    Training training();

    /** The rule by which it drops edges before it reads the graph, for attacks that aim to get through. */
    default Optional<SimilarityFilter> filter() {
        return Optional.empty();
    }

    @Override
    default long bytesNeeded(Graph graph) {
        return new Footprint(graph).training(parameters(graph.features().columns(), graph.classCount()));
    }

    @Override
    default Network train(Graph graph, Split split, long seed) {
        return training().fit(this, graph, split, seed);
    }
}
