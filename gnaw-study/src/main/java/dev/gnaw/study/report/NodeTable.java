package dev.gnaw.study.report;

import dev.gnaw.io.Csv;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.summary.ExposedNodes;
import dev.gnaw.study.summary.ExposedNodes.Node;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.Summary;
import dev.gnaw.study.summary.TextFormat;
import java.nio.file.Path;
import java.util.List;

/** The exposed nodes: all of them in {@code nodes.csv}, and the first few on the page. */
public final class NodeTable {
    private static final List<String> COLUMNS = List.of(
            "node,graph,victim,class,degree,trials,trials_correct,margin,attacks,falls,fall_rate,fewest_flips,flip_search,certified_edits"
                    .split(",", -1));
    private static final int SHOWN = 10;

    private NodeTable() {}

    public static void write(Summary summary, Path folder) {
        Csv.write(folder.resolve("nodes.csv"), csv -> {
            csv.row(COLUMNS);
            summary.graphs()
                    .forEach(findings -> findings.nodes().all().forEach(node -> csv.row(cells(findings, node))));
        });
    }

    private static List<Object> cells(Findings findings, Node node) {
        StudyRecord.Node known = findings.study().node(node.index());
        return List.of(
                known.id(),
                findings.design().graph(),
                findings.audited(),
                known.className(),
                known.degree(),
                node.trials(),
                node.correct(),
                TextFormat.decimal(node.margin(), 4),
                node.attacks(),
                node.falls(),
                node.attacks() == 0 ? "" : TextFormat.decimal(node.fallRate(), 4),
                findings.nodes().fewestFlips(node).map(String::valueOf).orElse(""),
                findings.nodes().searchOutcome(node),
                node.certifiedEdits());
    }

    /** The first few among the nodes that were always right until they were attacked. */
    static HtmlTable shown(Findings findings) {
        ExposedNodes nodes = findings.nodes();
        List<Node> shown = nodes.all().stream()
                .filter(node -> node.correct() == node.trials())
                .limit(SHOWN)
                .toList();
        List<Cell> header = List.of(
                Cell.text("Node"),
                Cell.text("Class"),
                Cell.number("Degree"),
                Cell.number("Margin"),
                Cell.number("Fell to").with("attacks"),
                Cell.number("Fewest flips").with("that overturn it"));
        // On a large graph the sample seldom holds any of these nodes, and the last column would say nothing.
        int columns = header.size() - (shown.stream().anyMatch(nodes::wasSearched) ? 0 : 1);
        return new HtmlTable(
                "",
                header.subList(0, columns),
                shown.stream()
                        .map(node -> row(findings, node).subList(0, columns))
                        .toList());
    }

    private static List<Cell> row(Findings findings, Node node) {
        StudyRecord.Node known = findings.study().node(node.index());
        ExposedNodes nodes = findings.nodes();
        return List.of(
                Cell.id(TextFormat.clipped(known.id())),
                Cell.text(TextFormat.clipped(known.className())),
                Cell.number(TextFormat.number(known.degree())),
                Cell.number(TextFormat.decimal(node.margin(), 2)),
                node.attacks() == 0 ? Cell.NONE : Cell.number(node.falls() + " of " + node.attacks()),
                nodes.fewestFlips(node)
                        .map(flips -> Cell.number(flips.toString()))
                        .orElse(Cell.number("")
                                .with(nodes.wasSearched(node) ? nodes.searchOutcome(node) : "not searched")));
    }
}
