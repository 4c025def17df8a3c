package dev.gnaw.attack.injection.gnia;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.autodiff.Activation;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.autodiff.TopK;
import dev.gnaw.graph.Fake;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * G-NIA's two networks, of three layers each: one scores a fake's features, and the other its candidate links. A first
 * layer over joined inputs is written as a sum with one matrix for each input.
 */
final class GniaGenerator {
    private static final double LEAK = 0.01;
    private static final double EDGE_TEMPERATURE = 0.01;

    private final IncrementalGcn clean;
    private final FeatureDomain domain;
    private final Matrix features;
    private final DenseMatrix logits;
    private final Tensor featureMap;
    private final Tensor classMaps;

    /** The networks' weights by name, with the shape that each must have. */
    @FunctionalInterface
    interface Weights {
        Tensor get(String name, int inputs, int outputs, int fanIn);
    }

    /** The scores of each fake's features, and the value that each would take. */
    record FeatureChoice(Tensor scores, Tensor values) {}

    GniaGenerator(Knowledge knowledge, IncrementalGcn clean) {
        this.clean = clean;
        this.domain = knowledge.domain();
        this.features = knowledge.graph().features();
        this.logits = clean.allLogits(features.rows());
        this.featureMap = Tensor.of(clean.weights().featureMap());
        this.classMaps = featureMap.transpose();
    }

    /** The sum over the batch of {@code max(0, z_y - z_b)} with the relaxed fakes in place. */
    Tensor loss(GniaBatch batch, Weights weights, UnaryOperator<Tensor> noise) {
        FeatureChoice choice = features(batch, weights);
        int[] limits = new int[batch.size()];
        Arrays.fill(limits, domain.nonZeroLimit());
        int[] rows = IntStream.rangeClosed(0, batch.size())
                .map(i -> i * domain.size())
                .toArray();
        boolean dense = domain.nonZeroLimit() >= domain.size() - 1;
        Tensor fakes =
                dense ? choice.values : choice.values.multiply(TopK.relaxed(noise.apply(choice.scores), rows, limits));
        Tensor scores = noise.apply(linkScores(batch, fakes, weights)).scaled(1 / EDGE_TEMPERATURE);
        Tensor links = TopK.relaxed(scores, batch.offsets(), batch.degrees());
        Tensor after = batch.logits(fakes.times(Tensor.of(clean.weights().first())), links);

        int[] labels = labels(batch);
        int[] rivals = rivals(batch);
        Tensor signs = Tensor.of(DenseMatrix.tabulate(
                batch.size(), after.columns(), (i, c) -> c == labels[i] ? 1 : c == rivals[i] ? -1 : 0));
        return Activation.RELU
                .apply(after.multiply(signs).rowSums())
                .transpose()
                .rowSums();
    }

    /** The fakes, with hard choices in place of the relaxed ones. */
    List<Fake> generate(GniaBatch batch, Weights weights) {
        FeatureChoice choice = features(batch, weights);
        SparseMatrix fakes = SparseMatrix.ofRows(batch.size(), domain.size(), i -> {
            double[] scores = choice.scores.value().values(i);
            double least = Arrays.stream(scores).min().orElseThrow();
            Arrays.setAll(scores, f -> scores[f] - least + 1);
            return domain.compose(choice.values.value().row(i).toArray(domain.size()), scores);
        });
        double[] scores = linkScores(batch, Tensor.of(fakes.toDense()), weights)
                .value()
                .transpose()
                .values(0);
        int[] offsets = batch.offsets();
        int[] degrees = batch.degrees();
        return IntStream.range(0, batch.size())
                .mapToObj(i -> new Fake(
                        fakes.row(i),
                        Arrays.stream(Selection.top(Arrays.copyOfRange(scores, offsets[i], offsets[i + 1]), degrees[i]))
                                .map(c -> batch.candidates()[offsets[i] + c])
                                .toArray()))
                .toList();
    }

    private FeatureChoice features(GniaBatch batch, Weights weights) {
        int[] offsets = batch.offsets();
        DenseMatrix around = new DenseMatrix(batch.size(), logits.columns());
        for (int c = 0; c < batch.candidates().length; c++) {
            int i = batch.owners()[c];
            around.addRow(i, 1f / (offsets[i + 1] - offsets[i]), logits, batch.candidates()[c]);
        }
        TwoLayerGcn gcn = clean.weights();
        Tensor alone = gcn.activation()
                .apply(Tensor.of(clean.embeddings().select(batch.targets())))
                .times(Tensor.of(gcn.second()));
        List<Tensor> inputs = List.of(Tensor.of(around), Tensor.of(logits.select(batch.targets())), alone);
        Tensor scores =
                network("features", inputs, labels(batch), rivals(batch), new int[] {128, 512, domain.size()}, weights);

        Tensor most = Tensor.of(DenseMatrix.tabulate(batch.size(), domain.size(), (i, f) -> domain.most(f)));
        if (domain.isBinary()) {
            return new FeatureChoice(scores, most);
        }
        Tensor least = Tensor.of(DenseMatrix.tabulate(batch.size(), domain.size(), (i, f) -> domain.least(f)));
        return new FeatureChoice(
                scores, least.plus(Activation.SIGMOID.apply(scores).multiply(most.plus(-1, least))));
    }

    private Tensor linkScores(GniaBatch batch, Tensor fakes, Weights weights) {
        int[] owners = batch.owners();
        int[] candidates = batch.candidates();
        int[] targets = forCandidates(batch.targets(), owners);
        List<Tensor> inputs = List.of(
                Factor.of(features.select(targets)).times(featureMap),
                Factor.of(features.select(candidates)).times(featureMap),
                fakes.times(featureMap).select(owners),
                Tensor.of(
                        DenseMatrix.tabulate(owners.length, 1, (c, j) -> normalisedEntry(targets[c], candidates[c]))));
        return network(
                "links",
                inputs,
                forCandidates(labels(batch), owners),
                forCandidates(rivals(batch), owners),
                new int[] {512, 32, 1},
                weights);
    }

    /** Besides its own inputs, each network reads the feature map's columns for the target's label and rival. */
    private Tensor network(
            String name, List<Tensor> inputs, int[] labels, int[] rivals, int[] widths, Weights weights) {
        int fanIn =
                2 * domain.size() + inputs.stream().mapToInt(Tensor::columns).sum();
        Tensor x = classMaps
                .times(weights.get(name + ".label", domain.size(), widths[0], fanIn))
                .select(labels)
                .plus(classMaps
                        .times(weights.get(name + ".rival", domain.size(), widths[0], fanIn))
                        .select(rivals));
        for (int i = 0; i < inputs.size(); i++) {
            x = x.plus(inputs.get(i)
                    .times(weights.get(name + ".input" + i, inputs.get(i).columns(), widths[0], fanIn)));
        }
        for (int layer = 0; layer < widths.length; layer++) {
            if (layer > 0) {
                x = x.leakyRelu(LEAK)
                        .times(weights.get(name + ".weight" + layer, x.columns(), widths[layer], x.columns()));
            }
            x = x.plusRow(weights.get(name + ".bias" + layer, 1, widths[layer], Integer.MAX_VALUE));
        }
        return x;
    }

    private double normalisedEntry(int u, int v) {
        return u == v || clean.edges().hasEdge(u, v) ? clean.scale(u) * clean.scale(v) : 0;
    }

    private static int[] forCandidates(int[] ofTargets, int[] owners) {
        return Arrays.stream(owners).map(i -> ofTargets[i]).toArray();
    }

    private int[] labels(GniaBatch batch) {
        return Arrays.stream(batch.targets()).map(logits::argMax).toArray();
    }

    private int[] rivals(GniaBatch batch) {
        return Arrays.stream(batch.targets())
                .map(node -> Selection.argMaxExcept(logits.values(node), logits.argMax(node)))
                .toArray();
    }
}
