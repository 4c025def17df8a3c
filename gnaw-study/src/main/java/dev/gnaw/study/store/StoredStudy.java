package dev.gnaw.study.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The file that says what a folder's trials were of, in format 2. As in {@link StoredTrial}, the names are the format.
 *
 * @param paper the name of the paper's study that it reproduces
 * @param gate of the last run that came to an end
 */
record StoredStudy(
        int format,
        List<Design> graphs,
        Optional<String> paper,
        Optional<Gate> gate,
        Optional<Recommendation> recommendation) {
    enum Family {
        INJECTION,
        TARGETED,
        GLOBAL,
        FEATURES
    }

    enum Aim {
        ACCURACY,
        TARGETS,
        HIDE,
        FRAME
    }

    record Design(
            String graph,
            boolean published,
            List<String> facts,
            List<String> classNames,
            Optional<String> positive,
            List<Victim> victims,
            List<Attack> attacks,
            List<StoredTrial.Stage> stages,
            int trials,
            long seed,
            String split,
            boolean inductive,
            List<String> notes,
            List<String> inputNotes,
            Map<String, String> terms,
            Optional<String> comparison) {}

    record Victim(
            String name,
            String description,
            Map<String, String> settings,
            boolean trainable,
            boolean transparent,
            boolean ignoresEdges,
            boolean memorises,
            boolean mayKnowTestNodes) {}

    record Attack(
            String name,
            String description,
            String variant,
            Map<String, String> settings,
            Family family,
            Aim aim,
            boolean seesTestLabels,
            boolean floor,
            List<String> budgets) {}

    record Recommendation(String chosen, String plain, Optional<Double> maxCost, List<Candidate> candidates) {}

    record Candidate(String victim, double clean, double merit, boolean eligible) {}

    record Gate(boolean passed, List<String> reasons) {}
}
