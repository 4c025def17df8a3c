package dev.gnaw.study.summary;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Results;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Which of a study's victims to deploy, as chosen on the validation nodes.
 *
 * @param plain the victim that the others are measured against
 * @param maxCost the most points of the plain one's clean headline metric that could be given up
 */
public record Recommendation(String chosen, String plain, Optional<Double> maxCost, List<Candidate> candidates) {
    /**
     * One victim on the validation nodes.
     *
     * @param clean its headline metric with no attack
     * @param merit its worst accuracy or, with a positive class, its worst F1, since flagging all gives any recall
     * @param eligible whether it can be saved for PyTorch
     */
    public record Candidate(String victim, double clean, double merit, boolean eligible) {
        /** From results that have only the attacks which count. */
        public static Candidate of(String victim, Results results, boolean eligible) {
            Stream<Condition> conditions = results.conditions().stream()
                    .filter(condition -> condition.victim().equals(victim));
            double clean = results.estimate(Condition.clean(victim), results.headline())
                    .mean();
            return new Candidate(victim, clean, Recommendation.merit(results, conditions), eligible);
        }
    }

    public Recommendation {
        candidates = List.copyOf(candidates);
    }

    /** Chooses the most merit within the cost or, if none is within it, the least cost. One must be eligible. */
    public static Recommendation of(List<Candidate> candidates, String plain, OptionalDouble maxCost) {
        Recommendation open =
                new Recommendation(plain, plain, maxCost.stream().boxed().findFirst(), candidates);
        Candidate best = candidates.stream()
                .filter(Candidate::eligible)
                .max(Comparator.comparing(open::affords)
                        .thenComparingDouble(each -> open.affords(each) ? each.merit : each.clean)
                        .thenComparingDouble(Candidate::clean))
                .orElseThrow();
        return new Recommendation(best.victim, plain, open.maxCost, candidates);
    }

    /** Returns the least {@link Candidate#merit} among the conditions. */
    static double merit(Results results, Stream<Condition> conditions) {
        return conditions
                .mapToDouble(condition -> {
                    double headline =
                            results.estimate(condition, results.headline()).mean();
                    if (results.headline() != Metric.RECALL || headline == 0) {
                        return headline;
                    }
                    double precision =
                            results.estimate(condition, Metric.PRECISION).mean();
                    return 2 * precision * headline / (precision + headline);
                })
                .min()
                .orElseThrow();
    }

    public Candidate candidate(String victim) {
        return candidates.stream()
                .filter(each -> each.victim.equals(victim))
                .findFirst()
                .orElseThrow();
    }

    /** Whether it gives up no more than was allowed. */
    public boolean affords(Candidate candidate) {
        return 100 * (candidate(plain).clean - candidate.clean) <= maxCost.orElse(100.0) + 1e-9;
    }
}
