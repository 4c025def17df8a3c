package dev.gnaw.cli.report;

import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.study.paper.Comparison;
import dev.gnaw.io.study.paper.Measure;
import dev.gnaw.io.study.paper.Panel;
import dev.gnaw.io.study.paper.Reproduction;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The page that sets a paper's study beside its published figures.
 *
 * @param graphs those that were asked for instead of the paper's, as typed
 */
public record ReproductionPage(Reproduction reproduction, List<String> graphs, List<Comparison> comparisons) {
    public void write(Path folder) {
        AtomicFile.write(folder.resolve(Report.PAGE), Pages.render("reproduction.jte", this));
    }

    int trials() {
        return reproduction.jobs().get(0).study().trials();
    }

    List<String> notes() {
        return Stream.concat(
                        reproduction.unavailable().stream(),
                        reproduction.jobs().stream().flatMap(job -> job.notes().stream()))
                .distinct()
                .toList();
    }

    boolean showsTimes() {
        return panels().anyMatch(panel -> panel.measure() == Measure.SECONDS_PER_FLIP);
    }

    private Stream<Panel> panels() {
        return comparisons.stream().flatMap(comparison -> comparison.panels().stream());
    }

    /** How many of the published figures were met. Times are left out, since they come from another machine. */
    String agreement() {
        List<Panel.Cell> published = panels().filter(panel -> panel.measure() != Measure.SECONDS_PER_FLIP)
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
                + Words.count(published.size(), "case") + ".";
    }

    String command() {
        return Commands.reproduction(reproduction, graphs);
    }
}
