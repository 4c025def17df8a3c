package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Study;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.model.Victims;
import dev.gnaw.study.spec.Digests;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ShellCommands;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Design.AttackDesign;
import dev.gnaw.study.summary.Design.VictimDesign;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes a study that is about to run. */
final class Designs {
    private static final List<String> DEFENCES = List.of("gnnguard", "jaccard", "soft-median");

    private Designs() {}

    static Design of(Options typed, Inputs inputs, Study study, List<String> remarks) {
        Dataset data = inputs.data();
        Graph graph = data.graph();
        List<String> notes = new ArrayList<>(remarks);
        if (!inputs.replays().isEmpty() && study.splitting() instanceof Splitting.Stratified) {
            notes.add("The split is drawn at random. An attack that was aimed at another split does less harm here;"
                    + " give that one with --split FILE.");
        }
        if (typed.texts(Option.GRAPH).contains(Option.SERVED)) {
            notes.add(Design.SERVED);
        }
        List<String> inputNotes = new ArrayList<>(data.notes());
        inputs.models().forEach(model -> model.notes().forEach(note -> inputNotes.add(model.name() + ": " + note)));
        return new Design(
                data.name(),
                typed.read(Option.GRAPH, GraphSource::of)
                        .filter(GraphSource::isNamed)
                        .isPresent(),
                List.of(
                        TextFormat.count(graph.nodeCount(), "node"),
                        TextFormat.count(graph.edgeCount(), "edge"),
                        TextFormat.count(graph.featureCount(), "feature"),
                        TextFormat.count(graph.classCount(), "class")),
                data.classNames(),
                study.positive().map(positive -> data.classNames().get(positive.label())),
                study.victims().stream()
                        .map(victim -> VictimDesign.of(victim, inputs.unsplit().contains(victim.name())))
                        .toList(),
                study.plans().stream().map(AttackDesign::of).toList(),
                study.stages(),
                study.trials(),
                study.seed(),
                split(study, data),
                study.inductive(),
                notes,
                inputNotes,
                terms(study, data),
                comparison(typed, study, graph));
    }

    private static String split(Study study, Dataset data) {
        String how = study.splitting() instanceof Splitting.Stratified
                ? "A new stratified " + study.splitting() + " split in each trial"
                : data.splits().size() == 1
                        ? "The given split"
                        : "The " + data.splits().size() + " given splits in turn, the first with";
        return how + ": " + study.splitOf(data, 0) + (study.inductive() ? ", which training never sees." : ".");
    }

    /** The features are left out, since a new release of a model may well read others. */
    private static Map<String, String> terms(Study study, Dataset data) {
        Graph graph = data.graph();
        Attacker attacker = study.attacker();
        Map<String, String> terms = new LinkedHashMap<>();
        terms.put("the graph's edges or labels", Digests.of(Stream.concat(edges(graph), Stream.of(graph.labels()))));
        terms.put("the replayed graphs", Digests.of(study.replays().stream().flatMap(replay -> edges(replay.value()))));
        terms.put("the number of trials", Integer.toString(study.trials()));
        terms.put(
                "the test nodes",
                Digests.of(IntStream.range(0, study.trials())
                        .mapToObj(trial -> study.splitOf(data, trial).test())));
        terms.put("--inductive", Boolean.toString(study.inductive()));
        terms.put(
                "--threshold",
                study.positive()
                        .map(positive -> positive.thresholdFor(study.audited()).toString())
                        .orElse(""));
        terms.put("--controlled", attacker.ownership() + Digests.of(Stream.of(attacker.nodes())));
        terms.put("--edits", new TreeSet<>(attacker.edits()).toString());
        terms.put(
                "--mutable-columns",
                Arrays.stream(attacker.mutable())
                        .mapToObj(feature -> data.features().get(feature).name())
                        .collect(Collectors.joining(",")));
        terms.put("the kinds of node", Inputs.checksum(data.kinds()));
        return terms;
    }

    private static Stream<int[]> edges(Graph graph) {
        return IntStream.range(0, graph.nodeCount()).mapToObj(graph.adjacency()::neighbours);
    }

    /** For an audit of a single model: the command that sets it beside the defences that suit the graph. */
    private static Optional<String> comparison(Options typed, Study study, Graph graph) {
        if (typed.texts(Option.GRAPH).contains(Option.SERVED)
                || study.victims().stream()
                                .filter(victim -> !victim.ignoresEdges())
                                .count()
                        != 1) {
            return Optional.empty();
        }
        Map<String, ?> defaults = Resolution.defaultsFor(study.positive());
        String own = study.audited()
                .trainer()
                .architecture()
                .filter(trained -> study.audited().trainable()
                        && Victims.CATALOGUE.itemOf(trained).isPresent())
                .map(trained -> Victims.CATALOGUE.shortest(trained, defaults))
                .orElse(study.positive().isPresent() ? "sage" : "gcn");
        String victims = Stream.concat(Stream.of(own), DEFENCES.stream().filter(defence -> applies(defence, graph)))
                .distinct()
                .collect(Collectors.joining(","));
        return Optional.of(
                "gnaw audit " + ShellCommands.graphArguments(typed) + " --victim " + ShellCommands.quoted(victims));
    }

    private static boolean applies(String defence, Graph graph) {
        try {
            Victims.CATALOGUE.parse(defence).check(graph);
            return true;
        } catch (InputException refused) {
            return false;
        }
    }
}
