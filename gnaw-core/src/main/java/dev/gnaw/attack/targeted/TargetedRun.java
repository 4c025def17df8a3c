package dev.gnaw.attack.targeted;

import dev.gnaw.attack.FlipLog;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One run of a targeted attack: the targets, the attacker's model, and the order in which the budget is spent. */
final class TargetedRun {
    private final Graph graph;
    private final FlipModel model;
    private final FlipLog log;
    private final List<Target> targets;

    TargetedRun(Knowledge knowledge) {
        graph = knowledge.graph();
        model = FlipModel.of(knowledge);
        log = new FlipLog(graph.adjacency(), knowledge.candidatePairs());
        targets = Arrays.stream(knowledge.goal().nodes())
                .mapToObj(node -> new Target(node, model.label(node)))
                .toList();
    }

    FlipModel model() {
        return model;
    }

    FlipLog log() {
        return log;
    }

    List<Target> targets() {
        return targets;
    }

    /**
     * Chooses each flip for all targets together. The filter (Algorithm 3) leaves out those that have already fallen,
     * unless all have.
     */
    Perturbation inParallel(FlipChooser chooser, int budget, boolean filter) {
        boolean moved = true;
        while (moved && log.size() < budget) {
            List<Target> standing =
                    filter ? targets.stream().filter(this::stands).toList() : targets;
            moved = step(chooser, standing.isEmpty() ? targets : standing);
        }
        return log.toPerturbation();
    }

    /** Attacks one target after another, each with its share of the budget. */
    Perturbation inSequence(FlipChooser chooser, int budget) {
        int[] shares = shares(graph, targets.stream().mapToInt(Target::node).toArray(), budget);
        for (int i = 0; i < shares.length; i++) {
            int left = shares[i];
            while (left > 0 && step(chooser, List.of(targets.get(i)))) {
                left--;
            }
        }
        return log.toPerturbation();
    }

    /** Splits the budget in proportion to the degrees. What rounding down leaves goes to the largest remainders. */
    static int[] shares(Graph graph, int[] nodes, int budget) {
        double[] weights = Arrays.stream(nodes)
                .mapToDouble(node -> Math.max(1, graph.degree(node)))
                .toArray();
        double total = Arrays.stream(weights).sum();
        int[] shares = Arrays.stream(weights)
                .mapToInt(weight -> (int) (budget * weight / total))
                .toArray();
        double[] remainders = new double[shares.length];
        Arrays.setAll(remainders, i -> budget * weights[i] / total - shares[i]);
        for (int i : Selection.top(remainders, budget - Arrays.stream(shares).sum())) {
            shares[i]++;
        }
        return shares;
    }

    boolean stands(Target target) {
        return model.label(target.node()) == target.label();
    }

    /** Makes the chooser's next flip, and says whether it had one. */
    boolean step(FlipChooser chooser, List<Target> active) {
        Optional<Flip> next = chooser.next(active);
        next.ifPresent(this::flip);
        return next.isPresent();
    }

    void flip(Flip flip) {
        log.add(flip);
        model.flip(flip);
    }

    void reset() {
        log.clear();
        model.reset();
    }
}
