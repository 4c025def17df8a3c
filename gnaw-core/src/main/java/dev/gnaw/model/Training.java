package dev.gnaw.model;

import dev.gnaw.InputException;
import dev.gnaw.autodiff.Adam;
import dev.gnaw.autodiff.Losses;
import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Full-batch Adam on the cross-entropy, keeping the weights that did best on the validation nodes.
 *
 * <p>Equal validation accuracies are told apart by the validation loss. Otherwise a model on unbalanced classes would
 * stop while it still names only the largest class.
 */
public record Training(
        @Setting("most epochs; auto is 500, or 200 with no validation nodes")
        OptionalInt epochs,

        @Setting("epochs without a better validation result before stopping")
        int patience,

        @Setting("Adam's learning rate") double rate,
        @Setting("L2 penalty on every parameter") double weightDecay) {
    private static final int EPOCHS_WITH_VALIDATION = 500;
    private static final int EPOCHS_WITHOUT_VALIDATION = 200;

    private record Score(int correct, float loss) {
        boolean beats(Score other) {
            return correct > other.correct || (correct == other.correct && loss < other.loss);
        }
    }

    public Training {
        Settings.requireBetween("epochs", epochs.orElse(1), 1, 1_000_000);
        Settings.requireBetween("patience", patience, 1, 1_000_000);
        Settings.requireBetween("rate", rate, 1e-9, 10);
        Settings.requireBetween("weight-decay", weightDecay, 0, 10);
    }

    public static Training defaults() {
        return new Training(OptionalInt.empty(), 50, 0.01, 5e-4);
    }

    Network fit(Architecture architecture, Graph graph, Split split, long seed) {
        architecture.check(graph);
        InputException.require(split.train().length > 0, "there are no training nodes");
        Map<String, DenseMatrix> weights = new LinkedHashMap<>();
        Map<String, Adam> optimisers = new HashMap<>();
        for (Parameter parameter : architecture.parameters(graph.features().columns(), graph.classCount())) {
            DenseMatrix start = parameter.draw(seed);
            weights.put(parameter.name(), start);
            optimisers.put(parameter.name(), new Adam(start, rate, weightDecay));
        }
        Network current = new Network(architecture, weights);
        GraphView view = GraphView.around(graph, split.train());
        int[] labels = graph.labelsOf(split.train());
        SplittableRandom random = Seeds.random(seed, "dropout");
        Runnable epoch = () -> step(current, optimisers, view, labels, random);

        if (split.validation().length == 0) {
            IntStream.range(0, epochs.orElse(EPOCHS_WITHOUT_VALIDATION)).forEach(i -> epoch.run());
            return current;
        }
        return bestOnValidation(current, epoch, view.refocused(split.validation()), graph.labelsOf(split.validation()));
    }

    private static void step(
            Network network, Map<String, Adam> optimisers, GraphView view, int[] labels, SplittableRandom random) {
        Tape tape = new Tape();
        Map<String, Tensor> variables = new HashMap<>();
        Pass pass = Pass.training(
                view, name -> variables.computeIfAbsent(name, key -> tape.variable(network.weight(key))), random);
        tape.backward(
                pass.withPenalties(Losses.crossEntropy(network.architecture().logits(pass), labels)));
        variables.forEach(
                (name, variable) -> Objects.requireNonNull(optimisers.get(name)).step(variable.gradient()));
    }

    private Network bestOnValidation(Network current, Runnable epoch, GraphView view, int[] labels) {
        Map<String, DenseMatrix> kept = new LinkedHashMap<>();
        Score best = new Score(-1, 0);
        for (int done = 0, waited = 0; done < epochs.orElse(EPOCHS_WITH_VALIDATION) && waited < patience; done++) {
            epoch.run();
            Score score = score(current.logits(view), labels);
            if (score.beats(best)) {
                best = score;
                waited = 0;
                current.weights().forEach((name, weight) -> kept.put(name, weight.copy()));
            } else {
                waited++;
            }
        }
        return new Network(current.architecture(), kept);
    }

    private static Score score(Tensor logits, int[] labels) {
        int correct = 0;
        for (int i = 0; i < labels.length; i++) {
            correct += logits.value().argMax(i) == labels[i] ? 1 : 0;
        }
        return new Score(correct, Losses.crossEntropy(logits, labels).value().get(0, 0));
    }
}
