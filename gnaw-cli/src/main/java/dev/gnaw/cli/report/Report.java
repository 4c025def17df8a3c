package dev.gnaw.cli.report;

import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.Csv;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What an audit of one or more graphs found. The same trials give the same bytes. */
public final class Report {
    public static final String PAGE = "report.html";

    private final List<Chapter> chapters;

    public Report(List<Audit> audits) {
        chapters = audits.stream().map(Chapter::of).toList();
    }

    /** Writes {@code report.html}, which needs no other file and no network, and {@code nodes.csv}. */
    public void write(Path folder) {
        AtomicFile.write(folder.resolve(PAGE), Pages.render("audit.jte", chapters));
        Csv.write(folder.resolve("nodes.csv"), csv -> {
            csv.row(ExposedNodes.COLUMNS);
            chapters.forEach(chapter -> chapter.nodes().writeTo(csv));
        });
    }

    /** The verdict for a terminal, a paragraph to a line. */
    public List<String> verdict() {
        return Stream.concat(chapters.stream().flatMap(chapter -> chapter.lines().stream()), Stream.of(Verdict.CAVEAT))
                .toList();
    }

    /** The commands that compare the defences, one for each graph on which a single model was audited. */
    public List<String> comparisons() {
        return chapters.stream()
                .flatMap(chapter -> Commands.comparison(chapter.audit()).stream())
                .distinct()
                .toList();
    }
}
