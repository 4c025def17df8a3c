package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;

/** What a model reads and gives for each node. */
record ModelSize(int features, int classes) {
    static ModelSize of(Graph graph) {
        return new ModelSize(graph.features().columns(), graph.classCount());
    }

    /** A graph with no labels can be classified into any number of classes. */
    boolean fits(Graph graph) {
        return features == graph.features().columns() && (graph.classCount() == 0 || classes == graph.classCount());
    }

    InputException misfit(Graph graph) {
        if (features == graph.features().columns()) {
            return new InputException("the model has " + classes + " classes, but the graph has " + graph.classCount());
        }
        return new InputException("the model reads " + features + " features a node, but the graph has "
                + (graph.hasFeatures() ? graph.featureCount() : "none, and " + graph.nodeCount() + " nodes"));
    }
}
