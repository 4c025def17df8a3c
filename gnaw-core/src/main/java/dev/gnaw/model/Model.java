package dev.gnaw.model;

import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.certified.Certificate;
import dev.gnaw.model.incremental.IncrementalLogits;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.Optional;

/**
 * A trained node classifier. Every model gives logits. The other methods are capabilities that it may offer, and an
 * attack asks for those, never for a class. A model is never shown a test label.
 */
@FunctionalInterface
public interface Model extends AutoCloseable {
    /** The forward passes that a search may ask of a model that answers in milliseconds. */
    int USUAL_QUERIES = 2000;

    /** Classifies every node of the graph, from that graph alone. */
    Prediction predict(Graph graph);

    /** Returns the logits of the real nodes and then the fakes. A model in another process is sent only the edits. */
    default DenseMatrix logits(EditedGraph edited) {
        return predict(edited.graph()).logits();
    }

    /**
     * Returns the model for a search that reads only these nodes' logits, and those of its own edits' ends. It may leave
     * the other rows as they are on the clean graph, so no figure is measured on it.
     */
    default Model focusedOn(int[] nodes) {
        return this;
    }

    /** Returns how many times one search may call {@link #logits}, unless the user says otherwise. */
    default int queryLimit() {
        return USUAL_QUERIES;
    }

    /** Returns the model as a network on the tape, which gives gradients in the edges and the features. */
    default Optional<Network> network() {
        return Optional.empty();
    }

    /** Returns the model in the form that the papers' attacks have closed formulas for. */
    default Optional<TwoLayerGcn> twoLayerGcn() {
        return Optional.empty();
    }

    /** Returns its logits on the graph in a form that follows trial flips cheaply, and can undo them. */
    default Optional<IncrementalLogits> incremental(Graph graph) {
        return Optional.empty();
    }

    /** Returns a loss's gradient in the features, with a row for each fake, given its gradient in the logits. */
    default Optional<DenseMatrix> fakeGradient(EditedGraph edited, DenseMatrix logitGradient) {
        return Optional.empty();
    }

    /** Returns the rule by which it drops edges before it reads the graph. */
    default Optional<SimilarityFilter> filter() {
        return Optional.empty();
    }

    /** Returns what it can prove about its own prediction on a clean graph, whatever edges and fakes are added. */
    default Optional<Certificate> certificate(Prediction clean) {
        return Optional.empty();
    }

    /** Whether it is meant to read only each node's own features, so that no fake or flip can move it. */
    default boolean ignoresEdges() {
        return false;
    }

    /** Returns why it cannot run on a graph with more nodes than it was trained on, if it cannot. */
    default Optional<String> refusesFakes() {
        return Optional.empty();
    }

    /** Whether a new edge acts differently when its source and its target are swapped. */
    default boolean readsDirections() {
        return false;
    }

    /** Ends any process that it holds. Whoever trained or loaded a model closes it. */
    @Override
    default void close() {}
}
