package dev.gnaw.model;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** An architecture with its trained weights. */
public record Network(Architecture architecture, Map<String, DenseMatrix> weights) implements Model {
    public Network {
        weights = Collections.unmodifiableMap(new LinkedHashMap<>(weights));
    }

    public DenseMatrix weight(String name) {
        return Objects.requireNonNull(weights.get(name), name);
    }

    @Override
    public Prediction predict(Graph graph) {
        return new Prediction(graph, logits(GraphView.of(graph)).value());
    }

    /** The logits with the weights held constant. They are differentiable in whatever is variable in the view. */
    public Tensor logits(GraphView view) {
        return architecture.logits(Pass.evaluating(view, name -> Tensor.of(weight(name))));
    }
}
