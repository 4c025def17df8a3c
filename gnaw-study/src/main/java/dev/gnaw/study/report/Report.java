package dev.gnaw.study.report;

import dev.gnaw.io.AtomicFile;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;

/** The page of an audit. The same trials give the same bytes. */
public final class Report {
    public static final String PAGE = "report.html";

    private Report() {}

    /** Writes {@code report.html}, which needs no other file and no network. */
    public static void writePage(Summary summary, Path folder) {
        AtomicFile.write(folder.resolve(PAGE), Pages.render("audit.jte", summary));
    }
}
