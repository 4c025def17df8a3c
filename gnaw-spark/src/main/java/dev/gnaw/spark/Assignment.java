package dev.gnaw.spark;

import dev.gnaw.audit.Attacked;
import dev.gnaw.audit.Observer;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Trial;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** All that an executor needs for any trial on one graph, the user's model and replays included. It reads no file. */
record Assignment(Study study, Dataset data) {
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
        return new Answer(Parallel.withThreads(threads, () -> Trial.run(study, data, trial, recorder)), attacks);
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
