package dev.gnaw.study.paper;

import dev.gnaw.InputException;
import dev.gnaw.io.graph.UnavailableException;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.StudySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A paper's study, on the graphs that could be had. None ever stands in for another.
 *
 * @param unavailable for each graph that could not be had, a sentence that names it and says why
 */
public record Reproduction(PaperStudy study, List<Job> jobs, List<String> unavailable) {
    /**
     * Loads and checks each graph. The papers measure accuracy and train for it, however rare a class is.
     *
     * @param graphs the graphs to use instead of the paper's, if any
     * @param loader such as {@link Job#of(Options)}
     */
    public static Reproduction of(
            PaperStudy study, List<String> graphs, Options changes, Function<Options, Job> loader) {
        StudySpec spec = graphs.isEmpty() ? study.spec() : study.spec().on(graphs);
        List<Job> jobs = new ArrayList<>();
        List<String> unavailable = new ArrayList<>();
        for (Options graph :
                spec.overriddenBy(changes.with(Option.POSITIVE, "none")).graphs()) {
            try {
                jobs.add(loader.apply(graph));
            } catch (UnavailableException e) {
                unavailable.add(
                        graph.text(Option.GRAPH).orElseThrow() + " is unavailable, and was not run: " + e.getMessage());
            }
        }
        InputException.require(!jobs.isEmpty(), "%s", String.join(" ", unavailable));
        return new Reproduction(study, jobs, unavailable);
    }
}
