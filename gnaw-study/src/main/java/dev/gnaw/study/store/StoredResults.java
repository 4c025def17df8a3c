package dev.gnaw.study.store;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.spec.StudyFile;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.GateResult;
import dev.gnaw.study.summary.Recommendation;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What an output folder holds, read without its inputs.
 *
 * @param paper the name of the paper's study that it reproduces
 */
public record StoredResults(Summary summary, Optional<String> paper) {
    /**
     * Reads a folder of this version or an earlier one, and changes nothing in it.
     *
     * @throws InputException if it holds no study, or one that is unfinished, damaged or of a later format
     */
    public static StoredResults read(Path folder) {
        Path studyFile = folder.resolve(OutputFolder.STUDY);
        InputException.require(
                Files.isRegularFile(studyFile),
                "%s is no output folder of Gnaw: it has no %s",
                folder,
                OutputFolder.STUDY);
        TrialFiles files = new TrialFiles(folder, stamp(folder));
        Optional<StoredStudy> stored = files.study();
        if (stored.isEmpty()) {
            List<Options> graphs = StudyFile.read(studyFile).graphs();
            InputException.require(
                    !graphs.isEmpty() && graphs.get(0).texts(Option.FORMAT).equals(List.of("1")),
                    "%s is missing or damaged; %s",
                    files.studyFile(),
                    TrialFiles.ADVICE);
            List<StudyRecord> records = IntStream.range(0, graphs.size())
                    .mapToObj(at -> Format1.record(
                            folder,
                            graphs.get(at),
                            files.results(
                                    at,
                                    ParsedOptions.of(graphs.get(at)).trials().orElse(1))))
                    .toList();
            return new StoredResults(Summary.of(records), Optional.empty());
        }
        List<Design> designs = stored.get().graphs().stream()
                .map(design -> StoredJson.convert(design, Design.class))
                .toList();
        return new StoredResults(
                Summary.of(files.records(designs))
                        .withGate(stored.get().gate().map(gate -> StoredJson.convert(gate, GateResult.class)))
                        .withRecommendation(stored.get()
                                .recommendation()
                                .map(made -> StoredJson.convert(made, Recommendation.class))),
                stored.get().paper());
    }

    /** A folder holds the trials of one study, whose fingerprint starts each name. */
    private static String stamp(Path folder) {
        try {
            List<String> stamps = OutputFolder.storedTrials(folder).stream()
                    .map(file -> file.getFileName().toString().substring(0, OutputFolder.STAMP_DIGITS))
                    .distinct()
                    .toList();
            InputException.require(
                    stamps.size() == 1,
                    "%s holds %s; %s",
                    folder,
                    stamps.isEmpty() ? "no finished trial" : "the trials of several studies",
                    TrialFiles.ADVICE);
            return stamps.get(0);
        } catch (IOException e) {
            throw new FileException(folder.toString(), e);
        }
    }
}
