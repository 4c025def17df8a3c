package dev.gnaw.audit.trial;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * How much heap a study needs, estimated before it starts.
 *
 * @param shared bytes for the graph, which all trials read
 * @param kept bytes that a trial holds from its start to its end
 * @param peak bytes that its largest step adds
 */
public record MemoryPlan(long shared, long kept, long peak) {
    /** For the JVM's own objects, and everything that does not grow with the graph. */
    private static final long OVERHEAD = 32L << 20;

    /** For what the estimate leaves out, and so that collection does not take over. */
    private static final double HEAP_FOR_EACH_BYTE = 1.15;

    public static MemoryPlan of(Study study, Dataset data) {
        Graph graph = data.graph();
        Footprint bytes = new Footprint(graph);
        Split split = study.splitOf(data, 0);
        long peak = Math.max(toTrain(study.victims(), graph), toMeasure(study, graph));
        for (Plan plan : study.plans()) {
            for (Budget budget : plan.budgets()) {
                peak = Math.max(peak, toAttack(study, data, split, plan.attack(), budget, study.victims()));
            }
        }
        long predictions = (study.victims().size() + 1) * bytes.nodeRows(graph.classCount());
        long replays = study.replays().stream()
                .mapToLong(replay -> new Footprint(replay.value()).whole())
                .sum();
        return new MemoryPlan(OVERHEAD + bytes.whole() + replays, predictions, peak);
    }

    /** Returns the bytes for measuring the victims on an attacked copy. A pass takes half of what a training does. */
    static long toMeasure(Study study, Graph graph) {
        return new Footprint(graph).whole()
                + toTrain(study.victims(), graph) / (study.stages().contains(Stage.POISONING) ? 1 : 2);
    }

    /** Returns the bytes for one run of an attack on any of these victims. */
    static long toAttack(Study study, Dataset data, Split split, Attack attack, Budget budget, List<Victim> victims) {
        Graph graph = data.graph();
        // Targeted attacks take memory for the graph, whatever their budget.
        int allowance = attack.family() == Family.TARGETED
                ? 1
                : study.threatOf(attack, budget, data, split).allowance();
        long held = attack.access() == Access.VICTIM ? toTrain(victims, graph) + toSearch(victims, graph) : 0;
        // An attack's figure covers the passes of a plain GCN, so a victim adds what it needs beyond that.
        return attack.bytesNeeded(graph, split, allowance)
                + Math.max(0, held - Gcn.defaults().bytesNeeded(graph));
    }

    private static long toSearch(List<Victim> victims, Graph graph) {
        return victims.stream()
                .flatMap(each -> each.trainer().architecture().stream())
                .mapToLong(architecture -> architecture.bytesToSearch(graph))
                .max()
                .orElse(0);
    }

    /** Returns the bytes for training any of these victims. */
    static long toTrain(List<Victim> victims, Graph graph) {
        return victims.stream()
                .mapToLong(each -> each.trainer().bytesNeeded(graph))
                .max()
                .orElseThrow();
    }

    /** The bytes at the peak of a trial that takes one step at a time. */
    long perTrial() {
        return kept + peak;
    }

    /** The heap for this many trials at once. */
    public long heapFor(int trials) {
        return (long) (HEAP_FOR_EACH_BYTE * (shared + trials * perTrial()));
    }

    /** Refuses if not even one trial fits in this JVM's heap. */
    public void check() {
        trialsAtOnce();
    }

    /** How many trials fit in this JVM's heap at once. Refuses if not even one does. */
    public int trialsAtOnce() {
        return trialsAtOnce(room());
    }

    /** What each trial has for its steps, when so many trials share this JVM's heap. */
    Headroom headroom(int trials) {
        return new Headroom(usable(room()) / trials - kept);
    }

    private long usable(long heap) {
        return (long) (heap / HEAP_FOR_EACH_BYTE) - shared;
    }

    /** The bytes that this JVM has for large arrays: its old generation, which is the largest part of its heap. */
    public static long room() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getUsage().getMax())
                .filter(most -> most > 0)
                .max()
                .orElse(Runtime.getRuntime().maxMemory());
    }

    int trialsAtOnce(long heap) {
        InputException.require(
                heapFor(1) <= heap,
                "this study needs about %d MB of memory, and Java has room for %d MB; allow more, as with GNAW_OPTS=-Xmx%dm, or"
                        + " choose smaller models or fewer attacks",
                heapFor(1) >> 20,
                heap >> 20,
                (heapFor(1) >> 20) * 3 / 2 + 8);
        return (int) Math.min(Study.MOST_TRIALS, Math.max(1, usable(heap) / perTrial()));
    }
}
