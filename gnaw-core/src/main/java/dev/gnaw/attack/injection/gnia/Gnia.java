package dev.gnaw.attack.injection.gnia;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.Assignment;
import dev.gnaw.attack.injection.InjectionAttack;
import dev.gnaw.autodiff.Adam;
import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Model;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * G-NIA, from Tao et al., "Single Node Injection Attack against Graph Neural Networks" (2021). Two networks are trained
 * against the frozen surrogate to make one fake for any target, and then make one for each of some random targets.
 *
 * <p>Training is far shorter than the authors', at a higher rate, and keeps the weights that did best on held-out
 * targets.
 */
public record Gnia(
        @Setting("training steps, of 32 targets each") int steps,
        @Setting("RMSprop's learning rate") double rate,
        @Setting(Access.HELP) Access access)
        implements InjectionAttack {
    private static final int BATCH = 32;
    private static final int VALIDATION_TARGETS = 128;
    private static final int STEPS_BETWEEN_VALIDATIONS = 20;
    private static final double LARGEST_GRADIENT = 1.1;
    private static final double FIRST_NOISE = 50;

    private static final int MOST_FEATURES = 20_000;

    public Gnia {
        Settings.requireBetween("steps", steps, 1, 1_000_000);
        Settings.requireBetween("rate", rate, 1e-9, 1);
    }

    public static Gnia defaults() {
        return new Gnia(200, 1e-3, Access.SURROGATE);
    }

    @Override
    public boolean isSteeredBy(Model victim) {
        return victim.twoLayerGcn().isPresent();
    }

    @Override
    public void check(Graph graph) {
        family().check(graph);
        InputException.require(graph.featureCount() <= MOST_FEATURES, "it is limited to %d features", MOST_FEATURES);
    }

    /** The networks have about 1,800 weights for each feature, and training keeps six copies. */
    @Override
    public long bytesNeeded(Graph graph, Split split, int fakes) {
        return InjectionAttack.super.bytesNeeded(graph, split, fakes)
                + 6 * DenseMatrix.bytes(graph.featureCount(), 1800);
    }

    @Override
    public List<Fake> inject(Knowledge knowledge, int fakes, long seed) {
        IncrementalGcn clean = new IncrementalGcn(knowledge.standIn(), knowledge.graph(), 0);
        GniaGenerator generator = new GniaGenerator(knowledge, clean);
        List<Assignment> assignments = Assignment.draw(knowledge, seed);
        GniaGenerator.Weights weights = constants(train(generator, batches(knowledge, clean, assignments, seed), seed));
        List<Fake> injected = new ArrayList<>();
        for (int first = 0; first < fakes; first += BATCH) {
            GniaBatch batch = new GniaBatch(clean, assignments.subList(first, Math.min(fakes, first + BATCH)));
            injected.addAll(generator.generate(batch, weights));
        }
        return injected;
    }

    /** Random batches of a given size. Hubs are left out, since each would cost as much as a whole batch. */
    private static IntFunction<GniaBatch> batches(
            Knowledge knowledge, IncrementalGcn clean, List<Assignment> assignments, long seed) {
        Graph graph = knowledge.graph();
        int[] degrees = Arrays.stream(knowledge.goal().nodes())
                .map(graph::degree)
                .sorted()
                .toArray();
        int largest = Math.max(BATCH, degrees[degrees.length / 2]);
        int[] pool = Arrays.stream(knowledge.goal().nodes())
                .filter(node -> graph.degree(node) <= largest)
                .toArray();
        SplittableRandom random = Seeds.random(seed, "batches");
        return size -> new GniaBatch(
                clean,
                Stream.generate(() -> new Assignment(
                                pool[random.nextInt(pool.length)],
                                assignments
                                        .get(random.nextInt(assignments.size()))
                                        .degree()))
                        .limit(size)
                        .toList());
    }

    private Map<String, DenseMatrix> train(GniaGenerator generator, IntFunction<GniaBatch> batches, long seed) {
        GniaBatch validation = batches.apply(VALIDATION_TARGETS);
        SplittableRandom random = Seeds.random(seed, "gnia");
        Map<String, DenseMatrix> weights = new HashMap<>();
        Map<String, DenseMatrix> best = new HashMap<>();
        Map<String, Adam> optimisers = new HashMap<>();
        double lowest = Double.POSITIVE_INFINITY;
        for (int step = 1; step <= steps; step++) {
            Tape tape = new Tape();
            Map<String, Tensor> variables = new LinkedHashMap<>();
            GniaGenerator.Weights trainable = (name, inputs, outputs, fanIn) -> {
                // Kaiming's normal start, which a bias's endless fan-in brings to about zero
                DenseMatrix weight = weights.computeIfAbsent(
                        name,
                        key -> DenseMatrix.tabulate(
                                inputs, outputs, (i, j) -> random.nextGaussian() * Math.sqrt(2.0 / fanIn)));
                return variables.computeIfAbsent(name, key -> tape.variable(weight));
            };
            double noise = FIRST_NOISE * StrictMath.exp(1 - step);
            tape.backward(
                    generator.loss(batches.apply(BATCH), trainable, scores -> withGumbelNoise(scores, noise, random)));
            clip(variables.values());
            variables.forEach((name, variable) -> optimisers
                    .computeIfAbsent(name, key -> Adam.rmsProp(variable.value(), rate))
                    .step(variable.gradient()));

            if (step % STEPS_BETWEEN_VALIDATIONS == 0 || step == steps) {
                double loss = generator
                        .loss(validation, constants(weights), scores -> scores)
                        .value()
                        .get(0, 0);
                if (best.isEmpty() || loss < lowest) {
                    lowest = loss;
                    weights.forEach((name, weight) -> best.put(name, weight.copy()));
                }
            }
        }
        return best;
    }

    private static GniaGenerator.Weights constants(Map<String, DenseMatrix> weights) {
        return (name, inputs, outputs, fanIn) -> Tensor.of(Objects.requireNonNull(weights.get(name)));
    }

    private static Tensor withGumbelNoise(Tensor scores, double scale, SplittableRandom random) {
        return scale < Math.ulp(1f)
                ? scores
                : scores.plus(Tensor.of(scores.value()
                        .map(score -> -scale * StrictMath.log(random.nextExponential() + Double.MIN_NORMAL))));
    }

    private static void clip(Collection<Tensor> variables) {
        double squares = 0;
        for (Tensor variable : variables) {
            for (int row = 0; row < variable.rows(); row++) {
                squares += variable.gradient().dot(row, row);
            }
        }
        float scale = (float) (LARGEST_GRADIENT / Math.sqrt(squares));
        if (scale < 1) {
            variables.forEach(variable -> variable.gradient().scale(scale));
        }
    }
}
