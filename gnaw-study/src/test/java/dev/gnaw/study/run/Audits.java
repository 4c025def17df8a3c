package dev.gnaw.study.run;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.model.Victims;
import dev.gnaw.study.report.NodeTable;
import dev.gnaw.study.report.Report;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Small audits that really ran. */
public final class Audits {
    public static final Dataset SMALL = Dataset.of("small", new SocialGraph(300, 800, 60, 3, false).generate(1));

    private Audits() {}

    public static List<Victim> victims(String... names) {
        return Arrays.stream(names)
                .map(name -> Victim.trained(name, Victims.CATALOGUE.parse(name)))
                .toList();
    }

    public static Plan plan(String name, String... budgets) {
        return new Plan(
                name,
                Attacks.CATALOGUE.parse(name),
                Arrays.stream(budgets).map(Budget::new).toList());
    }

    /** The job of these options, with this data in place of the graph that they name. */
    public static Job job(Options options, Dataset data) {
        return Job.of(ParsedOptions.of(options), data, List.of());
    }

    public static Findings run(Dataset data, Study study) {
        return findings(data, study, study.run(data));
    }

    public static Findings findings(Dataset data, Study study, List<TrialResult> trials) {
        Inputs inputs = new Inputs(data, study.splitting(), List.of(), List.of(), study.replays());
        Design design = Designs.of(Options.NONE.with(Option.GRAPH, "graph.npz"), inputs, study, List.of());
        return new Findings(StudyRecord.of(design, trials, data));
    }

    /** Writes the page and the table of nodes into the folder, and returns the page. */
    public static String page(Path folder, Findings... graphs) throws IOException {
        Summary summary = new Summary(List.of(graphs), Optional.empty(), Optional.empty());
        Report.writePage(summary, folder);
        NodeTable.write(summary, folder);
        return Files.readString(folder.resolve(Report.PAGE));
    }
}
