package dev.gnaw.model;

import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.certified.Certificate;
import dev.gnaw.model.incremental.IncrementalLogits;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** An architecture with its trained weights. */
public record Network(Architecture architecture, Map<String, DenseMatrix> weights) implements Model {
    public Network {
        weights = Collections.unmodifiableMap(new LinkedHashMap<>(weights));
    }

    public DenseMatrix weight(String name) {
        return Objects.requireNonNull(weights.get(name), name);
    }

    Network copy() {
        Map<String, DenseMatrix> copies = new LinkedHashMap<>(weights);
        copies.replaceAll((name, weight) -> weight.copy());
        return new Network(architecture, copies);
    }

    @Override
    public Prediction predict(Graph graph) {
        return new Prediction(graph, logits(GraphView.of(graph)).value());
    }

    /** The logits with the weights held constant. They are differentiable in whatever is variable in the view. */
    public Tensor logits(GraphView view) {
        return architecture.logits(Pass.evaluating(view, name -> Tensor.of(weight(name))));
    }

    @Override
    public Optional<Network> network() {
        return Optional.of(this);
    }

    @Override
    public Optional<TwoLayerGcn> twoLayerGcn() {
        return architecture.twoLayerGcn(this);
    }

    @Override
    public Optional<IncrementalLogits> incremental(Graph graph) {
        IncrementalNetwork incremental = new IncrementalNetwork(graph, filter());
        return architecture.rows(this, incremental).map(incremental::output);
    }

    @Override
    public Optional<DenseMatrix> fakeGradient(EditedGraph edited, DenseMatrix logitGradient) {
        Tape tape = new Tape();
        Tensor shift = tape.variable(
                new DenseMatrix(edited.edits().fakes().size(), edited.clean().featureCount()));
        tape.backward(logits(GraphView.of(edited.graph()).shiftingFeatures(shift)), logitGradient);
        return Optional.of(shift.gradient());
    }

    @Override
    public Optional<SimilarityFilter> filter() {
        return architecture.filter();
    }

    @Override
    public Optional<Certificate> certificate(Prediction clean) {
        return architecture.certificate(clean);
    }

    @Override
    public boolean ignoresEdges() {
        return architecture.ignoresEdges();
    }
}
