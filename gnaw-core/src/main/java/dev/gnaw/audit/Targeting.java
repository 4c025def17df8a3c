package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** How each trial gets the nodes that targeted attacks aim at. */
public sealed interface Targeting {
    Targeting DEFAULT = new Drawn(5);

    /** The targets, given the nodes that one victim classifies correctly on the clean graph. */
    int[] of(Dataset data, Split split, IntPredicate correct, long seed);

    /** So many test nodes that the victim classifies correctly, drawn anew in each trial. */
    record Drawn(int count) implements Targeting {
        public Drawn {
            InputException.require(count >= 1, "there must be at least 1 target, not %d", count);
        }

        @Override
        public int[] of(Dataset data, Split split, IntPredicate correct, long seed) {
            int[] targets = Arrays.stream(Selection.shuffled(split.test(), Seeds.random(seed, "targets")))
                    .filter(correct)
                    .limit(count)
                    .toArray();
            InputException.require(
                    targets.length == count,
                    "%d targets were asked for, but only %d test nodes of %s are classified correctly",
                    count,
                    targets.length,
                    data.name());
            return targets;
        }
    }

    /** The nodes with these ids. */
    record Given(List<String> ids) implements Targeting {
        public Given {
            ids = List.copyOf(ids);
            Set<String> seen = new HashSet<>();
            InputException.require(!ids.isEmpty(), "no target is given");
            ids.forEach(id -> InputException.require(seen.add(id), "target '%s' is given twice", id));
        }

        @Override
        public int[] of(Dataset data, Split split, IntPredicate correct, long seed) {
            Map<String, Integer> found = new HashMap<>();
            Set<String> wanted = Set.copyOf(ids);
            for (int node = 0; node < data.graph().nodeCount(); node++) {
                if (wanted.contains(data.nodeIds().get(node))) {
                    found.put(data.nodeIds().get(node), node);
                }
            }
            ids.forEach(id ->
                    InputException.require(found.containsKey(id), "target '%s' is not a node of %s", id, data.name()));
            return ids.stream().mapToInt(id -> found.getOrDefault(id, -1)).toArray();
        }
    }
}
