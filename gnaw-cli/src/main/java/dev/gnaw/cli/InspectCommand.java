package dev.gnaw.cli;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.Checksum;
import dev.gnaw.study.report.TextTable;
import dev.gnaw.study.run.Inputs;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.summary.TextFormat;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import tools.jackson.databind.json.JsonMapper;

@Command(name = "inspect", description = "Show what was read, and what was dropped or guessed.")
final class InspectCommand extends Subcommand {
    private static final int MOST_CLASSES_SHOWN = 50;

    @CommandLine.Option(names = "--json", description = "Print it as JSON.")
    private boolean json;

    record Facts(
            String name,
            int nodes,
            int edges,
            int features,
            int classes,
            @Nullable Double homophily,
            long unlabelled,
            long isolated,
            List<ClassSize> sizes,
            List<SplitSize> splits,
            List<String> notes,
            String checksum) {}

    record ClassSize(String name, int nodes) {}

    record SplitSize(int train, int validation, int test) {}

    @Override
    Set<Option> accepted() {
        return graphOptions(Set.of());
    }

    @Override
    public Integer call() {
        Dataset data = Inputs.graph(typed());
        Facts facts = facts(data);
        Terminal terminal = terminal();
        if (json) {
            terminal.out()
                    .println(new JsonMapper().writerWithDefaultPrettyPrinter().writeValueAsString(facts));
            return Gnaw.DONE;
        }
        Overview.print(terminal, data);
        terminal.print("  Nodes with no label: %,d. Nodes with no edge: %,d.", facts.unlabelled, facts.isolated);
        data.splits().forEach(split -> terminal.print("  Stored split: %s.", split));
        if (facts.classes > 0) {
            TextTable table = new TextTable("class", "nodes");
            facts.sizes.stream()
                    .limit(MOST_CLASSES_SHOWN)
                    .forEach(size -> table.add(size.name, TextFormat.number(size.nodes)));
            if (facts.classes > MOST_CLASSES_SHOWN) {
                table.add("and " + (facts.classes - MOST_CLASSES_SHOWN) + " more, which --json lists");
            }
            terminal.blank();
            terminal.print(table);
        }
        return Gnaw.DONE;
    }

    private static Facts facts(Dataset data) {
        Graph graph = data.graph();
        int[] sizes = new int[graph.classCount()];
        Arrays.stream(graph.labels()).filter(label -> label != Graph.UNLABELLED).forEach(label -> sizes[label]++);
        OptionalDouble homophily = graph.homophily();
        return new Facts(
                data.name(),
                graph.nodeCount(),
                graph.edgeCount(),
                Overview.featureCount(graph),
                graph.classCount(),
                homophily.isPresent() ? homophily.getAsDouble() : null,
                graph.nodeCount() - Arrays.stream(sizes).asLongStream().sum(),
                IntStream.range(0, graph.nodeCount())
                        .filter(node -> graph.degree(node) == 0)
                        .count(),
                IntStream.range(0, sizes.length)
                        .mapToObj(label -> new ClassSize(data.classNames().get(label), sizes[label]))
                        .toList(),
                data.splits().stream()
                        .map(split ->
                                new SplitSize(split.train().length, split.validation().length, split.test().length))
                        .toList(),
                data.notes(),
                Checksum.of(data));
    }
}
