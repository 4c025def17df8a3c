package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.graph.GraphSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FraudAuditTest {
    private static final String LINKS = "greedy-flips:effort=0.05";
    private static final String PUPPETS = "greedy-injection:effort=0.05:access=victim";

    @TempDir
    Path folder;

    private Payments payments;
    private Path out;

    @BeforeEach
    void writeTheGraph() throws IOException {
        payments = Payments.in(folder);
        out = folder.resolve("out");
    }

    private Run audit(Object... options) {
        return gnaw(Stream.concat(
                        Stream.of(
                                "audit",
                                payments.graph(),
                                "--setting evasion --trials 1 --force --save-graphs --out",
                                out),
                        Stream.of(options))
                .toArray());
    }

    private Path saved(String extension) throws IOException {
        try (Stream<Path> files = Files.list(out.resolve("graphs"))) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private List<NamedCsvRecord> edits() throws IOException {
        return Run.rows(saved(".csv"));
    }

    private List<String> edits(String column) throws IOException {
        return edits().stream().map(row -> row.getField(column)).toList();
    }

    @Test
    void aRareClassMakesRecallTheHeadline() throws IOException {
        assertThat(audit("--attack", LINKS).succeeded().out())
                .containsPattern("Two new links each let \\d+ of the \\d+ frauds that sage catches go unnoticed");
        assertThat(Run.verdict(out).get("metric").stringValue()).isEqualTo("recall");
        assertThat(Run.verdict(out).get("victim").stringValue()).isEqualTo("sage");
        assertThat(Run.rows(out.resolve("results.csv")))
                .map(row -> row.getField("metric"))
                .contains("recall", "precision", "false_positive_rate", "auroc", "auprc", "recall_at_k");
        assertThat(Run.rows(out.resolve("nodes.csv")).subList(0, 14))
                .allMatch(row -> Payments.isTestFraud(row.getField("node")));
        audit("--max-drop 10 --attack", LINKS).failedGate("points of recall");
    }

    @Test
    void thePositiveClassCanBeNamedOrTurnedOff() {
        audit("--attack dice --positive Honest").succeeded();
        assertThat(Run.verdict(out).get("positive").stringValue()).isEqualTo("honest");
        audit("--attack dice --positive none").succeeded();
        assertThat(Run.verdict(out).get("metric").stringValue()).isEqualTo("accuracy");
        audit("--positive fruad").refused("did you mean 'fraud'");
        audit("--positive none --controlled positives").refused("--positive");
        audit("--positive none --attack greedy-flips:goal=hide").refused("--positive");
    }

    @ParameterizedTest
    @CsvSource({"1e-12, 0.99", "fpr=60%, fpr=0%", "top=25, top=2", "top=25, f1"})
    void aLowerThresholdFlagsMoreAndRanksTheSame(String lax, String strict) {
        audit("--attack dice --threshold", lax).succeeded();
        JsonNode many = Run.verdict(out).get("metrics");
        audit("--attack dice --threshold", strict).succeeded();
        JsonNode few = Run.verdict(out).get("metrics");

        assertThat(many.get("false_positive_rate").doubleValue())
                .isGreaterThan(few.get("false_positive_rate").doubleValue());
        assertThat(many.get("auprc")).isEqualTo(few.get("auprc"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--seed 0", "--controlled positives"})
    void eachTestFraudAddsLinksOfItsOwn(String option) throws IOException {
        audit("--budget 2/node --attack", LINKS, option).succeeded();
        assertThat(edits("edit")).containsOnly("add_edge");
        assertThat(edits("source")).allMatch(Payments::isTestFraud);
        assertThat(edits("source").stream()
                        .collect(Collectors.groupingBy(id -> id, Collectors.counting()))
                        .values())
                .allMatch(links -> links <= 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a102\na174\n",
                "account\r\na102\r\na174\r\n",
                "\uFEFFid\n\"a102\"\n\n\"a174\"",
                ",id\n0,a102\n1,a174\n"
            })
    void readsTheControlledNodesAsUsersSaveThem(String text) throws IOException {
        audit("--attack random-links --controlled", Files.writeString(folder.resolve("owned.csv"), text))
                .succeeded();
        assertThat(edits("source")).containsOnly("a102", "a174");
    }

    @Test
    void refusesAControlledNodeThatIsUnknownAndAnAttackThatCannotKeepToThem() throws IOException {
        Path owned = Files.writeString(folder.resolve("owned.csv"), "a102\na999\n");
        audit("--attack", LINKS, "--controlled", owned).refused("owned.csv", "line 2", "a999");
        audit("--attack prbcd --controlled positives").refused("cannot keep to --controlled");
        audit("--attack lpgia --budget 2/node").refused("cannot keep to");
    }

    @Test
    void anAttackerWhoOwnsAnyNodeEditsBetweenStrangers() throws IOException {
        audit("--victim gcn --controlled any --edits add,remove --budget 20 --attack", LINKS)
                .succeeded();
        assertThat(edits())
                .anyMatch(row ->
                        !Payments.isTestFraud(row.getField("source")) && !Payments.isTestFraud(row.getField("target")));
    }

    @ParameterizedTest
    @CsvSource({LINKS + ", remove", "dice, add", "dice, remove", "prbcd:epochs=5, remove", "fga, add"})
    void makesOnlyTheKindOfEditThatIsAllowed(String attack, String edit) throws IOException {
        audit("--attack", attack, "--edits", edit).succeeded();
        assertThat(edits("edit")).containsOnly(edit + "_edge");
    }

    @ParameterizedTest
    @ValueSource(strings = {LINKS, "random-links", "dice", "prbcd:epochs=5", "nettack"})
    void linksOnlyKindsThatRealEdgesJoin(String attack) throws IOException {
        audit("--kind-column kind --attack", attack).succeeded();
        assertThat(edits())
                .isNotEmpty()
                .allMatch(row -> row.getField("source").charAt(0)
                        != row.getField("target").charAt(0));
    }

    @Test
    void theTwoEndsOfABipartiteGraphAreTwoKinds() throws IOException {
        gnaw(
                        "audit",
                        payments.edges(),
                        "--bipartite --nodes",
                        payments.accounts(),
                        "--split 40/20/40 --setting evasion --trials 1 --save-graphs --attack",
                        LINKS,
                        "--out",
                        out)
                .succeeded();
        assertThat(edits("source")).isNotEmpty().allMatch(id -> id.matches(".*a\\d+"));
        assertThat(edits("target")).allMatch(id -> id.matches(".*d\\d+"));
    }

    @Test
    void changesOnlyMutableColumnsAndKeepsOneValueOfACategory() throws IOException {
        audit("--victim mlp --attack greedy-features --mutable-columns country --feature-columns amount,age,country")
                .succeeded();
        Dataset clean = GraphSource.of(payments.edges().toString())
                .withNodes(payments.nodes())
                .withFeatureColumns("amount", "age", "country")
                .load();
        Graph attacked = GraphFile.read(saved(".npz")).graph();
        int age = clean.featuresOf("age")[0];
        int[] countries = clean.featuresOf("country");

        assertThat(edits("source")).isNotEmpty().allMatch(Payments::isTestFraud);
        assertThat(attacked.adjacency()).isEqualTo(clean.graph().adjacency());
        assertThat(attacked.featureColumn(age)).isEqualTo(clean.graph().featureColumn(age));
        assertThat(attacked.featureColumn(countries[2]))
                .isNotEqualTo(clean.graph().featureColumn(countries[2]));
        assertThat(IntStream.range(0, attacked.nodeCount())
                        .mapToDouble(node -> Arrays.stream(countries)
                                .mapToDouble(f -> attacked.featureColumn(f)[node])
                                .sum()))
                .containsOnly(1.0);
        audit("--attack greedy-features").refused("--mutable-columns");
        audit("--attack greedy-features --mutable-columns amuont").refused("did you mean 'amount'");
    }

    @ParameterizedTest
    @ValueSource(strings = {LINKS, PUPPETS, "greedy-features --mutable-columns amount,country"})
    void savedEditsAndGraphsReplayToTheSameFigures(String attack) throws IOException {
        audit("--attack", attack).succeeded();
        Path again = folder.resolve("again");
        gnaw(
                        "audit",
                        payments.graph(),
                        "--setting evasion --trials 1 --replay",
                        saved(".csv"),
                        "--replay",
                        saved(".npz"),
                        "--out",
                        again)
                .succeeded();

        for (String metric : List.of("recall", "false_positive_rate", "auprc", "edges_changed", "nodes_injected")) {
            double figure = Run.values(out, "evasion," + metric + ",")[0];
            assertThat(Run.values(again, "evasion," + metric + ",")).as(metric).containsExactly(figure, figure);
        }
        assertThat(Run.verdict(again).get("worst").doubleValue())
                .isLessThan(Run.verdict(again).get("clean").doubleValue());
    }

    @Test
    void oneThreadAndTwoGiveTheSameBytes() throws IOException {
        String attacks = "--mutable-columns amount --attack greedy-features," + LINKS + "," + PUPPETS;
        audit(attacks, "--threads 1").succeeded();
        Path one = Files.move(out, folder.resolve("one"));
        audit(attacks, "--threads 2").succeeded();
        Stream.of("results.csv", "nodes.csv", "summary.json")
                .forEach(name -> assertThat(out.resolve(name)).hasSameBinaryContentAs(one.resolve(name)));
    }

    @Test
    void theUsersTextStaysTextInThePage() throws IOException {
        for (Path file : List.of(payments.edges(), payments.nodes(), payments.split())) {
            Files.writeString(file, Files.readString(file).replaceAll("\\b([ad]\\d+|fraud|amount|IT)\\b", "<x-$1>"));
        }
        audit("--mutable-columns <x-amount>,country --attack greedy-features," + LINKS + "," + PUPPETS)
                .succeeded();
        assertThat(out.resolve("report.html"))
                .content()
                .contains("&lt;x-fraud&gt;", "&lt;x-amount&gt;", "&lt;x-a1")
                .doesNotContain("<x-");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--mutable-columns amount --kind-column kind",
                "--attack random-links,dice,fga --victim gcn:epochs=1,sgc:epochs=1,gat:epochs=1,sage:epochs=1,appnp:epochs=1,jaccard:epochs=1,gnnguard:epochs=1,mlp:epochs=1,gcn:epochs=2"
            })
    void theTerminalShowsAtMost25LinesAndEndsWithTheVerdict(String options) {
        Run run = audit("--max-drop 0", options);
        // A slow machine adds a line of progress now and then.
        assertThat((run.out() + run.err()).lines().filter(line -> !line.contains(" done after ")))
                .hasSizeLessThanOrEqualTo(25);
        assertThat(run.out().lines())
                .last()
                .asString()
                .contains(Run.verdict(out).get("verdict").stringValue());
        run.failedGate("Gate failed");
    }
}
