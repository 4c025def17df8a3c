package dev.gnaw.model.certified;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Training;
import dev.gnaw.model.gnn.Mlp;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A fraud score that no added link or account can lower, a design of our own. An MLP turns a node's own features into
 * logits and a bias b for each hop. All that passes along an edge only rises:
 *
 * <pre>
 * h_0(v) = squash(b_0(v))
 * h_l(v) = squash(b_l(v) + |W_l| (pool(h_(l-1))(v) - 1/2))
 * </pre>
 *
 * The last hop has one channel, no bias and no squash, and is added to the logit of the rare class, or of class 1 if
 * none is set. {@link RankPooling} stands in for a sum, which would make every hub suspect. Each step is monotone in
 * floats too, so the proof needs no margin. A pass costs about one of a GCN with as many layers.
 */
public record Monotone(
        Layers shape,
        @Setting("steps along the edges") int hops,
        @Setting("signals that pass along an edge") int channels,

        @Setting("largest values of each signal that a node reads from its neighbours")
        int ranks,

        Training training)
        implements Distilled {
    /** Doubles the mixing weights, whose small start would otherwise lose the graph's signal within a few hops. */
    private static final float GAIN = 2;

    public Monotone {
        Settings.requireBetween("hops", hops, 1, 16);
        Settings.requireBetween("channels", channels, 1, 256);
        Settings.requireBetween("ranks", ranks, 1, 64);
    }

    public static Monotone defaults() {
        Layers shape = new Layers(32, 2, 0, Activation.RELU, Normalisation.NONE);
        return new Monotone(shape, 4, 8, 3, new Training(OptionalInt.of(400), 50, 0.02, 1e-5));
    }

    /** The class whose score only rises. */
    public int positive() {
        return training.rareClass().orElse(1);
    }

    private Mlp mlp() {
        return new Mlp(shape, training);
    }

    private static String weightName(int hop) {
        return "mix" + hop + ".weight";
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        List<Parameter> all = new ArrayList<>(mlp().parameters(features, hops * channels + classes));
        for (int hop = 1; hop <= hops; hop++) {
            all.add(Parameter.weight(weightName(hop), RankPooling.width(channels, ranks), hop == hops ? 1 : channels));
        }
        return all;
    }

    @Override
    public long bytesNeeded(Graph graph) {
        return Distilled.super.bytesNeeded(graph)
                + 4L * hops * new Footprint(graph).nodeRows(RankPooling.width(channels, ranks));
    }

    @Override
    public Network distil(Model teacher, Graph graph, Split split, long seed) {
        return SoftLabels.of(teacher, graph, split, training, seed).teach(this, graph, seed);
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Tensor own = mlp().logits(pass, view.within(hops));
        Tensor sum = bias(own, 0, own.rows());
        for (int hop = 1; hop <= hops; hop++) {
            int rows = view.within(hops - hop);
            Tensor bias = bias(own, hop, rows);
            sum = RankPooling.apply(view, squashed(sum), rows, ranks)
                    .plusRow(Tensor.of(centre()))
                    .times(mixing(pass.weight(weightName(hop)), hop, bias.columns()))
                    .plus(bias);
        }
        return sum;
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        Tensor own =
                Tensor.of(graph.store(mlp().rows(network, graph).orElseThrow()).values());
        Rows sum = graph.constant(bias(own, 0, own.rows()).value()).rows();
        for (int hop = 1; hop <= hops; hop++) {
            DenseMatrix bias = bias(own, hop, own.rows()).value();
            sum = RankPooling.rows(graph, graph.store(sum.then((node, row) -> squash(row))), ranks)
                    .plusRow(centre())
                    .times(mixing(Tensor.of(network.weight(weightName(hop))), hop, bias.columns())
                            .value())
                    .plus(1, graph.constant(bias).rows());
        }
        return Optional.of(sum);
    }

    private DenseMatrix centre() {
        return DenseMatrix.tabulate(1, RankPooling.width(channels, ranks), (i, j) -> -0.5);
    }

    /** The weights without their signs. The last hop's lead to the positive class alone. */
    private Tensor mixing(Tensor weights, int hop, int outputs) {
        Tensor rising = weights.leakyRelu(-1).scaled(GAIN);
        return hop < hops
                ? rising
                : rising.times(Tensor.of(DenseMatrix.tabulate(1, outputs, (i, c) -> c == positive() ? 1 : 0)));
    }

    /** The MLP's columns for one hop, in the first rows. Those of the last hop are its logits. */
    private Tensor bias(Tensor own, int hop, int rows) {
        int first = hop * channels;
        DenseMatrix all = own.value();
        DenseMatrix part = new DenseMatrix(rows, hop < hops ? channels : all.columns() - first);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(all.data(), row * all.stride() + first, part.data(), row * part.stride(), part.columns());
        }
        return Tensor.of(part).from(own, (g, sum) -> {
            for (int row = 0; row < rows; row++) {
                for (int c = 0; c < g.columns(); c++) {
                    sum.add(row, first + c, g.get(row, c));
                }
            }
        });
    }

    private static Tensor squashed(Tensor input) {
        DenseMatrix x = input.value();
        DenseMatrix result = x.copy();
        squash(result);
        return input.into(result, g -> {
            for (int row = 0; row < g.rows(); row++) {
                for (int c = 0; c < g.columns(); c++) {
                    float y = result.get(row, c);
                    g.set(row, c, g.get(row, c) * (y < 0.5f ? y : 1 - y) / (2 + Math.abs(x.get(row, c)) / 4));
                }
            }
        });
    }

    /** Much like the sigmoid, from operations whose rounding keeps order: the tail is {@code (1 + |x| / 8)^-4 / 2}. */
    private static void squash(DenseMatrix values) {
        for (int row = 0; row < values.rows(); row++) {
            for (int c = 0; c < values.columns(); c++) {
                float x = values.get(row, c);
                float base = 1 + Math.abs(x) / 8;
                float tail = 0.5f / (base * base * (base * base));
                values.set(row, c, x < 0 ? tail : 1 - tail);
            }
        }
    }

    /** A node of the positive class stays in it, under argmax or under any threshold on that class. */
    @Override
    public Optional<Certificate> certificate(Prediction clean) {
        if (clean.rule().hasPositive() && clean.rule().positive() != positive()) {
            return Optional.empty();
        }
        return Certificate.of(clean, shape, false, node -> clean.label(node) == positive() ? Certificate.UNLIMITED : 0);
    }
}
