package dev.gnaw.study.store;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.Attacked;
import dev.gnaw.io.graph.EditsFile;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Digests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The edits that one victim was measured on, in a study of a served graph. They are kept with the trials, so that the
 * host can rebuild any attacked graph, even of a run that was resumed.
 *
 * @param file an {@link EditsFile}, by its path from the output folder
 */
public record KeptEdits(int trial, String victim, String attack, String budget, String file) {
    private static KeptEdits of(String stamp, int trial, String victim, String attack, String budget) {
        String digest = Digests.of(String.join("\n", victim, attack, budget)).substring(0, 8);
        String file = OutputFolder.TRIALS + "/" + stamp + "-edits-" + trial + "-" + digest + ".csv";
        return new KeptEdits(trial, victim, attack, budget, file);
    }

    /** Keeps an attack's edits for each victim that it is for. */
    public static void save(Job job, Path folder, int trial, Attacked attacked) {
        String stamp = ResultStore.stamp(List.of(job));
        attacked.edits()
                .ifPresent(edits -> attacked.victims().stream()
                        .map(victim -> of(stamp, trial, victim, attacked.attack(), attacked.budget()))
                        .forEach(kept -> EditsFile.write(folder.resolve(kept.file), job.data(), edits)));
    }

    /** Returns all that the folder holds for this job. */
    public static List<KeptEdits> list(Job job, Path folder) {
        String stamp = ResultStore.stamp(List.of(job));
        List<KeptEdits> all = new ArrayList<>();
        for (int trial = 0; trial < job.study().trials(); trial++) {
            for (Victim victim : job.study().victims()) {
                for (Plan plan : job.study().plans()) {
                    for (Budget budget : plan.budgets()) {
                        all.add(of(stamp, trial, victim.name(), plan.name(), budget.text()));
                    }
                }
            }
        }
        return all.stream()
                .filter(kept -> Files.exists(folder.resolve(kept.file)))
                .toList();
    }
}
