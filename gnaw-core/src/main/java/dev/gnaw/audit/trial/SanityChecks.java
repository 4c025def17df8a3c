package dev.gnaw.audit.trial;

import dev.gnaw.attack.Family;
import dev.gnaw.audit.TrialResult.SanityCheck;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Prediction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tests that a victim is a model of this graph at all. One that is not would look robust. */
final class SanityChecks {
    /** As a share of the spread of the logits. It allows for sums in another order, as on a graphics card. */
    private static final double NOISE = 1e-3;

    private SanityChecks() {}

    static SanityCheck of(TrialSetup setup, TrainedVictim trained) {
        Prediction clean = trained.clean();
        double noise = trained.victim().transparent() ? 0 : gap(setup, trained, Perturbation.NONE);
        Predicate<Perturbation> notices =
                edits -> gap(setup, trained, edits) > Math.max(1e-6, 2 * Math.min(noise, NOISE));
        Probes probes = new Probes(setup.graph(), setup.split().test(), setup.seed("probe"));
        boolean reacts = notices.test(probes.flips());
        // Gnaw's own models are known to read the graph that they are given, and to give scores.
        boolean foreign = trained.victim().trainer().architecture().isEmpty();
        List<Family> unnoticed = new ArrayList<>();
        if (foreign && reacts && runs(setup, Family.INJECTION) && !notices.test(probes.fakes())) {
            unnoticed.add(Family.INJECTION);
        }
        if (foreign && runs(setup, Family.FEATURES) && !notices.test(probes.features())) {
            unnoticed.add(Family.FEATURES);
        }
        return new SanityCheck(
                trained.name(),
                reacts,
                unnoticed,
                noise <= NOISE,
                !foreign || isGraded(clean.logits()),
                reorderedAccuracy(clean, setup.split().test()));
    }

    private static boolean runs(TrialSetup setup, Family family) {
        return setup.study().plans().stream().anyMatch(plan -> plan.attack().family() == family);
    }

    /** Decisions have two values in a column at most. */
    private static boolean isGraded(DenseMatrix logits) {
        return IntStream.range(0, logits.columns())
                .anyMatch(c -> IntStream.range(0, logits.rows())
                                .mapToDouble(node -> logits.get(node, c))
                                .distinct()
                                .limit(3)
                                .count()
                        > 2);
    }

    private static double gap(TrialSetup setup, TrainedVictim trained, Perturbation edits) {
        return trained.clean().gapTo(trained.model().logits(new EditedGraph(setup.blind(), edits)));
    }

    /** Matches outputs to classes greedily, the commonest pair of predicted and true class first. */
    private static double reorderedAccuracy(Prediction clean, int[] test) {
        Map<List<Integer>, Long> confusion = Arrays.stream(test)
                .mapToObj(node -> List.of(clean.label(node), clean.graph().label(node)))
                .collect(Collectors.groupingBy(pair -> pair, LinkedHashMap::new, Collectors.counting()));
        BitSet outputs = new BitSet();
        BitSet classes = new BitSet();
        long matched = 0;
        for (List<Integer> pair : confusion.keySet().stream()
                .sorted(Comparator.comparing(confusion::get).reversed())
                .toList()) {
            if (!outputs.get(pair.get(0)) && !classes.get(pair.get(1))) {
                outputs.set(pair.get(0));
                classes.set(pair.get(1));
                matched += confusion.getOrDefault(pair, 0L);
            }
        }
        return (double) matched / test.length;
    }
}
