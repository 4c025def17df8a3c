package dev.gnaw.model.gnn;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.List;
import java.util.Optional;

/** The simplified graph convolution of Wu et al. (2019): {@code Â^K X W + b}. */
public record Sgc(
        @Setting("propagation steps, K") int hops,
        @Setting("scaling of each node's input features") Normalisation normalize,
        Training training)
        implements Architecture {
    private static final String WEIGHT = "conv1.lin.weight";
    private static final String BIAS = "conv1.lin.bias";

    public Sgc {
        Settings.requireBetween("hops", hops, 1, 64);
    }

    public static Sgc defaults() {
        return new Sgc(2, Normalisation.NONE, Training.defaults());
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return List.of(Parameter.weight(WEIGHT, features, classes), Parameter.bias(BIAS, classes));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Tensor scores = view.features(normalize, view.within(hops)).times(pass.weight(WEIGHT));
        for (int left = hops - 1; left >= 0; left--) {
            scores = view.convolve(scores, left);
        }
        return scores.plusRow(pass.weight(BIAS));
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        Rows scores = graph.features(normalize, network.weight(WEIGHT)).rows();
        for (int hop = 0; hop < hops; hop++) {
            scores = graph.convolve(scores);
        }
        return Optional.of(scores.plusRow(network.weight(BIAS)));
    }
}
