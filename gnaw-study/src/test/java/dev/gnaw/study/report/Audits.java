package dev.gnaw.study.report;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.model.Victims;
import dev.gnaw.study.Audit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Small audits that really ran. */
final class Audits {
    static final Dataset SMALL = Dataset.of("small", new SocialGraph(300, 800, 60, 3, false).generate(1));

    private Audits() {}

    static List<Victim> victims(String... names) {
        return Arrays.stream(names)
                .map(name -> Victim.trained(name, Victims.CATALOGUE.parse(name)))
                .toList();
    }

    static Plan plan(String name, String... budgets) {
        return new Plan(
                name,
                Attacks.CATALOGUE.parse(name),
                Arrays.stream(budgets).map(Budget::new).toList());
    }

    static Audit run(Dataset data, Study study) {
        return new Audit(data, study, new Results(study.run(data)), List.of(), List.of(data.name()));
    }

    /** Writes the report into the folder, and returns its page. */
    static String page(Path folder, Audit... audits) throws IOException {
        new Report(List.of(audits)).write(folder);
        return Files.readString(folder.resolve(Report.PAGE));
    }
}
