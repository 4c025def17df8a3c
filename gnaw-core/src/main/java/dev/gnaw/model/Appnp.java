package dev.gnaw.model;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.List;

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

    @Override
    public Tensor logits(Pass pass) {
        Tensor own = new Mlp(shape, training).logits(pass, pass.view().within(hops));
        Tensor spread = own;
        for (int left = hops - 1; left >= 0; left--) {
            spread = pass.view().convolve(spread, left).scaled(1 - alpha).plusHead(alpha, own);
        }
        return spread;
    }
}
