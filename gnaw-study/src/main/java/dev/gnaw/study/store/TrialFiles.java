package dev.gnaw.study.store;

import dev.gnaw.InputException;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.StudyRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The files of one study under {@code trials/}. Graphs and trials are counted from 0. */
record TrialFiles(Path folder, String stamp) {
    static final String ADVICE = "run its study again to finish it";

    Path studyFile() {
        return folder.resolve(OutputFolder.TRIALS).resolve(stamp + "-study.json");
    }

    Path trialFile(int graph, int trial) {
        return folder.resolve(OutputFolder.TRIALS).resolve(stamp + "-" + graph + "-" + trial + ".json");
    }

    Optional<StoredStudy> study() {
        return StoredJson.read(studyFile(), StoredStudy.class, UnaryOperator.identity());
    }

    Optional<StoredTrial> trial(int graph, int trial) {
        return StoredJson.read(trialFile(graph, trial), StoredTrial.class, Format1::trial);
    }

    private List<StoredTrial> trials(int graph, int count) {
        return IntStream.range(0, count)
                .mapToObj(trial -> trial(graph, trial)
                        .orElseThrow(() ->
                                new InputException(trialFile(graph, trial) + " is missing or damaged; " + ADVICE)))
                .toList();
    }

    List<TrialResult> results(int graph, int count) {
        return resultsOf(trials(graph, count));
    }

    private static List<TrialResult> resultsOf(List<StoredTrial> trials) {
        return trials.stream()
                .map(stored -> StoredJson.convert(stored.result(), TrialResult.class))
                .toList();
    }

    List<StudyRecord> records(List<Design> designs) {
        List<StudyRecord> records = new ArrayList<>();
        for (Design design : designs) {
            List<StoredTrial> trials = trials(records.size(), design.trials());
            Map<Integer, StudyRecord.Node> nodes = new HashMap<>();
            trials.forEach(trial -> trial.nodes()
                    .forEach((number, node) ->
                            nodes.put(number, new StudyRecord.Node(node.id(), node.className(), node.degree()))));
            records.add(new StudyRecord(design, new Results(resultsOf(trials)), nodes));
        }
        return records;
    }
}
