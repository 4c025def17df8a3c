package dev.gnaw.cli;

import dev.gnaw.attack.Family;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PaymentsGraph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.io.graph.Datasets;
import dev.gnaw.io.graph.NamedDataset;
import dev.gnaw.model.Victims;
import dev.gnaw.settings.Catalogue;
import dev.gnaw.settings.Settings;
import dev.gnaw.study.paper.PaperStudy;
import dev.gnaw.study.report.TextTable;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List the attacks, victims, data sets and studies, with their settings.")
final class ListCommand extends Subcommand {
    @Override
    public Integer call() {
        Terminal terminal = terminal();
        terminal.print("Settings follow a name after colons, as in lpgia:beta=0.4. Each is shown with its default.");
        for (Family family : Family.values()) {
            section(
                    terminal,
                    heading(family),
                    Attacks.CATALOGUE.items().stream()
                            .filter(item -> item.defaults().family() == family)
                            .toList());
        }
        section(terminal, "Victims", Victims.CATALOGUE.items());
        terminal.blank();
        terminal.print("Data sets");
        terminal.print(datasets());
        terminal.blank();
        terminal.print("Studies, for gnaw reproduce");
        TextTable studies = new TextTable("name", "paper", "what");
        PaperStudy.ALL.forEach(study -> studies.add(study.name(), study.paper(), study.summary()));
        terminal.print(studies);
        return Gnaw.DONE;
    }

    private static String heading(Family family) {
        return switch (family) {
            case INJECTION -> "Attacks that inject nodes (a budget in % is of the nodes)";
            case TARGETED -> "Attacks on targets (a budget in % is of the targets' summed degrees)";
            case GLOBAL -> "Attacks that flip edges anywhere (a budget in % is of the edges)";
            case FEATURES -> "Attacks that change the attacker's own features (see --mutable-columns)";
        };
    }

    private static <T> void section(Terminal terminal, String heading, List<Catalogue.Item<T>> items) {
        terminal.blank();
        terminal.print("%s", heading);
        for (Catalogue.Item<T> item : items) {
            terminal.print("  %s: %s", item.name(), item.summary());
            for (Settings.Entry setting : Settings.of(item.defaults())) {
                String choices = setting.choices().isEmpty() ? "" : " (" + String.join(", ", setting.choices()) + ")";
                terminal.print("      %-22s %s%s", setting.name() + "=" + setting.value(), setting.help(), choices);
            }
        }
    }

    private static TextTable datasets() {
        TextTable table = new TextTable("name", "nodes", "edges", "features", "classes", "where", "what");
        SocialGraph demo = SocialGraph.DEMO;
        table.add(row(
                Datasets.DEMO,
                IntStream.of(demo.nodes(), demo.edges(), demo.features(), demo.classes()),
                "built in",
                "a synthetic social network"));
        Graph payments = Datasets.load(PaymentsGraph.DEMO);
        table.add(row(
                PaymentsGraph.DEMO,
                IntStream.of(
                        payments.nodeCount(), payments.edgeCount(), payments.featureCount(), payments.classCount()),
                "built in",
                "synthetic payments with rings of frauds"));
        for (NamedDataset set : Datasets.published()) {
            table.add(row(
                    set.name(),
                    IntStream.of(set.nodes(), set.edges(), set.features(), set.classes()),
                    Datasets.isAtHand(set) ? "on this machine" : "to download",
                    set.description()));
        }
        return table;
    }

    private static List<String> row(String name, IntStream counts, String where, String what) {
        List<String> cells = new ArrayList<>(List.of(name));
        counts.forEach(count -> cells.add(TextFormat.number(count)));
        cells.addAll(List.of(where, what));
        return cells;
    }
}
