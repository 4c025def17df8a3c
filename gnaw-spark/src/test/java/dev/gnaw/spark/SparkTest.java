package dev.gnaw.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.model.CommandModel;
import dev.gnaw.model.Model;
import dev.gnaw.model.Trainer;
import dev.gnaw.model.gnn.Sgc;
import dev.gnaw.study.Audit;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.TrialRunner;
import dev.gnaw.study.run.UserModel;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.spec.StudySpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkTest {
    private static final Options DEMO = Options.NONE.with(Option.GRAPH, "demo").with(Option.ATTACK, "dice");
    private static final CompletableFuture<Integer> FIRST_RESULT = new CompletableFuture<>();

    @TempDir
    Path folder;

    @Test
    void resumesAStudyAndWritesWhatOneProcessWrites() throws IOException {
        UserFiles files = UserFiles.in(folder);
        Path plain = folder.resolve("plain");
        Path spark = folder.resolve("spark");
        audit(files, plain, 3, null);
        audit(files, spark, 1, null);
        assertThat(audit(files, spark, 3, "local[2]")).isEqualTo(2);

        List<String> graphs = graphs(plain);
        assertThat(graphs(spark)).isNotEmpty().isEqualTo(graphs);
        Stream.concat(Stream.of("results.csv", "targets.csv", "nodes.csv"), graphs.stream())
                .forEach(name -> assertThat(spark.resolve(name)).hasSameBinaryContentAs(plain.resolve(name)));
        assertThat(spark.resolve("report.html")).isNotEmptyFile();
        assertThat(audit(files, spark, 3, null)).isZero();
    }

    /** Returns how many trials had to be run. */
    private static int audit(UserFiles files, Path out, int trials, String master) {
        AtomicInteger run = new AtomicInteger();
        Options options = files.options()
                .with(Option.VICTIM, "sgc")
                .with(Option.TRIALS, trials)
                .withTexts(
                        Option.ATTACK,
                        List.of("random-injection", "pfga", "greedy-flips:effort=0.05", "greedy-features"))
                .with(Option.MUTABLE_COLUMNS, "height");
        Audit.of(StudySpec.of(options))
                .into(out)
                .savingGraphs(true)
                .onSpark(master)
                .reportingTo(new Audit.Listener() {
                    @Override
                    public void trialStored() {
                        run.incrementAndGet();
                    }
                })
                .run();
        return run.get();
    }

    private static List<String> graphs(Path out) throws IOException {
        try (Stream<Path> files = Files.list(out.resolve("graphs"))) {
            return files.map(file -> "graphs/" + file.getFileName()).sorted().toList();
        }
    }

    /** Fails in one trial, but only after another trial's result was handed over. */
    private record FailsWith(long fatalSeed) implements Trainer {
        @Override
        public Model train(Graph graph, Split split, long seed) {
            if (seed == fatalSeed) {
                FIRST_RESULT.orTimeout(1, TimeUnit.MINUTES).join();
                throw new InputException("no luck with this seed");
            }
            return Sgc.defaults().train(graph, split, seed);
        }
    }

    @Test
    void handsOverAResultWhileAnotherTrialRunsAndPassesOnItsRefusal() {
        Job demo = Job.of(DEMO);
        Victim victim = Victim.trained("unlucky", new FailsWith(demo.study().victimSeedOf(2)));
        Study study = Study.of(List.of(victim), List.of(), 3, demo.study().seed());
        Job job = new Job(demo.options(), demo.inputs(), study, demo.design(), 1);

        try (TrialRunner runner = new SparkCluster().runner("local[2]")) {
            assertThatThrownBy(() -> runner.run(
                            job, List.of(1, 2), Observer.NONE, result -> FIRST_RESULT.complete(result.trial())))
                    .isInstanceOf(InputException.class)
                    .hasMessage("no luck with this seed");
        }
        assertThat(FIRST_RESULT).isCompletedWithValue(1);
    }

    private record Enormous() implements Trainer {
        @Override
        public Model train(Graph graph, Split split, long seed) {
            throw new AssertionError("the trial should not have started");
        }

        @Override
        public long bytesNeeded(Graph graph) {
            return 1L << 40;
        }
    }

    @Test
    void anExecutorRefusesATrialThatCannotFit() {
        Study study = Study.of(List.of(Victim.trained("enormous", new Enormous())), List.of(), 1, 0);
        assertThatThrownBy(() -> new Assignment(study, SocialGraph.demo()).run(0, 1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("spark.executor.memory");
    }

    @Test
    void refusesAWrongMasterBeforeItTouchesTheFolder() {
        Path out = folder.resolve("out");
        for (String master : List.of("lokal", "local[0]")) {
            assertThatThrownBy(() -> Audit.of(StudySpec.of(DEMO))
                            .into(out)
                            .onSpark(master)
                            .run())
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("'" + master + "' is not a Spark master");
        }
        assertThat(out).doesNotExist();
    }

    @Test
    void refusesAModelThatHoldsAProcess() {
        Job demo = Job.of(DEMO);
        Model command = new CommandModel("predict {graph} {logits}", CommandModel.DEFAULT_TIMEOUT);
        UserModel own =
                new UserModel(Victim.fixed("own", command), command, List.of(), List.of(), List.of(), Optional.empty());
        List<Job> jobs = List.of(demo, Job.of(ParsedOptions.of(DEMO), demo.data(), List.of(own)));
        assertThatThrownBy(() -> new SparkCluster().check("local[2]", jobs))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot be sent to Spark");
    }

    @Test
    void aLocalMasterListensOnLoopbackOnly() {
        SparkConf settings = Driver.settings("local[2]");
        assertThat(settings.get("spark.driver.bindAddress")).isEqualTo("127.0.0.1");
        assertThat(settings.get("spark.ui.enabled")).isEqualTo("false");
    }
}
