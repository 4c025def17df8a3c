package dev.gnaw.model;

import dev.gnaw.autodiff.Tensor;
import java.util.List;

/** A multilayer perceptron. It ignores the edges, and so shows what accuracy is left without them. */
public record Mlp(Layers shape, Training training) implements Architecture {
    public static Mlp defaults() {
        return new Mlp(Layers.ofWidth(16), Training.defaults());
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(
                features,
                classes,
                (layer, inputs, outputs) -> List.of(
                        Parameter.weight("lin" + layer + ".weight", inputs, outputs),
                        Parameter.bias("lin" + layer + ".bias", outputs)));
    }

    @Override
    public Tensor logits(Pass pass) {
        return logits(pass, pass.view().within(0));
    }

    Tensor logits(Pass pass, int rows) {
        return shape.run(
                pass,
                rows,
                (layer, input, hops) -> input.times(pass.weight("lin" + layer + ".weight"))
                        .plusRow(pass.weight("lin" + layer + ".bias")));
    }
}
