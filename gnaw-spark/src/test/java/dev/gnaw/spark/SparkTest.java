package dev.gnaw.spark;

import static dev.gnaw.spark.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.run.TrialRunner;
import dev.gnaw.model.Model;
import dev.gnaw.model.gnn.Sgc;
import dev.gnaw.model.Trainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkTest {
    private static final CompletableFuture<Integer> FIRST_RESULT = new CompletableFuture<>();

    @TempDir
    Path folder;

    @Test
    void resumesAStudyAndWritesWhatOneProcessWrites() throws IOException {
        UserFiles files = UserFiles.in(folder);
        Path plain = folder.resolve("plain");
        Path spark = folder.resolve("spark");
        audit(files, plain, "--trials 3");
        audit(files, spark, "--trials 1");

        assertThat(audit(files, spark, "--trials 3 --spark local[2]").err()).contains("1 of 3 trials already stored");

        List<String> graphs = graphs(plain);
        assertThat(graphs(spark)).isNotEmpty().isEqualTo(graphs);
        Stream.concat(Stream.of("results.csv", "targets.csv", "nodes.csv"), graphs.stream())
                .forEach(name -> assertThat(spark.resolve(name)).hasSameBinaryContentAs(plain.resolve(name)));
        assertThat(spark.resolve("report.html")).isNotEmptyFile();
        assertThat(audit(files, spark, "--trials 3").err()).contains("3 of 3 trials already stored");
    }

    private static Run audit(UserFiles files, Path out, String more) {
        return gnaw(
                        "audit",
                        files.edges(),
                        "--nodes",
                        files.nodes(),
                        "--model",
                        files.model(),
                        "--replay",
                        files.replay(),
                        "--victim sgc --attack random-injection,pfga --target-nodes user7,user8 --save-graphs --out",
                        out,
                        more)
                .succeeded();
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
        Job demo = Job.of(Options.NONE.with(Option.GRAPH, "demo").with(Option.ATTACK, "dice"));
        Victim victim = Victim.trained("unlucky", new FailsWith(demo.study().victimSeedOf(2)));
        Study study = Study.of(List.of(victim), List.of(), 3, demo.study().seed());
        Job job = new Job(demo.options(), demo.data(), study, List.of());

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
        gnaw("audit --attack dice --spark lokal --out", out).refused("'lokal' is not a Spark master");
        gnaw("reproduce lpgia-beta --graphs demo --spark local[0] --out", out).refused("is not a Spark master");
        assertThat(out).doesNotExist();
    }

    @Test
    void refusesAModelBehindACommand() {
        Job demo = Job.of(Options.NONE.with(Option.GRAPH, "demo").with(Option.ATTACK, "dice"));
        Options command = demo.options().with(Option.MODEL_COMMAND, "predict {graph} {logits}");
        List<Job> jobs = List.of(demo, new Job(command, demo.data(), demo.study(), List.of()));
        assertThatThrownBy(() -> new SparkCluster().check("local[2]", jobs))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--model-command cannot be sent");
    }

    @Test
    void aLocalMasterListensOnLoopbackOnly() {
        SparkConf settings = Driver.settings("local[2]");
        assertThat(settings.get("spark.driver.bindAddress")).isEqualTo("127.0.0.1");
        assertThat(settings.get("spark.ui.enabled")).isEqualTo("false");
    }
}
