package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.study.harden.Harden;
import dev.gnaw.study.run.ServedInputs;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.StudyFile;
import dev.gnaw.study.spec.StudySpec;
import dev.gnaw.study.summary.Gate;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "harden",
        description = {
            "Find, check and save a more robust model.",
            "It trains several defences, attacks each at --budget, chooses on the validation nodes and reports on test "
                    + "nodes that training never saw. --victim names other candidates, and a model of yours is their "
                    + "teacher. The default is 1 trial, in evasion."
        })
final class HardenCommand extends Subcommand {
    @CommandLine.Option(
            names = "--study",
            paramLabel = "FILE.yaml",
            description = "The options in a file, for one graph. Those given here replace the file's.")
    private @Nullable Path studyFile;

    @CommandLine.Option(
            names = "--max-cost",
            paramLabel = "POINTS",
            description = "The most of the plain model's clean accuracy, or recall, to give up. Default: any.")
    private @Nullable String maxCost;

    @Mixin
    private StudyRun run = new StudyRun();

    @Mixin
    private FindingsPrinter printer = new FindingsPrinter();

    @Override
    Set<Option> accepted() {
        Set<Option> options = graphOptions(EnumSet.range(Option.INDUCTIVE, Option.THREADS));
        options.removeAll(Set.of(Option.REPLAY, Option.MODEL_TEACHES));
        return options;
    }

    @Override
    boolean needsGraph() {
        return false;
    }

    @Override
    public Integer call() {
        OptionalDouble points =
                maxCost == null ? OptionalDouble.empty() : OptionalDouble.of(Gate.points("--max-cost", maxCost));
        StudySpec study = studyFile == null
                ? StudySpec.of(typed())
                : StudyFile.read(studyFile).overriddenBy(typed());
        StudyRun.Done done = host().map(host -> runFor(host, study, points)).orElseGet(() -> run(study, points));
        printer.print(done.summary(), done.folder(), terminal());
        return Gnaw.DONE;
    }

    private StudyRun.Done run(StudySpec study, OptionalDouble points) {
        InputException.require(study.graphs().size() == 1, "harden takes one GRAPH, such as demo or a file of yours");
        return run.run(Harden.audit(study.graphs().get(0), points), terminal());
    }

    private StudyRun.Done runFor(Host host, StudySpec study, OptionalDouble points) {
        ServedInputs inputs = host.inputs(study);
        return run.runFor(host, Harden.audit(inputs.options(), inputs.data(), inputs.models(), points));
    }
}
