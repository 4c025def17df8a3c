package dev.gnaw.model;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.Sparsity;
import java.util.List;

/** GraphSAGE (Hamilton et al., 2017) with no sampling. A layer is {@code mean of neighbours(H) Wl + b + H Wr}. */
public record Sage(Layers shape, Training training) implements Architecture {
    public static Sage defaults() {
        return new Sage(Layers.ofWidth(16), Training.defaults());
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(
                features,
                classes,
                (layer, inputs, outputs) -> List.of(
                        Parameter.weight("conv" + layer + ".lin_l.weight", inputs, outputs),
                        Parameter.bias("conv" + layer + ".lin_l.bias", outputs),
                        Parameter.weight("conv" + layer + ".lin_r.weight", inputs, outputs)));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Sparsity entries = view.entries();
        Tensor mean = view.derive("mean", () -> {
            Tensor noLoops = Edges.tabulate(entries, (i, e) -> e == entries.start(i) ? 0 : 1);
            return Edges.shares(entries, view.weights().multiply(noLoops), 1);
        });
        return shape.run(pass, (layer, input, hops) -> {
            String name = "conv" + layer;
            return Edges.propagate(entries, mean, input.times(pass.weight(name + ".lin_l.weight")), view.within(hops))
                    .plusRow(pass.weight(name + ".lin_l.bias"))
                    .plusHead(1, input.times(pass.weight(name + ".lin_r.weight")));
        });
    }
}
