package dev.gnaw.audit.training;

import dev.gnaw.InputException;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.EpochHook;
import dev.gnaw.model.Hardening;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Trainer;
import dev.gnaw.model.Training;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.decision.Threshold;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Self-training and adversarial training for any network, after Gosch et al., "Adversarial Training for Graph Neural
 * Networks" (2023). A teacher labels the unlabelled nodes, and the network learns those labels on attacked graphs.
 *
 * <p>It departs from the paper so as to take seconds. It starts from the weights of its plain training, a brief greedy
 * search attacks it every few epochs where the paper runs PRBCD in each, the loss is the cross-entropy, and the last
 * weights are kept.
 */
public final class AdversarialTraining implements Trainer {
    /** Unless the network's own setting says otherwise. */
    private static final int EPOCHS = 150;

    private final Architecture hardened;
    private final Architecture plain;
    private final Optional<Model> teacher;
    private final Optional<TrainingAttacks> attacks;

    private AdversarialTraining(Architecture hardened, Optional<Model> teacher, Optional<TrainingAttacks> attacks) {
        this.hardened = hardened;
        this.plain = Settings.with(hardened, "adversarial=none:self-training=false");
        this.teacher = teacher;
        this.attacks = attacks;
    }

    /**
     * Returns the training of a victim whose settings ask for one, against the study's attacker.
     *
     * @param split that of a trial, whose test nodes say how many nodes an attack aims at
     * @throws InputException if its settings make no sense
     */
    public static Optional<AdversarialTraining> of(Victim victim, Study study, Split split) {
        return victim.trainer().architecture().filter(own -> victim.trainable()).flatMap(architecture -> {
            Hardening hardening = architecture.training().hardening();
            InputException.require(
                    hardening.budget().isPresent() || hardening.adversary() == Hardening.Adversary.AUTO,
                    "adversary would have no effect without a budget, such as adversarial=5%%");
            InputException.require(
                    hardening.budget().isEmpty() || !architecture.ignoresEdges(),
                    "it ignores the edges, so adversarial would have no effect; use self-training=true");
            Optional<TrainingAttacks> attacks = hardening
                    .budget()
                    .map(budget -> new TrainingAttacks(new Budget(budget), hardening.adversary(), study, split));
            return Optional.of(architecture)
                    .filter(any -> hardening.selfTrains())
                    .map(any -> new AdversarialTraining(architecture, victim.teacher(), attacks));
        });
    }

    @Override
    public void check(Graph graph) {
        attacks.ifPresent(each -> each.check(graph));
    }

    @Override
    public Network train(Graph graph, Split split, long seed) {
        Network start = teacher.map(model -> plain.distil(model, graph, split, seed))
                .orElseGet(() -> plain.train(graph, split, seed));
        Graph labelled = labelled(graph, split, teacher.orElse(start));
        int[] validation = split.validation();
        int[] learnt = IntStream.range(0, graph.nodeCount())
                .filter(node -> Arrays.binarySearch(validation, node) < 0)
                .toArray();
        // The clean validation nodes would choose the first epoch, before any attack has cost some accuracy.
        Split lesson = new Split(learnt, new int[0], new int[0]);
        Training training = Settings.with(
                plain.training(), "epochs", plain.training().epochs().orElse(EPOCHS));
        EpochHook hook =
                attacks.map(each -> each.hook(labelled, split, learnt, seed)).orElse(EpochHook.NONE);
        Network network = training.fit(start, labelled, lesson, training.crossEntropy(labelled, lesson), seed, hook);
        return new Network(hardened, network.weights());
    }

    /** The graph with the labels of the training and validation nodes, and the teacher's guess at each other. */
    private Graph labelled(Graph graph, Split split, Model guesser) {
        DenseMatrix logits = guesser.predict(graph).logits();
        OptionalInt rare = plain.training().rareClass();
        DecisionRule rule =
                rare.isPresent() ? Threshold.BEST_F1.rule(rare.getAsInt(), logits, graph, split) : DecisionRule.ARGMAX;
        int[] labels = new Prediction(graph, logits, rule).labels();
        Arrays.stream(split.known()).forEach(node -> labels[node] = graph.label(node));
        return graph.withLabels(labels, graph.classCount());
    }
}
