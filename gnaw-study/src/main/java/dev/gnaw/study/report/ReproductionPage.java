package dev.gnaw.study.report;

import dev.gnaw.audit.Metric;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.study.paper.Comparison;
import dev.gnaw.study.paper.Panel;
import dev.gnaw.study.paper.PaperStudy;
import dev.gnaw.study.spec.ShellCommands;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Summary;
import dev.gnaw.study.summary.TextFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The page that sets a paper's study beside its published figures.
 *
 * @param unavailable a sentence for each graph that could not be had
 */
public record ReproductionPage(
        PaperStudy study, List<String> unavailable, List<Design> designs, List<Comparison> comparisons) {
    public static ReproductionPage of(PaperStudy study, List<String> unavailable, Summary summary) {
        return new ReproductionPage(
                study,
                unavailable,
                summary.graphs().stream().map(Findings::design).toList(),
                summary.graphs().stream()
                        .map(findings -> new Comparison(study, findings.study()))
                        .toList());
    }

    public void write(Path folder) {
        AtomicFile.write(folder.resolve(Report.PAGE), Pages.render("reproduction.jte", this));
    }

    int trials() {
        return designs.get(0).trials();
    }

    List<String> notes() {
        return Stream.concat(unavailable.stream(), designs.stream().flatMap(design -> design.notes().stream()))
                .distinct()
                .toList();
    }

    boolean showsTimes() {
        return panels().anyMatch(panel -> panel.measure() == Metric.SECONDS_PER_FLIP);
    }

    private Stream<Panel> panels() {
        return comparisons.stream().flatMap(comparison -> comparison.panels().stream());
    }

    /** How many of the published figures were met. Times are left out, since they come from another machine. */
    String agreement() {
        List<Panel.Cell> published = panels().filter(panel -> panel.measure() != Metric.SECONDS_PER_FLIP)
                .flatMap(Panel::cells)
                .filter(cell -> cell.published().isPresent())
                .toList();
        if (published.isEmpty()) {
            return "The paper prints no figures for what was run here.";
        }
        if (trials() == 1) {
            return "One trial gives no interval to set the published figures against.";
        }
        long inside = published.stream().filter(cell -> cell.side() == 0).count();
        return "The measured 95% interval holds the published figure in " + inside + " of "
                + TextFormat.count(published.size(), "case") + ".";
    }

    /** A file of the user's is named in the folder's own study. */
    String command() {
        if (!designs.stream().allMatch(Design::published)) {
            return ShellCommands.REPEAT;
        }
        return "gnaw reproduce " + study.name() + " --graphs "
                + ShellCommands.quoted(designs.stream().map(Design::graph).collect(Collectors.joining(",")))
                + " --trials " + trials() + " --seed " + designs.get(0).seed();
    }
}
