package dev.gnaw.attack.search;

import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.SimilarityFilter;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Finds out whether a model that only gives logits ignores edges between unlike nodes. It adds many such edges at once:
 * if no logit moves, all of them were dropped. A model with no filter costs one query.
 */
final class FilterProbe {
    private static final double[] THRESHOLDS = {0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7};
    private static final double NOISE = 1e-4;
    private static final int LEAST_LEFT = 6;
    private static final int EDGES = 100;
    private static final int DRAWS = 20_000;

    private FilterProbe() {}

    /** Returns the strictest filter under which every dropped edge was in fact ignored. */
    static Optional<SimilarityFilter> find(Opponent opponent, Prediction before) {
        Graph graph = before.graph();
        if (!graph.hasFeatures()) {
            return Optional.empty();
        }
        SimilarityFilter.Similarity cosine = SimilarityFilter.Measure.COSINE.on(graph.features());
        SplittableRandom random = new SplittableRandom(graph.nodeCount());
        List<Flip> pairs = Stream.generate(
                        () -> new Flip(random.nextInt(graph.nodeCount()), random.nextInt(graph.nodeCount())))
                .limit(DRAWS)
                .filter(pair -> pair.u() != pair.v() && !graph.adjacency().hasEdge(pair.u(), pair.v()))
                .distinct()
                .toList();

        double ignored = 0;
        for (double threshold : THRESHOLDS) {
            double from = ignored;
            List<Flip> unlike = pairs.stream()
                    .filter(pair -> {
                        double similarity = cosine.between(pair.u(), pair.v());
                        return similarity < threshold && (from == 0 || similarity >= from);
                    })
                    .limit(EDGES)
                    .toList();
            if (unlike.isEmpty()) {
                continue;
            }
            if (opponent.queriesLeft() < LEAST_LEFT
                    || before.gapTo(opponent.logits(Perturbation.ofFlips(unlike))) > NOISE) {
                break;
            }
            ignored = threshold;
        }
        return SimilarityFilter.cosine(ignored);
    }
}
