package dev.gnaw.model.gnn;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Predict, then propagate (Gasteiger et al., 2019): an MLP's output H, then {@code Z = (1 - a) Â Z + a H}. */
public record Appnp(
        Layers shape,
        @Setting("propagation steps, K") int hops,
        @Setting("teleport probability") double alpha,
        Training training)
        implements Architecture {
    public Appnp {
        Settings.requireBetween("hops", hops, 1, 200);
        Settings.requireBetween("alpha", alpha, 0, 1);
    }

    public static Appnp defaults() {
        return new Appnp(Layers.ofWidth(64), 10, 0.1, Training.defaults());
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return new Mlp(shape, training).parameters(features, classes);
    }

    /** Each hop keeps its messages, what was sent of them, their sums, and the rows to undo. */
    @Override
    public long bytesToSearch(Graph graph) {
        return 4L * hops * new Footprint(graph).nodeRows(graph.classCount());
    }

    @Override
    public Tensor logits(Pass pass) {
        Tensor own = new Mlp(shape, training).logits(pass, pass.view().within(hops));
        Tensor spread = own;
        for (int left = hops - 1; left >= 0; left--) {
            spread = pass.view().convolve(spread, left).scaled(1 - alpha).plusHead(alpha, own);
        }
        return spread;
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        Rows own = new Mlp(shape, training).rows(network, graph).orElseThrow();
        Rows spread = own;
        for (int hop = 0; hop < hops; hop++) {
            spread = graph.convolve(spread).scaled(node -> 1 - alpha).plus(alpha, own);
        }
        return Optional.of(spread);
    }
}
