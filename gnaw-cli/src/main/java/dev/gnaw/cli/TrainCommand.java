package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.model.ModelFile;
import dev.gnaw.io.study.Job;
import dev.gnaw.io.study.Option;
import dev.gnaw.io.study.Options;
import dev.gnaw.math.Parallel;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Network;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "train",
        description = {"Train one model and save it.", "It is the victim of trial 0 in an audit with the same options."
        })
@SuppressWarnings("NullAway.Init")
final class TrainCommand extends Subcommand {
    @CommandLine.Option(
            names = "--out",
            required = true,
            paramLabel = "FILE.safetensors",
            description = "The file to write.")
    private Path out;

    @Override
    Set<Option> accepted() {
        return graphOptions(Set.of(Option.VICTIM, Option.SEED, Option.THREADS));
    }

    @Override
    public Integer call() {
        Options typed = typed();
        InputException.require(typed.all(Option.VICTIM).size() <= 1, "one file holds one --victim");
        OutputFile.check(out, typed, ".safetensors");
        Job job = Job.of(typed.with(Option.ATTACK, List.of()));
        Terminal terminal = terminal();
        Overview.print(terminal, job);

        Study study = job.study();
        Graph graph = job.data().graph();
        Split split = study.splitOf(job.data(), 0);
        Victim victim = study.victims().get(0);
        Network network = Parallel.withThreads(
                job.threads(), () -> ((Architecture) victim.trainer()).train(graph, split, study.victimSeedOf(0)));
        ModelFile.of(network, job.data(), split).write(out);
        terminal.print(
                "Wrote %s: %s, with a test accuracy of %.1f%%.",
                out, victim.name(), 100 * network.predict(graph).accuracy(split.test()));
        return Gnaw.DONE;
    }
}
