package dev.gnaw.audit.trial;

import dev.gnaw.audit.TrialResult.SanityCheck;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Prediction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Tests that a victim is a model of this graph at all. One that is not would look robust. */
final class SanityChecks {
    private static final int PROBED_NODES = 200;

    /** As a share of the spread of the logits. It allows for sums in another order, as on a graphics card. */
    private static final double NOISE = 1e-3;

    private SanityChecks() {}

    static SanityCheck of(TrialSetup setup, TrainedVictim trained) {
        Prediction clean = trained.clean();
        double noise = trained.victim().transparent() ? 0 : gap(setup, trained, Perturbation.NONE);
        return new SanityCheck(
                trained.name(),
                trained.victim().ignoresEdges()
                        || gap(setup, trained, probe(setup)) > Math.max(1e-6, 2 * Math.min(noise, NOISE)),
                noise <= NOISE,
                reorderedAccuracy(clean, setup.split().test()));
    }

    private static double gap(TrialSetup setup, TrainedVictim trained, Perturbation edits) {
        return trained.clean().gapTo(trained.model().logits(new EditedGraph(setup.blind(), edits)));
    }

    /** Cuts some test nodes from a few neighbours, and joins each to a random node. */
    private static Perturbation probe(TrialSetup setup) {
        Graph graph = setup.graph();
        SplittableRandom random = new SplittableRandom(setup.seed("probe"));
        Set<Flip> flips = new LinkedHashSet<>();
        for (int node : Selection.sample(setup.split().test(), PROBED_NODES, random)) {
            Arrays.stream(Selection.sample(graph.adjacency().neighbours(node), 3, random))
                    .forEach(neighbour -> flips.add(new Flip(node, neighbour)));
            flips.add(new Flip(node, (node + 1 + random.nextInt(graph.nodeCount() - 1)) % graph.nodeCount()));
        }
        return Perturbation.ofFlips(List.copyOf(flips));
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
