package dev.gnaw.attack.injection;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.LinkBudget;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import java.util.List;
import java.util.stream.IntStream;

/** How the LPGIA paper makes a targeted attack global: one fake, of a sampled degree, for each of some random targets. */
record Assignment(int target, int degree) {
    /** Targets repeat only when there are more fakes than targets. */
    static List<Assignment> draw(Knowledge knowledge, int fakes, long seed) {
        int[] degrees = LinkBudget.of(knowledge, fakes).sampleDegrees(knowledge.graph(), seed);
        int[] targets = Selection.shuffled(knowledge.targets(), Seeds.random(seed, "targets"));
        return IntStream.range(0, fakes)
                .mapToObj(i -> new Assignment(targets[i % targets.length], degrees[i]))
                .toList();
    }
}
