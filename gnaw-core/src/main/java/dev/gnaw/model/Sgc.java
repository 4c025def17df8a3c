package dev.gnaw.model;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.List;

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
}
