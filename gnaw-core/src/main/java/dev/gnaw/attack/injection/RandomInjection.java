package dev.gnaw.attack.injection;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Model;
import dev.gnaw.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The floor that every injection attack must beat: fakes that copy a random node and link to random targets. */
public record RandomInjection(@Setting(Access.HELP) Access access) implements InjectionAttack {
    public static RandomInjection defaults() {
        return new RandomInjection(Access.SURROGATE);
    }

    @Override
    public boolean isFloor() {
        return true;
    }

    @Override
    public boolean isSteeredBy(Model victim) {
        return false;
    }

    @Override
    public List<Fake> inject(Knowledge knowledge, int fakes, long seed) {
        Graph graph = knowledge.graph();
        SplittableRandom random = Seeds.random(seed, "random-injection");
        int[] targets = knowledge.goal().nodes();
        List<Fake> injected = new ArrayList<>();
        for (int degree : knowledge.threat().links().sampleDegrees(graph, seed)) {
            SparseVector copied = graph.features().row(random.nextInt(graph.nodeCount()));
            int[] links = random.ints(0, targets.length)
                    .distinct()
                    .limit(degree)
                    .map(i -> targets[i])
                    .toArray();
            injected.add(new Fake(knowledge.domain().imitate(copied, random), links));
        }
        return injected;
    }
}
