package dev.gnaw.audit.trial;

import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A model that only answers with logits, with a count of how often it is asked. */
final class CountedModel implements Model {
    private final Model model;
    private final AtomicInteger queries = new AtomicInteger();

    CountedModel(Model model) {
        this.model = model;
    }

    int queries() {
        return queries.get();
    }

    @Override
    public Prediction predict(Graph graph) {
        queries.incrementAndGet();
        return model.predict(graph);
    }

    @Override
    public DenseMatrix logits(EditedGraph edited) {
        queries.incrementAndGet();
        return model.logits(edited);
    }

    @Override
    public int queryLimit() {
        return model.queryLimit();
    }

    @Override
    public Optional<DenseMatrix> fakeGradient(EditedGraph edited, DenseMatrix logitGradient) {
        Optional<DenseMatrix> gradient = model.fakeGradient(edited, logitGradient);
        gradient.ifPresent(answer -> queries.incrementAndGet());
        return gradient;
    }

    @Override
    public boolean readsDirections() {
        return model.readsDirections();
    }
}
