package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.audit.Study;
import dev.gnaw.graph.Dataset;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.spec.Value;
import dev.gnaw.study.summary.Design;
import java.util.List;

/**
 * One graph's part of a study, loaded, checked and ready to run. Closing it closes the user's models.
 *
 * @param options with every default filled in, and the checksums of the inputs
 * @param design what a report says was run
 */
public record Job(Options options, Inputs inputs, Study study, Design design, int threads) implements AutoCloseable {
    /**
     * Reads the inputs, and refuses before any work whatever could not run.
     *
     * @throws InputException with the file and line of the cause, where it has one
     */
    public static Job of(Options typed) {
        ParsedOptions parsed = ParsedOptions.of(typed);
        return of(parsed, Inputs.graph(typed), List.of());
    }

    /** For a caller that has the graph already, and may bring models of its own. */
    public static Job of(ParsedOptions parsed, Dataset data, List<UserModel> models) {
        Options typed = parsed.typed();
        Inputs inputs = Inputs.of(parsed, data, models);
        Resolution resolution = new Resolution(parsed, inputs);
        Study study = resolution.study();
        List<String> checksums = inputs.checksums(study.attacker());
        for (Value recorded : typed.all(Option.CHECKSUM)) {
            recorded.read(checksum -> {
                InputException.require(
                        checksums.contains(checksum),
                        "this input has changed since the study was run; delete the checksum to run on it as it is");
                return checksum;
            });
        }
        study.check(inputs.data());
        return new Job(
                FilledOptions.of(typed, inputs, study, resolution.notes()).withTexts(Option.CHECKSUM, checksums),
                inputs,
                study,
                Designs.of(typed, inputs, study, resolution.notes()),
                parsed.threads());
    }

    /** Whether another program serves the graph and the user's models. */
    public boolean isServed() {
        return options.texts(Option.GRAPH).contains(Option.SERVED);
    }

    public Dataset data() {
        return inputs.data();
    }

    @Override
    public void close() {
        inputs.models().forEach(own -> own.model().close());
    }
}
