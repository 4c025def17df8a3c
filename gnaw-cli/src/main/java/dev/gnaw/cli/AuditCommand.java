package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.io.graph.Datasets;
import dev.gnaw.study.Audit;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.StudyFile;
import dev.gnaw.study.spec.StudySpec;
import dev.gnaw.study.store.StoredResults;
import dev.gnaw.study.summary.Gate;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "audit",
        description = {
            "Train, attack, measure and report.",
            "With no GRAPH, it audits the built-in demo. With no --attack, it runs the default suite, which chooses "
                    + "its own budgets and trials; otherwise the default is 5 trials."
        })
final class AuditCommand extends Subcommand {
    @CommandLine.Option(
            names = "--study",
            paramLabel = "FILE.yaml",
            description = "The options in a file, for one or several graphs. Those given here replace the file's.")
    private @Nullable Path studyFile;

    @CommandLine.Option(
            names = "--max-drop",
            paramLabel = "POINTS",
            description =
                    "Exit with status 3 if any attack costs a victim more than this of its recall, with a positive class, or else of its accuracy.")
    private @Nullable String maxDrop;

    @CommandLine.Option(
            names = "--baseline",
            paramLabel = "DIR",
            description =
                    "Exit with status 3 if the worst case is lower than in this stored study of an earlier model.")
    private @Nullable Path baseline;

    @CommandLine.Option(
            names = "--max-regression",
            paramLabel = "POINTS",
            description = "By more than this. Default: 1.")
    private @Nullable String maxRegression;

    @Mixin
    private StudyRun run = new StudyRun();

    @Mixin
    private FindingsPrinter printer = new FindingsPrinter();

    @Override
    Set<Option> accepted() {
        return graphOptions(EnumSet.range(Option.INDUCTIVE, Option.FEWEST_FLIPS));
    }

    @Override
    boolean needsGraph() {
        return false;
    }

    @Override
    public Integer call() {
        StudySpec study = study();
        Gate gate = gate();
        StudyRun.Done done = host().map(host -> run.runFor(
                        host, Audit.of(List.of(host.inputs(study).job())).gatedBy(gate)))
                .orElseGet(() -> run.run(Audit.of(study).gatedBy(gate), terminal()));
        printer.print(done.summary(), done.folder(), terminal());
        return done.summary().failsGate() ? Gnaw.GATE_FAILED : Gnaw.DONE;
    }

    private Gate gate() {
        InputException.require(
                baseline != null || maxRegression == null,
                "--max-regression would have no effect: no --baseline is given");
        Optional<Path> earlier = Optional.ofNullable(baseline);
        InputException.require(
                earlier.isEmpty()
                        || run.out()
                                .filter(out -> OutputFile.isSame(out, earlier.get()))
                                .isEmpty(),
                "--baseline and --out are the same folder; choose another --out");
        return new Gate(
                maxDrop == null ? OptionalDouble.empty() : OptionalDouble.of(Gate.points("--max-drop", maxDrop)),
                earlier.map(folder -> StoredResults.read(folder).summary()),
                maxRegression == null ? Gate.USUAL_REGRESSION : Gate.points("--max-regression", maxRegression));
    }

    private StudySpec study() {
        Options typed = typed();
        for (String graph : typed.texts(Option.GRAPH)) {
            InputException.require(
                    !graph.matches("(?i).*\\.ya?ml"),
                    "%s looks like a study and not a graph; give it after --study",
                    graph);
        }
        StudySpec base = studyFile == null
                ? StudySpec.of(Options.NONE.with(Option.GRAPH, Datasets.DEMO))
                : StudyFile.read(studyFile);
        return base.overriddenBy(typed);
    }
}
