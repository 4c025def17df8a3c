package dev.gnaw.example;

import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import java.util.List;

/** A linear model that weighs a node's own features apart from its neighbourhood's: {@code X U + Â X V + b}. */
public record SelfAndNeighbours(Training training) implements Architecture {
    @Override
    public List<Parameter> parameters(int features, int classes) {
        return List.of(
                Parameter.weight("self", features, classes),
                Parameter.weight("neighbours", features, classes),
                Parameter.bias("bias", classes));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Factor own = view.features(Normalisation.NONE, view.within(0));
        Factor nearby = view.features(Normalisation.NONE, view.within(1));
        return own.times(pass.weight("self"))
                .plus(view.convolve(nearby.times(pass.weight("neighbours")), 0))
                .plusRow(pass.weight("bias"));
    }
}
