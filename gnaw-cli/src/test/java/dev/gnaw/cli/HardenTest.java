package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class HardenTest {
    private static final String QUICK = "--attack greedy-flips:labels=true:effort=0.05 --victim votes";

    @TempDir
    Path folder;

    private static JsonNode summary(Path out) {
        return JsonMapper.shared().readTree(out.resolve("summary.json"));
    }

    private static JsonNode verdict(Path out, String victim) {
        return summary(out)
                .path("verdicts")
                .valueStream()
                .filter(each -> each.path("victim").asString().equals(victim))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void savesTheVeryModelThatItReportsOn() throws IOException {
        Path graph = Run.smallGraph(folder);
        Path out = folder.resolve("out");
        Run run = gnaw("harden", graph, QUICK, "--out", out).succeeded();
        String chosen = summary(out).path("chosen").asString();
        assertThat(verdict(out, chosen).path("worst").asDouble())
                .isGreaterThan(verdict(out, "gcn").path("worst").asDouble())
                .isGreaterThanOrEqualTo(verdict(out, chosen).path("certified").asDouble());
        assertThat(run.out()).contains(chosen + " (chosen)", "provably keeps", "--mutable-columns");
        assertThat(out.resolve("model.py")).content().contains("def load(");

        Path again = folder.resolve("again");
        gnaw("audit", graph, "--attack dice --model", out.resolve("model.safetensors"), "--out", again)
                .succeeded();
        assertThat(verdict(again, "model.safetensors").path("clean"))
                .isEqualTo(verdict(out, chosen).path("clean"));

        String page = Files.readString(out.resolve("report.html"));
        JsonNode written = summary(out);
        gnaw("report", out).succeeded();
        assertThat(summary(out)).isEqualTo(written);
        assertThat(out.resolve("report.html")).hasContent(page);
        assertThat(page).contains("Clean against worst case", "votes, proved");

        // Stored trials hand over no network, so it is trained again.
        byte[] weights = Files.readAllBytes(out.resolve("model.safetensors"));
        Files.delete(out.resolve("model.safetensors"));
        assertThat(gnaw("harden", graph, QUICK, "--out", out).succeeded().err()).contains("already stored");
        assertThat(out.resolve("model.safetensors")).hasBinaryContent(weights);
    }

    @Test
    void saysWhenNothingBeatsIgnoringTheEdgesAndKeepsToTheCost() {
        Path graph = Run.smallGraph(folder);
        Path out = folder.resolve("out");
        assertThat(gnaw("harden", graph, QUICK, "--budget 40% --out", out)
                        .succeeded()
                        .out())
                .contains("student (chosen)", "nothing beats ignoring the edges");
        assertThat(gnaw("harden", graph, QUICK, "--budget 40% --max-cost 0 --out", out)
                        .succeeded()
                        .out())
                .contains("gave up more than --max-cost")
                .doesNotContain("student (chosen)");
    }

    @Test
    void aModelOfTheUsersIsTheTeacher() {
        Path graph = Run.smallGraph(folder);
        Path untrained = folder.resolve("untrained.safetensors");
        gnaw("train", graph, "--inductive --victim gcn:epochs=1:rate=1e-9 --out", untrained)
                .succeeded();
        gnaw("harden", graph, QUICK, "--out", folder.resolve("own")).succeeded();
        gnaw("harden", graph, QUICK, "--model", untrained, "--out", folder.resolve("taught"))
                .succeeded();
        assertThat(verdict(folder.resolve("taught"), "student").path("clean").asDouble())
                .isLessThan(
                        verdict(folder.resolve("own"), "student").path("clean").asDouble());
    }

    @Test
    void provesTheRecallOfFraudsAndSaysWhenOnlyTheirFeaturesAreLeft() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<String> nodes = new ArrayList<>(List.of("id,risk,fraud"));
        List<String> edges = new ArrayList<>(List.of("source,target"));
        for (int node = 0; node < 400; node++) {
            boolean fraud = node % 5 == 0;
            nodes.add("n" + node + "," + (random.nextDouble() + (fraud ? 0.8 : 0)) + "," + (fraud ? 1 : 0));
            edges.add("n" + node + ",n" + (node + 5 * random.nextInt(1, 9)) % 400);
        }
        Path out = folder.resolve("out");
        Run run = gnaw(
                        "harden",
                        Files.write(folder.resolve("edges.csv"), edges),
                        "--nodes",
                        Files.write(folder.resolve("nodes.csv"), nodes),
                        "--label-column fraud --split 40/30/30 --mutable-columns risk --victim monotone:epochs=60 --out",
                        out)
                .succeeded();
        assertThat(run.out()).contains("only moves the attacker to its own features", "when an attacker frames others");
        assertThat(Run.values(out, "monotone:epochs=60,greedy-flips:labels=true,2/node,evasion,certified_recall"))
                .containsExactly(
                        new double[] {
                            verdict(out, "monotone:epochs=60").path("clean").asDouble()
                        },
                        within(1e-9));

        Matcher advice = Pattern.compile("give (--threshold [\\d.]+)\\.").matcher(run.out());
        assertThat(advice.find()).isTrue();
        Path again = folder.resolve("again");
        gnaw(
                        "audit",
                        folder.resolve("edges.csv"),
                        "--nodes",
                        folder.resolve("nodes.csv"),
                        "--model",
                        out.resolve("model.safetensors"),
                        advice.group(1),
                        "--label-column fraud --attack random-links --trials 1 --out",
                        again)
                .succeeded();
        String chosen = summary(out).path("chosen").asString();
        for (String metric : List.of("recall,", "false_positive_rate,")) {
            assertThat(Run.values(again, "model.safetensors,none,0,clean," + metric))
                    .containsExactly(Run.values(out, chosen + ",none,0,clean," + metric)[0]);
        }
    }

    @Test
    void refusesBeforeAnyWork() throws IOException {
        Path graph = Run.smallGraph(folder);
        Path out = Files.createDirectory(folder.resolve("out"));
        gnaw("harden").refused("one GRAPH");
        gnaw("harden", graph, "--split 20/0/20 --out", out).refused("validation nodes");
        gnaw("harden", graph, "--attack fga --out", out).refused("nothing to choose by");
        gnaw("harden", graph, "--max-cost lots --out", out).refused("--max-cost");
        Files.writeString(out.resolve("model.py"), "import torch\n");
        gnaw("harden", graph, "--force --out", out).refused("model.py is in the way");
        assertThat(out.resolve("model.py")).hasContent("import torch");
        assertThat(out.resolve("study.yaml")).doesNotExist();
    }
}
