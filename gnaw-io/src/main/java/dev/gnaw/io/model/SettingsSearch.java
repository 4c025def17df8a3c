package dev.gnaw.io.model;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.model.Logits.Gap;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Looks among common settings for those that make a set of weights give known logits.
 *
 * <p>All combinations would be thousands of forward passes. So it takes turns between two groups, the settings of a
 * layer and those of the propagation, trying all combinations within one while the other is held.
 */
final class SettingsSearch {
    private static final List<String> LAYER = List.of("normalize", "activation");
    private static final List<String> PROPAGATION = List.of("hops", "alpha", "slope");

    /** The more usual value comes first, and wins a tie. */
    private static final Map<String, List<?>> COMMON = Map.of(
            "normalize", List.of(Normalisation.NONE, Normalisation.PYG, Normalisation.L1, Normalisation.L2),
            "activation", List.of(Activation.values()),
            "hops", List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 20, 30, 32, 50),
            "alpha", List.of(0.1, 0.05, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
            "slope", List.of(0.2, 0.01, 0.1, 0.3));

    /** The rounding of float32: no other settings can do better than this. */
    private static final double EXACT = 1e-6;

    private final Map<String, DenseMatrix> weights;
    private final Logits wanted;
    private final GraphView view;
    private final Map<Architecture, Attempt> attempts = new HashMap<>();

    private record Attempt(Gap gap, double drift) {}

    SettingsSearch(Map<String, DenseMatrix> weights, Graph graph, Logits wanted) {
        this.weights = weights;
        this.wanted = wanted;
        this.view = GraphView.of(graph);
    }

    Gap gap(Architecture architecture) {
        return attempt(architecture).gap();
    }

    private Attempt attempt(Architecture architecture) {
        return attempts.computeIfAbsent(architecture, key -> {
            DenseMatrix logits = new Network(key, weights).logits(view).value();
            return new Attempt(wanted.gapTo(logits), drift(logits));
        });
    }

    /**
     * A measure of error that no hops or alpha can change, and so finds the layer's settings before those are known:
     * multiplying by Â keeps the sum of the rows, each weighted by sqrt(degree + 1).
     */
    private double drift(DenseMatrix logits) {
        double[] sums = new double[logits.columns()];
        for (int node = 0; node < logits.rows(); node++) {
            double weight = Math.sqrt(view.graph().degree(node) + 1);
            for (int c = 0; c < sums.length; c++) {
                sums[c] += weight * (logits.get(node, c) - wanted.values().get(node, c));
            }
        }
        return Arrays.stream(sums).map(sum -> Math.abs(sum - sums[0])).sum();
    }

    /** The architecture that comes nearest by changing only the open settings, and then any that come as near. */
    List<Architecture> nearest(Architecture start, List<String> open) {
        Architecture best = Collections.min(
                variants(start, LAYER, open),
                Comparator.comparingDouble(variant -> attempt(variant).drift()));
        for (Architecture before = null; !best.equals(before) && gap(best).typical() > EXACT; ) {
            before = best;
            best = nearestAmong(variants(best, PROPAGATION, open), best);
            best = nearestAmong(variants(best, LAYER, open), best);
        }
        double bound = gap(best).largest() + 10 * EXACT;
        return Stream.concat(variants(best, LAYER, open).stream(), Stream.of(best))
                .distinct()
                .filter(variant -> Double.compare(gap(variant).largest(), bound) <= 0)
                .toList();
    }

    private Architecture nearestAmong(List<Architecture> variants, Architecture present) {
        return Stream.concat(Stream.of(present), variants.stream())
                .min(Comparator.comparingDouble(variant -> gap(variant).typical()))
                .orElseThrow();
    }

    private static List<Architecture> variants(Architecture base, List<String> group, List<String> open) {
        Stream<Architecture> variants = Stream.of(base);
        for (String name : group.stream().filter(open::contains).toList()) {
            List<?> values = Objects.requireNonNull(COMMON.get(name));
            variants = variants.flatMap(variant -> values.stream().map(value -> Settings.with(variant, name, value)));
        }
        return variants.toList();
    }
}
