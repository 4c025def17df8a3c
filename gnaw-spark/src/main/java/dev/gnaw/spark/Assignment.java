package dev.gnaw.spark;

import dev.gnaw.InputException;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.trial.Attacked;
import dev.gnaw.audit.trial.MemoryPlan;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.audit.trial.Trial;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** All that an executor needs for any trial on one graph, the user's model and replays included. It reads no file. */
record Assignment(Study study, Dataset data) {
    private static final int WHOLE_HEAP = 1 << 20;

    /** Spark starts a task on every core, whatever fits, so each trial waits for its share of this process's heap. */
    private static final Semaphore HEAP = new Semaphore(WHOLE_HEAP);

    /** What comes back from one trial. */
    record Answer(TrialResult result, List<Recipe> attacks) {}

    /** An attacked graph without the graph, which the driver can build from what it has. */
    record Recipe(String attack, String budget, List<String> victims, int[] targets, Optional<Perturbation> edits) {}

    /** On an executor. */
    Answer run(int trial, int threads) {
        List<Recipe> attacks = new ArrayList<>();
        Observer recorder = new Observer() {
            @Override
            public void attacked(int index, Attacked made) {
                attacks.add(new Recipe(made.attack(), made.budget(), made.victims(), made.targets(), made.edits()));
            }
        };
        int share = WHOLE_HEAP / trialsAtOnce();
        HEAP.acquireUninterruptibly(share);
        try {
            return new Answer(Parallel.withThreads(threads, () -> Trial.run(study, data, trial, recorder)), attacks);
        } finally {
            HEAP.release(share);
        }
    }

    private int trialsAtOnce() {
        MemoryPlan memory = MemoryPlan.of(study, data);
        long heap = MemoryPlan.room();
        InputException.require(
                memory.heapFor(1) <= heap,
                "a trial needs about %d MB of memory, and its executor has room for %d MB; raise spark.executor.memory or,"
                        + " with a local master, Java's -Xmx",
                memory.heapFor(1) >> 20,
                heap >> 20);
        return memory.trialsAtOnce();
    }

    /** On the driver: shows the observer each graph that the trial attacked. */
    void retell(Answer answer, Observer observer) {
        int trial = answer.result().trial();
        Split split = study.splitOf(data, trial);
        for (Recipe recipe : answer.attacks()) {
            Graph graph = recipe.edits.map(edits -> edits.applyTo(data.graph())).orElseGet(() -> replay(recipe.attack));
            observer.attacked(
                    trial,
                    new Attacked(
                            recipe.attack, recipe.budget, recipe.victims, graph, split, recipe.targets, recipe.edits));
        }
    }

    private Graph replay(String name) {
        return study.replays().stream()
                .filter(replay -> replay.name().equals(name))
                .findFirst()
                .orElseThrow()
                .value();
    }
}
