package dev.gnaw.model.incremental;

import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.SimilarityFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Networks whose logits are averaged, each at one scale so that none outvotes the rest.
 *
 * @param weights what each member's logits are multiplied by
 * @param filter drops edges before any member sees them
 */
public record Ensemble(List<Network> members, List<Double> weights, Optional<SimilarityFilter> filter)
        implements Model {
    /** An ensemble, with its prediction for the graph that it was scaled on. */
    public record Scaled(Ensemble model, Prediction clean) {}

    /** Returns the ensemble whose members each have this {@link Prediction#spread} on the graph. */
    public static Scaled of(List<Network> members, Optional<SimilarityFilter> filter, Graph graph, double spread) {
        Graph seen = filter.map(rule -> rule.prune(graph)).orElse(graph);
        List<Double> weights = new ArrayList<>();
        DenseMatrix sum = new DenseMatrix(graph.nodeCount(), graph.classCount());
        for (Network member : members) {
            Prediction own = member.predict(seen);
            double weight = spread / own.spread() / members.size();
            weights.add(weight);
            sum.add((float) weight, own.logits());
        }
        return new Scaled(new Ensemble(members, weights, filter), new Prediction(graph, sum));
    }

    /** Returns the ensemble at the same scale with one more member, whose say is this multiple of all the others'. */
    public Ensemble with(Network member, double say, Graph graph) {
        double weight = say * predict(graph).spread() / member.predict(graph).spread();
        return new Ensemble(
                Stream.concat(members.stream(), Stream.of(member)).toList(),
                Stream.concat(weights.stream(), Stream.of(weight))
                        .map(each -> each / (1 + say))
                        .toList(),
                filter);
    }

    @Override
    public Prediction predict(Graph graph) {
        GraphView view = GraphView.of(filter.map(rule -> rule.prune(graph)).orElse(graph));
        DenseMatrix sum = new DenseMatrix(graph.nodeCount(), graph.classCount());
        for (int at = 0; at < members.size(); at++) {
            sum.add(weights.get(at).floatValue(), members.get(at).logits(view).value());
        }
        return new Prediction(graph, sum);
    }

    @Override
    public Optional<IncrementalLogits> incremental(Graph graph) {
        IncrementalNetwork network = new IncrementalNetwork(graph, filter.or(members.get(0)::filter));
        Rows sum = Rows.of(graph.classCount(), (node, output) -> output.clearRow(0));
        for (int at = 0; at < members.size(); at++) {
            Optional<Rows> own = members.get(at).architecture().rows(members.get(at), network);
            if (own.isEmpty()) {
                return Optional.empty();
            }
            sum = sum.plus(weights.get(at), own.get());
        }
        return Optional.of(network.output(sum));
    }

    @Override
    public Optional<DenseMatrix> fakeGradient(EditedGraph edited, DenseMatrix logitGradient) {
        DenseMatrix sum =
                new DenseMatrix(edited.edits().fakes().size(), edited.clean().featureCount());
        for (int at = 0; at < members.size(); at++) {
            sum.add(
                    weights.get(at).floatValue(),
                    members.get(at).fakeGradient(edited, logitGradient).orElseThrow());
        }
        return Optional.of(sum);
    }
}
