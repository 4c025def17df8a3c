package dev.gnaw.io.study;

import dev.gnaw.InputException;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Study;
import dev.gnaw.graph.Dataset;
import java.util.ArrayList;
import java.util.List;

/**
 * One graph's part of a study, loaded, checked and ready to run.
 *
 * @param options with every default filled in, and the checksums of the inputs
 * @param notes what the reader of the results should know about the study, a sentence each
 */
public record Job(Options options, Dataset data, Study study, List<String> notes) {
    /** Refuses, before any work, whatever could not run. */
    public static Job of(Options typed) {
        Resolution.checkSpelling(typed);
        return of(typed, Inputs.graph(typed));
    }

    /** For a process that is handed the options and the graph. */
    public static Job of(Options typed, Dataset data) {
        Inputs inputs = Inputs.of(typed, data);
        List<String> checksums = inputs.checksums();
        for (Value recorded : typed.all(Option.CHECKSUM)) {
            recorded.read(checksum -> {
                InputException.require(
                        checksums.contains(checksum),
                        "this input has changed since the study was run; delete the checksum to run on it as it is");
                return checksum;
            });
        }
        Resolution resolution = new Resolution(typed, inputs);
        resolution.study().check(data);
        Options filled = resolution.filled().withTexts(Option.CHECKSUM, checksums);
        return new Job(filled, data, resolution.study(), notes(filled, inputs, resolution.study()));
    }

    private static List<String> notes(Options options, Inputs inputs, Study study) {
        List<String> notes = new ArrayList<>();
        inputs.model().ifPresent(model -> {
            model.notes().forEach(note -> notes.add(model.name() + ": " + note));
            if (study.splitting() instanceof Splitting.Stratified) {
                notes.add("The test nodes are drawn at random, so they may include nodes that " + model.name()
                        + " was trained on. Give its own split with --split FILE.");
            }
        });
        if (!inputs.replays().isEmpty() && study.splitting() instanceof Splitting.Stratified) {
            notes.add("The split is drawn at random. An attack that was aimed at another split does less harm here;"
                    + " give that one with --split FILE.");
        }
        notes.addAll(options.texts(Option.NOTE));
        return List.copyOf(notes);
    }

    public int threads() {
        return Resolution.threads(options);
    }
}
