package dev.gnaw.attack.targeted;

import dev.gnaw.attack.BestFlip;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.List;
import java.util.Optional;

/** Picks the next flip for some targets. */
@FunctionalInterface
interface FlipChooser {
    /** A legal flip with an end among the targets, if there is one. It is then made. */
    Optional<Flip> next(List<Target> targets);

    /** The flip that the gradient says raises the targets' summed loss the most. */
    static FlipChooser byGradient(TargetedRun run, TargetLoss loss) {
        return targets -> {
            BestFlip best = new BestFlip(run.log()::isLegal);
            run.model()
                    .gradients(
                            targets,
                            loss,
                            (node, row) ->
                                    best.offerGradient(node, row, run.log().edges()));
            return best.get();
        };
    }

    /** The unnoticeable flip that leaves the largest sum of margins on the linear surrogate. */
    static FlipChooser byExactScore(TargetedRun run, TwoLayerGcn linear, Graph graph) {
        LinearScores scores = new LinearScores(linear, graph);
        FlipLog log = run.log();
        return targets -> {
            BestFlip best = new BestFlip((u, v) -> log.isLegal(u, v) && log.isUnnoticeable(u, v));
            scores.forEachRow(targets, best::offer);
            best.get().ifPresent(scores::flip);
            return best.get();
        };
    }
}
