package dev.gnaw.attack.injection;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import java.util.List;
import java.util.stream.IntStream;

/** How the LPGIA paper makes a targeted attack global: one fake, of a sampled degree, for each of some random targets. */
public record Assignment(int target, int degree) {
    /** Targets repeat only when there are more fakes than targets. */
    public static List<Assignment> draw(Knowledge knowledge, long seed) {
        int[] degrees = knowledge.threat().links().sampleDegrees(knowledge.graph(), seed);
        int[] targets = Selection.shuffled(knowledge.goal().nodes(), Seeds.random(seed, "targets"));
        return IntStream.range(0, degrees.length)
                .mapToObj(i -> new Assignment(targets[i % targets.length], degrees[i]))
                .toList();
    }
}
