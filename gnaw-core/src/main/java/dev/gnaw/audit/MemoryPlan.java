package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Footprint;

/**
 * How much heap a study needs, estimated before it starts.
 *
 * @param shared bytes for the graph, which all trials read
 * @param perTrial bytes at the peak of one trial
 */
public record MemoryPlan(long shared, long perTrial) {
    /** For the JVM's own objects, and everything that does not grow with the graph. */
    private static final long OVERHEAD = 32L << 20;

    /** Large arrays live in the old generation, which is two thirds of the heap. */
    private static final double HEAP_FOR_EACH_BYTE = 1.5;

    public static MemoryPlan of(Study study, Dataset data) {
        Graph graph = data.graph();
        Footprint bytes = new Footprint(graph);
        Split split = study.splitOf(data, 0);
        long victim = study.victims().stream()
                .mapToLong(each -> each.trainer().bytesNeeded(graph))
                .max()
                .orElseThrow();
        long peak = victim + (study.stages().contains(Stage.POISONING) ? bytes.whole() : 0);
        for (Plan plan : study.plans()) {
            Attack attack = plan.attack();
            // Targeted attacks take memory for the graph, whatever their budget.
            int allowance = attack.family() == Family.TARGETED
                    ? 1
                    : plan.budgets().stream()
                            .mapToInt(budget -> attack.family().allowance(budget, graph, split.test()))
                            .max()
                            .orElse(1);
            peak = Math.max(
                    peak,
                    attack.bytesNeeded(graph, split, allowance) + (attack.access() == Access.VICTIM ? victim : 0));
        }
        long predictions = (study.victims().size() + 1) * bytes.nodeRows(graph.classCount());
        long replays = study.replays().stream()
                .mapToLong(replay -> new Footprint(replay.value()).whole())
                .sum();
        return new MemoryPlan(OVERHEAD + bytes.whole() + replays, predictions + peak);
    }

    /** The heap for this many trials at once. */
    public long heapFor(int trials) {
        return (long) (HEAP_FOR_EACH_BYTE * (shared + trials * perTrial));
    }

    /** Refuses if not even one trial fits in this JVM's heap. */
    public void check() {
        trialsAtOnce();
    }

    /** How many trials fit in this JVM's heap at once. Refuses if not even one does. */
    public int trialsAtOnce() {
        return trialsAtOnce(Runtime.getRuntime().maxMemory());
    }

    int trialsAtOnce(long heap) {
        InputException.require(
                heapFor(1) <= heap,
                "this study needs about %d MB of memory, and Java may use %d MB; allow more, as with GNAW_OPTS=-Xmx%dm, or"
                        + " choose smaller models or fewer attacks",
                heapFor(1) >> 20,
                heap >> 20,
                // Java keeps about an eighth of -Xmx back for copying.
                (heapFor(1) >> 20) * 8 / 7 + 1);
        return (int) Math.min(Study.MOST_TRIALS, Math.max(1, (heap / HEAP_FOR_EACH_BYTE - shared) / perTrial));
    }
}
