package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineTest {
    private static final String STUDY =
            "--attack greedy-flips:labels=true:effort=0.05 --setting evasion --trials 1 --force";

    @TempDir
    static Path folder;

    private static Path graph;
    private static Path robust;
    private static Path fragile;

    @BeforeAll
    static void auditTwoReleases() {
        graph = Run.smallGraph(folder);
        robust = folder.resolve("robust");
        fragile = folder.resolve("fragile");
        gnaw("audit", graph, STUDY, "--victim appnp --out", robust).succeeded();
        gnaw("audit", graph, STUDY, "--victim sgc:hops=1 --out", fragile).succeeded();
    }

    private static Run against(Path baseline, String options) {
        return gnaw("audit", graph, STUDY, options, "--baseline", baseline, "--out", folder.resolve("out"));
    }

    @Test
    void failsOnlyPastTheRegressionThatIsAllowed() {
        double lost = 100
                * (Run.verdict(robust).get("worst").doubleValue()
                        - Run.verdict(fragile).get("worst").doubleValue());
        assertThat(lost).isGreaterThan(1);
        against(robust, "--victim sgc:hops=1").failedGate("in the baseline");
        against(robust, "--victim sgc:hops=1 --max-regression " + (lost - 0.01)).failedGate("--max-regression");
        against(robust, "--victim sgc:hops=1 --max-regression " + (lost + 0.01)).succeeded();
        assertThat(against(fragile, "--victim appnp").succeeded().err()).contains("Gate passed");
        against(robust, "--victim appnp --max-regression 0").succeeded();
    }

    @ParameterizedTest
    @CsvSource({
        "--budget 1%, the attacks or their budgets",
        "--attack dice, the attacks",
        "--seed 1, the test nodes",
        "--split 20/20/60, the test nodes",
        "--edits add, --edits",
        "--inductive, --inductive",
        "--positive 1, the positive class",
        "--setting poisoning, the settings"
    })
    void refusesAnotherExperiment(String options, String difference) {
        against(robust, options).refused("cannot be compared", difference);
    }

    @Test
    void refusesWhatIsNoBaseline() {
        against(folder, "--victim gcn").refused("no output folder");
        gnaw("audit", graph, STUDY, "--baseline", robust, "--out", robust).refused("the same folder");
    }
}
