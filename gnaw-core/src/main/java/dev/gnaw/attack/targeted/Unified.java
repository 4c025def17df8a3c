package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The union of P-NETTACK and P-FGA: Algorithm 4 of Tian et al. (2021). It keeps the flips that both make, and fills the
 * budget at random from their others, a share k of them from P-NETTACK's.
 *
 * <p>With no k it is the paper's P*: the best of k = 0, 0.1, ... 1 on the attacker's own model.
 */
public record Unified(
        @Setting(value = "share of the supplement taken from P-NETTACK, from 0 to 1", absent = "best")
        OptionalDouble k,

        @Setting(FILTER_HELP) boolean filter,
        @Setting(Access.HELP) Access access)
        implements TargetedAttack {
    private static final int STEPS = 10;

    private record Mixture(Perturbation edits, long fallen, double statistic) {}

    public Unified {
        Settings.requireBetween("k", k.orElse(0), 0, 1);
    }

    public static Unified defaults() {
        return new Unified(OptionalDouble.empty(), true, Access.VICTIM);
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        List<Flip> nettack = new ParallelNettack(filter, access)
                .perturb(knowledge, budget, seed)
                .flips();
        List<Flip> fga =
                new ParallelFga(filter, access).perturb(knowledge, budget, seed).flips();
        TargetedRun run = new TargetedRun(knowledge);
        DoubleStream shares =
                k.isPresent() ? k.stream() : IntStream.rangeClosed(0, STEPS).mapToDouble(i -> (double) i / STEPS);
        return shares.mapToObj(share -> {
                    run.reset();
                    mix(run, nettack, fga, budget, share, seed);
                    long fallen = run.targets().stream()
                            .filter(target -> !run.stands(target))
                            .count();
                    return new Mixture(
                            run.log().toPerturbation(), fallen, run.log().statistic());
                })
                .min(Comparator.comparingLong(Mixture::fallen).reversed().thenComparingDouble(Mixture::statistic))
                .orElseThrow()
                .edits();
    }

    private static void mix(TargetedRun run, List<Flip> nettack, List<Flip> fga, int budget, double share, long seed) {
        if (share == 0 || share == 1) {
            (share == 0 ? fga : nettack).forEach(run::flip);
            return;
        }
        SplittableRandom random = Seeds.random(seed, "supplement");
        List<Flip> chosen = new ArrayList<>(
                nettack.stream().filter(Set.copyOf(fga)::contains).toList());
        List<Flip> nettackOnly = shuffledWithout(nettack, chosen, random);
        List<Flip> fgaOnly = shuffledWithout(fga, chosen, random);
        int open = budget - chosen.size();
        int fromNettack =
                BigDecimal.valueOf(share).multiply(BigDecimal.valueOf(open)).intValue();
        nettackOnly.stream().limit(fromNettack).forEach(chosen::add);
        fgaOnly.stream().limit(open - fromNettack).forEach(chosen::add);

        // Two removals that were legal apart can together leave a node alone. Additions go first to make that rare,
        // and the flips that were not drawn stand in where it happens.
        FlipLog log = run.log();
        chosen.sort(Comparator.comparing(flip -> log.edges().hasEdge(flip.u(), flip.v())));
        for (List<Flip> source : List.of(chosen, fgaOnly, nettackOnly)) {
            for (Flip flip : source) {
                if (log.size() < budget && log.isLegal(flip.u(), flip.v())) {
                    run.flip(flip);
                }
            }
        }
    }

    private static List<Flip> shuffledWithout(List<Flip> flips, List<Flip> common, SplittableRandom random) {
        Set<Flip> excluded = Set.copyOf(common);
        return Arrays.stream(Selection.shuffled(Selection.range(flips.size()), random))
                .mapToObj(flips::get)
                .filter(flip -> !excluded.contains(flip))
                .toList();
    }
}
