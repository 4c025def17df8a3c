package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.TrialSetup;
import dev.gnaw.io.model.ModelFile;
import dev.gnaw.math.Parallel;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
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
        return graphOptions(Set.of(Option.INDUCTIVE, Option.POSITIVE, Option.VICTIM, Option.SEED, Option.THREADS));
    }

    @Override
    public Integer call() {
        Options typed = typed();
        InputException.require(typed.all(Option.VICTIM).size() <= 1, "one file holds one --victim");
        OutputFile.check(out, typed, ".safetensors");
        Job job = Job.of(typed.with(Option.ATTACK, List.of()));
        Terminal terminal = terminal();
        Overview.print(terminal, job.design());

        TrialSetup trial = TrialSetup.of(job.study(), job.data(), 0);
        Victim victim = job.study().victims().get(0);
        Network network = Parallel.withThreads(job.threads(), () -> trial.train(victim, trial.blind()))
                .network()
                .orElseThrow();
        ModelFile.of(network, job.data(), trial.split()).write(out);
        Prediction clean = trial.cleanPrediction(victim, network);
        int[] test = trial.split().test();
        terminal.print(
                "Wrote %s: %s, with a test accuracy of %.1f%%%s.",
                out,
                victim.name(),
                100 * clean.accuracy(test),
                clean.rule().hasPositive()
                        ? Terminal.line(
                                " and an AUPRC of %.3f", clean.ranked(test).auprc())
                        : "");
        return Gnaw.DONE;
    }
}
