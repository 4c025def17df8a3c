package dev.gnaw.study.harden;

import dev.gnaw.InputException;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.TrialSetup;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.FileException;
import dev.gnaw.io.model.ModelFile;
import dev.gnaw.io.model.TorchModule;
import dev.gnaw.math.Parallel;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.study.Audit;
import dev.gnaw.study.run.Inputs;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.UserModel;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Recommendation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * An inductive audit of several defences that ends by choosing one and saving it:
 *
 * <pre>{@code
 * Summary summary = Harden.audit(options, OptionalDouble.empty()).into(Path.of("hardened")).run();
 * String chosen = summary.recommendation().orElseThrow().chosen();
 * }</pre>
 *
 * The choice reads no test label. The saved model is the very one that the first trial measures.
 */
public final class Harden implements Audit.Chooser {
    public static final String WEIGHTS = "model.safetensors";
    public static final String SCRIPT = "model.py";

    private final OptionalDouble maxCost;

    /** The first trial's networks, by victim. A trial that was stored or run elsewhere leaves none. */
    private final Map<String, Network> networks = new ConcurrentHashMap<>();

    private Harden(OptionalDouble maxCost) {
        this.maxCost = maxCost;
    }

    /**
     * Reads the inputs, and returns the audit to run. Any model that the options name is the teacher.
     *
     * @param options an audit's; whatever they leave open of the candidates and the attacks is filled in
     * @param maxCost the most points of the plain model's clean headline metric to give up
     * @throws InputException for bad input, before any training
     */
    public static Audit audit(Options options, OptionalDouble maxCost) {
        // A typing error does not wait for a large graph.
        ParsedOptions.of(options);
        return audit(options, Inputs.graph(options), List.of(), maxCost);
    }

    /** The same for a caller that has the graph, and may bring a model of its own as the teacher. The run closes it. */
    public static Audit audit(Options options, Dataset data, List<UserModel> models, OptionalDouble maxCost) {
        Options filled = Candidates.filledInto(options, data, !models.isEmpty());
        Job job = Job.of(ParsedOptions.of(filled), data, models);
        return Audit.of(List.of(
                        Validation.warning(job).map(note -> noted(job, note)).orElse(job)))
                .choosingBy(new Harden(maxCost));
    }

    /** A note is stored with the study, so that a later report has it too. */
    private static Job noted(Job job, String note) {
        Design old = job.design();
        Design design = new Design(
                old.graph(),
                old.published(),
                old.facts(),
                old.classNames(),
                old.positive(),
                old.victims(),
                old.attacks(),
                old.stages(),
                old.trials(),
                old.seed(),
                old.split(),
                old.inductive(),
                Stream.concat(old.notes().stream(), Stream.of(note)).toList(),
                old.inputNotes(),
                old.terms(),
                old.comparison());
        return new Job(job.options(), job.inputs(), job.study(), design, job.threads());
    }

    @Override
    public void check(Job job, Path folder) {
        Validation.check(job);
        Path script = folder.resolve(SCRIPT);
        Path weights = folder.resolve(WEIGHTS);
        boolean ours = TorchModule.wrote(script);
        for (Path file : List.of(script, weights)) {
            InputException.require(
                    ours || !Files.exists(file, LinkOption.NOFOLLOW_LINKS),
                    "%s is in the way, and gnaw harden did not write it; move it, or choose another --out",
                    file);
        }
        InputException.require(
                Inputs.files(job.options()).stream().noneMatch(input -> isSame(input, weights)),
                "%s is an input, and would be replaced; choose another --out",
                weights);
    }

    private static boolean isSame(Path input, Path output) {
        try {
            return Files.exists(output) && Files.isSameFile(input, output);
        } catch (IOException e) {
            throw new FileException(output.toString(), e);
        }
    }

    @Override
    public void trained(int trial, Victim victim, Model model) {
        if (trial == 0) {
            model.network().ifPresent(network -> networks.put(victim.name(), network));
        }
    }

    @Override
    public Recommendation choose(Job job, Path folder) {
        return Parallel.withThreads(job.threads(), () -> {
            Recommendation recommendation =
                    Recommendation.of(Validation.run(job), job.study().audited().name(), maxCost);
            save(job, recommendation.chosen(), folder);
            return recommendation;
        });
    }

    private void save(Job job, String chosen, Path folder) {
        Victim winner = job.study().victims().stream()
                .filter(victim -> victim.name().equals(chosen))
                .findFirst()
                .orElseThrow();
        TrialSetup trial = TrialSetup.of(job.study(), job.data(), 0);
        Network network = networks.computeIfAbsent(
                chosen, name -> trial.train(winner, trial.blind()).network().orElseThrow());
        // The script goes first, since it is what shows that the weights beside it are ours to replace.
        TorchModule.write(
                folder.resolve(SCRIPT), trial.cleanPrediction(winner, network).rule());
        ModelFile.of(network, job.data(), trial.split()).write(folder.resolve(WEIGHTS));
    }
}
