package dev.gnaw.study.store;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.gnaw.attack.Access;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.TrialResult.ModelUse;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.io.Csv;
import dev.gnaw.io.FileException;
import dev.gnaw.model.Architecture;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Design.AttackDesign;
import dev.gnaw.study.summary.Design.VictimDesign;
import dev.gnaw.study.summary.ExposedNodes;
import dev.gnaw.study.summary.StudyRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Opens a folder of version 0.1.0. Its trials lack a few fields and name nodes by number, and it has no description of
 * the study, so that is made from {@code study.yaml}, and the names come from {@code nodes.csv}.
 */
final class Format1 {
    private Format1() {}

    /** Returns a trial's file in format 2. No figure changes. */
    static JsonNode trial(JsonNode file) {
        if (file instanceof ObjectNode root
                && root.path("result") instanceof ObjectNode result
                && result.path("evidence") instanceof ObjectNode evidence) {
            root.putObject("nodes");
            result.putArray("uses");
            result.putArray("checks");
            objects(result.path("targets")).forEach(target -> target.put("wrongBefore", false));
            objects(evidence.path("visibilities")).forEach(visibility -> visibility.put("duplicates", 0));
            objects(evidence.path("nodes")).forEach(node -> node.put("withstands", Evidence.Exposure.UNPROVED));
            ObjectNode escapes = evidence.putObject("escapes");
            Stream.of("cheapest", "covers", "puppets").forEach(escapes::putArray);
            if (evidence.path("fewestFlips") instanceof ObjectNode search) {
                search.put("manner", search.path("onSurrogate").asBoolean(false) ? "ON_SURROGATE" : "ALONE");
                search.remove("onSurrogate");
            }
        }
        return file;
    }

    private static Stream<ObjectNode> objects(JsonNode array) {
        return array.valueStream().filter(JsonNode::isObject).map(ObjectNode.class::cast);
    }

    /** Returns one graph's record, from its options in {@code study.yaml} and its trials. */
    static StudyRecord record(Path folder, Options stored, List<TrialResult> trials) {
        ParsedOptions options = ParsedOptions.of(stored);
        List<Plan> plans = options.attacks().stream()
                .map(item -> Plan.of(item.name(), item.choice().value()).at(item.budgets()))
                .toList();
        Results results = new Results(
                trials.stream().map(trial -> withUses(trial, options, plans)).toList());
        List<NamedCsvRecord> rows =
                nodeRows(folder.resolve(OutputFolder.NODES), trials.get(0).graph());
        Design design = new Design(
                trials.get(0).graph(),
                false,
                List.of(),
                classNames(rows, trials.get(0).evidence().tested().byClass().size()),
                Optional.empty(),
                victims(options, results),
                plans.stream().map(AttackDesign::of).toList(),
                options.stages(),
                trials.size(),
                options.seed(),
                "The split is " + options.splitting() + ".",
                false,
                stored.texts(Option.NOTE),
                List.of(),
                Map.of(),
                Optional.empty());
        // The table lists the nodes in the order of their exposure, which the trials alone decide.
        List<ExposedNodes.Node> order = new ExposedNodes(new StudyRecord(design, results, Map.of())).all();
        Map<Integer, StudyRecord.Node> nodes = new HashMap<>();
        for (int at = 0; at < rows.size() && rows.size() == order.size(); at++) {
            NamedCsvRecord row = rows.get(at);
            nodes.put(
                    order.get(at).index(),
                    new StudyRecord.Node(
                            Csv.unguarded(row.getField("node")),
                            Csv.unguarded(row.getField("class")),
                            Integer.parseInt(row.getField("degree"))));
        }
        return new StudyRecord(design, results, nodes);
    }

    /** A victim in the results that the study does not train is the user's own. */
    private static List<VictimDesign> victims(ParsedOptions options, Results results) {
        boolean weights = options.typed().has(Option.MODEL);
        boolean unsplit = options.splitting() instanceof Splitting.Stratified;
        return results.conditions().stream()
                .map(Condition::victim)
                .distinct()
                .map(name -> trained(options, name)
                        .map(architecture -> VictimDesign.of(Victim.trained(name, architecture), false))
                        .orElse(new VictimDesign(
                                name, Design.FIXED_MODEL, Map.of(), false, weights, false, false, unsplit)))
                .toList();
    }

    private static Optional<Architecture> trained(ParsedOptions options, String victim) {
        return options.victims().stream()
                .filter(item -> item.name().equals(victim))
                .map(item -> item.choice().value())
                .findFirst();
    }

    /** That version held every victim but a command, where an attack's settings asked for it. */
    private static TrialResult withUses(TrialResult trial, ParsedOptions options, List<Plan> plans) {
        Set<String> holding = plans.stream()
                .filter(plan -> plan.attack().access() == Access.VICTIM
                        && !plan.attack().isFloor())
                .map(Plan::name)
                .collect(Collectors.toSet());
        List<ModelUse> uses = trial.measurements().stream()
                .map(TrialResult.Measurement::condition)
                .filter(condition -> holding.contains(condition.attack()))
                .filter(condition -> options.typed().has(Option.MODEL)
                        || trained(options, condition.victim()).isPresent())
                .map(condition -> new ModelUse(condition.victim(), condition.attack(), condition.budget(), 0))
                .distinct()
                .toList();
        return new TrialResult(
                trial.graph(),
                trial.trial(),
                trial.measurements(),
                trial.targets(),
                trial.shortfalls(),
                uses,
                trial.checks(),
                trial.evidence(),
                trial.timings());
    }

    /** The readers put classes in the order of their numbers, or else of their names. */
    private static List<String> classNames(List<NamedCsvRecord> rows, int classes) {
        List<String> names = rows.stream()
                .map(row -> Csv.unguarded(row.getField("class")))
                .distinct()
                .sorted()
                .toList();
        if (names.size() != classes) {
            return IntStream.range(0, classes).mapToObj(label -> "no. " + label).toList();
        }
        return names.stream().allMatch(name -> name.matches("-?\\d+(\\.\\d+)?"))
                ? names.stream()
                        .sorted(Comparator.comparingDouble(Double::parseDouble))
                        .toList()
                : names;
    }

    /** The table was written last, and not by every command, so it may be missing. */
    private static List<NamedCsvRecord> nodeRows(Path file, String graph) {
        if (!Files.exists(file)) {
            return List.of();
        }
        try (CsvReader<NamedCsvRecord> csv =
                CsvReader.builder().detectBomHeader(true).ofNamedCsvRecord(file)) {
            return csv.stream()
                    .filter(row -> Stream.of("node", "class")
                                    .allMatch(column -> row.findField(column).isPresent())
                            && row.findField("degree").orElse("").matches("\\d{1,9}")
                            && row.findField("graph").map(Csv::unguarded).equals(Optional.of(graph)))
                    .toList();
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        } catch (CsvParseException e) {
            throw new FileException(file.toString(), "this is not the table that Gnaw wrote: " + e.getMessage());
        }
    }
}
