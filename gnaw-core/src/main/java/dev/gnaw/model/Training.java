package dev.gnaw.model;

import dev.gnaw.InputException;
import dev.gnaw.autodiff.Losses;
import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Full-batch Adam on the cross-entropy, with {@link EarlyStopping}.
 *
 * <p>A rare class is weighted by how much the others outnumber it, and the training stops by its AUPRC, as in GADBench
 * (Tang et al., 2023).
 */
public record Training(
        @Setting("most epochs; auto is 500, or 200 with no validation nodes")
        OptionalInt epochs,

        @Setting("epochs without a better validation result before stopping")
        int patience,

        @Setting("Adam's learning rate") double rate,
        @Setting("L2 penalty on every parameter") double weightDecay,

        @Setting(
                value = "class to weigh up and to stop by, counted from 0; an audit sets it to --positive",
                absent = "none")
        OptionalInt rareClass,

        Hardening hardening) {
    private static final int EPOCHS_WITH_VALIDATION = 500;
    private static final int EPOCHS_WITHOUT_VALIDATION = 200;

    /** One graph, as the steps and the validation read it. */
    private record Views(GraphView train, GraphView validation) {
        static Views of(Graph graph, Split split) {
            GraphView train = GraphView.around(graph, split.train());
            return new Views(train, split.validation().length == 0 ? train : train.refocused(split.validation()));
        }
    }

    public Training {
        Settings.requireBetween("epochs", epochs.orElse(1), 1, 1_000_000);
        Settings.requireBetween("patience", patience, 1, 1_000_000);
        Settings.requireBetween("rate", rate, 1e-9, 10);
        Settings.requireBetween("weight-decay", weightDecay, 0, 10);
        Settings.requireBetween("rare-class", rareClass.orElse(0), 0, 1_000_000);
    }

    /** With no hardening. */
    public Training(OptionalInt epochs, int patience, double rate, double weightDecay, OptionalInt rareClass) {
        this(epochs, patience, rate, weightDecay, rareClass, Hardening.NONE);
    }

    /** With every class weighted alike. */
    public Training(OptionalInt epochs, int patience, double rate, double weightDecay) {
        this(epochs, patience, rate, weightDecay, OptionalInt.empty());
    }

    public static Training defaults() {
        return new Training(OptionalInt.empty(), 50, 0.01, 5e-4);
    }

    /** Returns this training for a rare class. */
    public Training catching(int positive) {
        return new Training(epochs, patience, rate, weightDecay, OptionalInt.of(positive), hardening);
    }

    /**
     * Trains the architecture. The same arguments give the same weights.
     *
     * @throws InputException if the graph does not suit it, or there are no training nodes
     */
    public Network fit(Architecture architecture, Graph graph, Split split, long seed, EpochHook hook) {
        architecture.check(graph);
        return fit(architecture.untrained(graph, seed), graph, split, crossEntropy(graph, split), seed, hook);
    }

    /** Returns the loss of the training nodes' logits against their labels, with any rare class weighted up. */
    public UnaryOperator<Tensor> crossEntropy(Graph graph, Split split) {
        int[] labels = graph.labelsOf(split.train());
        float[] classWeights = classWeights(graph, split);
        return logits -> Losses.crossEntropy(logits, labels, classWeights);
    }

    /**
     * Trains a copy of the network further.
     *
     * @param loss of the training nodes' logits, in ascending order of node
     * @throws InputException if there are no training nodes, or a {@link Hardening} is asked for
     */
    public Network fit(Network start, Graph graph, Split split, UnaryOperator<Tensor> loss, long seed, EpochHook hook) {
        InputException.require(split.train().length > 0, "there are no training nodes");
        InputException.require(
                !hardening.selfTrains(),
                "adversarial and self-training need an audit's attacker; in Java, train through AdversarialTraining");
        Network current = start.copy();
        Map<String, Consumer<DenseMatrix>> optimisers = new HashMap<>();
        FeatureScales scales = FeatureScales.of(start.architecture(), graph);
        current.weights()
                .forEach((name, weight) -> optimisers.put(name, scales.optimiser(name, weight, rate, weightDecay)));
        boolean validates = split.validation().length > 0;
        EarlyStopping stopping =
                new EarlyStopping(graph.labelsOf(split.validation()), classWeights(graph, split), rareClass);
        SplittableRandom random = Seeds.random(seed, "dropout");
        int most = epochs.orElse(validates ? EPOCHS_WITH_VALIDATION : EPOCHS_WITHOUT_VALIDATION);

        // An epoch is validated beside the next step. On a large graph, each alone fills the threads and the memory.
        int atOnce = graph.isLarge() || !validates ? 1 : 2;
        Runnable validation = () -> {};
        Views last = Views.of(graph, split);
        for (int epoch = 0; epoch < most && stopping.waited() < patience; epoch++) {
            Views views = viewsOf(hook.graphFor(epoch, current, graph), split, last);
            Parallel.run(atOnce, () -> step(current, optimisers, views.train, loss, random), validation);
            if (validates) {
                Network stepped = current.copy();
                validation = () -> stopping.consider(stepped, views.validation);
            }
            last = views;
        }
        if (stopping.waited() < patience) {
            validation.run();
        }
        return stopping.best().orElse(current);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two graphs would cost as much as new views.
    private static Views viewsOf(Graph graph, Split split, Views last) {
        return graph == last.train.graph() ? last : Views.of(graph, split);
    }

    /**
     * Returns each class's weight in the loss, from the labels that the training nodes have.
     *
     * @throws InputException if the graph lacks the rare class
     */
    public float[] classWeights(Graph graph, Split split) {
        InputException.require(
                rareClass.orElse(0) < graph.classCount(), "rare-class must be below %d", graph.classCount());
        int[] labels = Arrays.stream(graph.labelsOf(split.train()))
                .filter(label -> label != Graph.UNLABELLED)
                .toArray();
        float[] weights = new float[graph.classCount()];
        Arrays.fill(weights, 1);
        rareClass.ifPresent(rare -> {
            long count = Arrays.stream(labels).filter(label -> label == rare).count();
            weights[rare] = Math.max(1, (float) (labels.length - count) / Math.max(1, count));
        });
        return weights;
    }

    private static void step(
            Network network,
            Map<String, Consumer<DenseMatrix>> optimisers,
            GraphView view,
            UnaryOperator<Tensor> loss,
            SplittableRandom random) {
        Tape tape = new Tape();
        Map<String, Tensor> variables = new HashMap<>();
        Pass pass = Pass.training(
                view, name -> variables.computeIfAbsent(name, key -> tape.variable(network.weight(key))), random);
        tape.backward(pass.withPenalties(loss.apply(network.architecture().logits(pass))));
        variables.forEach(
                (name, variable) -> Objects.requireNonNull(optimisers.get(name)).accept(variable.gradient()));
    }
}
