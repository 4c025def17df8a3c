package dev.gnaw.study.summary;

import dev.gnaw.audit.Results;
import dev.gnaw.audit.TrialResult.Shortfall;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Budget that attacks could not spend. */
public final class Shortfalls {
    private Shortfalls() {}

    /** A sentence for each such attack, with the run in which it spent the least share. */
    public static List<String> of(Results results) {
        return results.trials().stream()
                .flatMap(trial -> trial.shortfalls().stream())
                .collect(Collectors.groupingBy(Shortfall::attack, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Shortfalls::sentence)
                .toList();
    }

    private static String sentence(List<Shortfall> runs) {
        Shortfall most = Collections.min(runs, Comparator.comparingDouble(run -> (double) run.spent() / run.allowed()));
        return most.attack() + " found no further legal or useful edit in " + TextFormat.count(runs.size(), "run")
                + ". At a budget of " + most.budget() + " it made " + (runs.size() > 1 ? "as few as " : "")
                + TextFormat.number(most.spent()) + " of " + TextFormat.count(most.allowed(), "edit") + ".";
    }
}
