package dev.gnaw.model.incremental;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Training;
import java.util.List;
import java.util.Map;

/** The weights of {@code Â activation(Â X first + firstBias) second + secondBias}, the form that attacks work on. */
public record TwoLayerGcn(
        DenseMatrix first, DenseMatrix firstBias, Activation activation, DenseMatrix second, DenseMatrix secondBias) {

    /** {@code Â Â X weights}. */
    public static TwoLayerGcn linear(DenseMatrix weights) {
        int classes = weights.columns();
        return new TwoLayerGcn(
                weights,
                new DenseMatrix(1, classes),
                Activation.NONE,
                SparseMatrix.identity(classes).toDense(),
                new DenseMatrix(1, classes));
    }

    /** One wide network whose logits are the mean of the members', which must be alike in shape. */
    public static TwoLayerGcn average(List<TwoLayerGcn> members) {
        TwoLayerGcn one = members.get(0);
        int hidden = one.hidden();
        int count = members.size();
        return new TwoLayerGcn(
                DenseMatrix.tabulate(
                        one.first.rows(),
                        hidden * count,
                        (i, j) -> members.get(j / hidden).first.get(i, j % hidden)),
                DenseMatrix.tabulate(
                        1,
                        hidden * count,
                        (i, j) -> members.get(j / hidden).firstBias.get(0, j % hidden)),
                one.activation,
                DenseMatrix.tabulate(
                        hidden * count,
                        one.classes(),
                        (i, j) -> members.get(i / hidden).second.get(i % hidden, j) / count),
                DenseMatrix.tabulate(
                        1,
                        one.classes(),
                        (i, j) -> members.stream()
                                        .mapToDouble(m -> m.secondBias.get(0, j))
                                        .sum()
                                / count));
    }

    public int hidden() {
        return first.columns();
    }

    public int classes() {
        return second.columns();
    }

    /** Writes {@code scale act(scale inner + b1) W2} to the output. Both have one row, and the inner sum is used up. */
    public void message(DenseMatrix inner, float scale, DenseMatrix output) {
        inner.scale(scale);
        inner.addRow(0, 1, firstBias, 0);
        activation.applyInPlace(inner);
        output.clearRow(0);
        output.addRowProduct(0, inner, second);
        output.scale(scale);
    }

    /** How much each feature pushes towards each class, with the activation left out. */
    public DenseMatrix featureMap() {
        return first.times(second);
    }

    /** With its logits scaled to this {@link Prediction#spread} on the graph. */
    public TwoLayerGcn withSpread(double spread, Graph graph) {
        double factor = spread / toNetwork().predict(graph).spread();
        return new TwoLayerGcn(
                first, firstBias, activation, second.map(w -> w * factor), secondBias.map(b -> b * factor));
    }

    /** Without the activation and the first bias. */
    public TwoLayerGcn linearised() {
        TwoLayerGcn plain = linear(featureMap());
        return new TwoLayerGcn(plain.first, plain.firstBias, Activation.NONE, plain.second, secondBias);
    }

    public Network toNetwork() {
        return new Network(
                new Gcn(new Layers(hidden(), 2, 0, activation, Normalisation.NONE), Training.defaults()),
                Map.of(
                        Gcn.weightName(1), first,
                        Gcn.biasName(1), firstBias,
                        Gcn.weightName(2), second,
                        Gcn.biasName(2), secondBias));
    }
}
