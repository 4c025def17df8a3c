package dev.gnaw.io.study;

import dev.gnaw.audit.Study;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.FileException;
import java.util.List;
/**
 * One graph's part of a study, loaded, checked and ready to run.
 *
 * @param options with every default filled in, and the checksums of the inputs
 */
public record Job(Options options, Dataset data, Study study) {
    /** Refuses, before any work, whatever could not run. */
    public static Job of(Options typed) {
        Resolution.checkSpelling(typed);
        return of(typed, Inputs.graph(typed));
    }

    /** For a process that is handed the options and the graph. */
    public static Job of(Options typed, Dataset data) {
        Inputs inputs = Inputs.of(typed, data);
        for (Value recorded : typed.all(Option.CHECKSUM)) {
            if (!inputs.checksums().contains(recorded.text())) {
                throw new FileException(
                        recorded.place(),
                        "this input has changed since the study was run; delete the checksum to run on it as it is");
            }
        }
        Resolution resolution = new Resolution(typed, inputs);
        Study study = resolution.study();
        study.check(data);
        return new Job(resolution.filled(study), data, study);
    }

    public int threads() {
        return Resolution.threads(options);
    }

    /** What the reader of the results should know about the study. */
    public List<String> notes() {
        return options.texts(Option.NOTE);
    }
}
