package dev.gnaw.study.report;

import static dev.gnaw.study.run.Audits.SMALL;
import static dev.gnaw.study.run.Audits.plan;
import static dev.gnaw.study.run.Audits.victims;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Named;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Targeting;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.study.Audit;
import dev.gnaw.study.paper.PaperStudy;
import dev.gnaw.study.paper.Reproduction;
import dev.gnaw.study.run.Audits;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.StudySpec;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.Summary;
import dev.gnaw.study.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final List<String> HOSTILE = List.of("<img src=x>", "</script>", "=1+1");
    private static final Study MIXED = Study.of(
            victims("gcn", "mlp"), List.of(plan("random-injection", "5%", "20%"), plan("fga", "20%", "50%")), 2, 0);

    @TempDir
    Path folder;

    private List<NamedCsvRecord> nodes() throws IOException {
        return CsvReader.builder().ofNamedCsvRecord(Files.readString(folder.resolve("nodes.csv"))).stream()
                .toList();
    }

    private static long count(String text, String regex) {
        return Pattern.compile(regex).matcher(text).results().count();
    }

    private static void assertChartsDrawn(Browser page, int charts) {
        assertThat(page.console()).isEmpty();
        assertThat(count(page.document(), "<div class=\"chart\"")).isEqualTo(charts);
        assertThat(page.document().split("<div class=\"chart\"", -1))
                .filteredOn(part -> count(
                                part.split("</figure", 2)[0],
                                "<path d=\"M[\\d.]+ [\\d.]+L[^>]*stroke=\"" + firstColour(part))
                        > 0)
                .hasSize(charts);
    }

    private static String firstColour(String chart) {
        return Pattern.compile("style=\"color:(#\\w+)")
                .matcher(chart)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("none");
    }

    @Test
    void drawsItsChartsOfflineAndKeepsNamesAsText() throws Exception {
        List<String> ids = IntStream.range(0, 300)
                .mapToObj(node -> HOSTILE.get(node % 3) + node)
                .toList();
        String name = "</title>'\"" + String.join("", HOSTILE);
        Study study = Study.of(
                List.of(Victim.trained(name, Gcn.defaults())),
                MIXED.plans().stream()
                        .map(plan -> new Plan(name + plan.name(), plan.attack(), plan.budgets()))
                        .toList(),
                2,
                0);
        String html = Audits.page(
                folder, Audits.run(new Dataset(name, SMALL.graph(), ids, HOSTILE, List.of(), HOSTILE), study));

        assertThat(html).contains("&lt;img src=x&gt;", "&lt;/script&gt;").doesNotContain("<img src=x");
        assertThat(count(html, "</script>")).isEqualTo(2);
        assertThat(nodes().stream().flatMap(row -> row.getFields().stream()))
                .contains("<img src=x>", "</script>", "'=1+1")
                .noneMatch(cell -> cell.startsWith("="));
        assertChartsDrawn(Browser.open(html, folder), 4);
    }

    @Test
    void theBrowserWouldShowARequestOrAnError() throws Exception {
        String html = Audits.page(folder, Audits.run(SMALL, Study.of(victims("mlp"), List.of(), 1, 0)));

        assertThat(Browser.open(
                                html.replace("<main>", "<main><img src=\"other.png\"><script>broken()</script>"),
                                folder)
                        .console())
                .anyMatch(line -> line.contains("other.png"))
                .anyMatch(line -> line.contains("broken"));
    }

    @Test
    void reproduceDrawsAChartForEachMeasure() throws Exception {
        Audit.of(Reproduction.of(
                        PaperStudy.named("parallel-k"),
                        List.of(generated()),
                        Options.NONE.with(Option.TRIALS, 1),
                        Job::of))
                .into(folder.resolve("out"))
                .run();

        assertChartsDrawn(Browser.open(Files.readString(folder.resolve("out/report.html")), folder), 2);
    }

    @Test
    void storedTrialsGiveTheSamePageAsFreshOnes() throws IOException {
        Options options = Options.NONE
                .with(Option.GRAPH, generated())
                .withTexts(Option.ATTACK, List.of("fga", "random-injection"))
                .with(Option.TRIALS, 2);
        Summary stored =
                Audit.of(StudySpec.of(options)).into(folder.resolve("out")).run();
        Job job = Job.of(options);
        String page = Audits.page(
                folder, new Findings(StudyRecord.of(job.design(), job.study().run(job.data()), job.data())));

        assertThat(folder.resolve("out/report.html")).hasContent(page);
        assertThat(folder.resolve("out/nodes.csv")).hasSameBinaryContentAs(folder.resolve("nodes.csv"));
        assertThat(new TerminalReport(stored.graphs().get(0)).details()).contains(Verdict.CAVEAT);
    }

    private String generated() {
        Path file = folder.resolve("graph.npz");
        new GraphFile(new SocialGraph(120, 300, 40, 3, false).generate(0), null).write(file);
        return file.toString();
    }

    @Test
    void listsEveryTestNodeOnceWithTheMostExposedFirst() throws IOException {
        Audits.page(folder, Audits.run(SMALL, MIXED));
        List<String> tested = IntStream.range(0, 2)
                .flatMap(trial -> Arrays.stream(MIXED.splitOf(SMALL, trial).test()))
                .distinct()
                .mapToObj(Integer::toString)
                .toList();
        List<Double> rates = nodes().stream()
                .map(row -> row.getField("fall_rate"))
                .takeWhile(rate -> !rate.isEmpty())
                .map(Double::valueOf)
                .toList();

        assertThat(nodes()).map(row -> row.getField("node")).containsExactlyInAnyOrderElementsOf(tested);
        assertThat(rates).isSortedAccordingTo(Comparator.reverseOrder()).first().isNotEqualTo(0.0);
        assertThat(nodes().subList(rates.size(), tested.size()))
                .allMatch(row -> row.getField("trials_correct").equals("0"));
        assertThat(nodes()).anyMatch(row -> row.getField("fewest_flips").equals("1"));
    }

    @Test
    @SuppressWarnings("UnnecessaryMethodReference") // It hides the weights.
    void worksForEveryShapeOfStudy() throws IOException {
        Graph graph = SMALL.graph();
        Dataset bare = Dataset.of("bare", Graph.of(graph.adjacency()).withLabels(graph.labels(), 3));
        Model mine = Gcn.defaults().train(graph, MIXED.splitOf(SMALL, 0), 0);
        Study replays = new Study(
                List.of(Victim.fixed("mine", mine::predict), victims("sgc").get(0)),
                List.of(),
                List.of(
                        new Named<>("cut", graph.withAdjacency(graph.adjacency().filter((u, v) -> v % 3 > 0))),
                        new Named<>("same", graph)),
                MIXED.stages(),
                Splitting.DEFAULT,
                false,
                Targeting.DEFAULT,
                Optional.empty(),
                Attacker.DEFAULT,
                1,
                0,
                true);
        Findings targeted = Audits.run(bare, Study.of(victims("gcn"), List.of(plan("fga", "20")), 1, 0));
        String html = Audits.page(folder, targeted, Audits.run(SMALL, replays));

        assertThat(html.substring(html.indexOf("<main>"), html.indexOf("</main>")))
                .contains(
                        "of its chosen targets",
                        "0 features",
                        "Replayed graphs",
                        "at the same time but far apart",
                        "mine could not be poisoned")
                .doesNotContain("NaN", "null", "Optional");
        assertThat(nodes()).map(row -> row.getField("graph")).containsOnly("bare", "small");
        assertThat(targeted.design().comparison()).contains("gnaw audit graph.npz --victim gcn,soft-median");
    }

    @Test
    void explainsOnlyWhatThePageShows() throws IOException {
        Findings audit = Audits.run(SMALL, Study.of(victims("gcn"), List.of(plan("fga", "100%")), 1, 0));

        assertThat(Audits.page(folder, audit))
                .contains("</i>added edge", "Fewest flips", "against a clean copy would")
                .doesNotContain("</i>fake node");
    }

    @Test
    void timesThatSpanPowersOfTenGetALogarithmicAxis() throws Exception {
        List<Chart.Point> points = List.of(new Chart.Point(1, 0.0002, 0, 0.0005), Chart.Point.exact(2, 11));
        Chart chart =
                new Chart("", "", "", List.of(new Chart.Line("", Chart.colour(0), Chart.Stroke.MEASURED, points)));
        Browser page = Browser.open(
                Pages.render("charts.jte", List.of(chart)) + "<script>" + Pages.resource(Pages.ECHARTS)
                        + "</script><script>document.querySelector('.chart').style.height = '300px';"
                        + "</script><script>" + Pages.resource(Pages.SCRIPT) + "</script>",
                folder);

        assertChartsDrawn(page, 1);
        assertThat(page.document()).contains(">0.01</text>", ">10</text>");
    }

    @Test
    void marksAnAttackThatSawTheTestLabels() throws IOException {
        Findings audit = Audits.run(
                SMALL,
                Study.of(
                        victims("gcn"),
                        List.of(plan("prbcd:epochs=2", "20%"), plan("prbcd:epochs=2:labels=true", "20%")),
                        1,
                        0));

        assertThat(Audits.page(folder, audit)).contains("knowing the true classes");
        assertThat(audit.effects()
                        .filter(effect -> effect.insight().phrase().contains("true classes"))
                        .map(Effect::attack))
                .containsOnly("prbcd:epochs=2:labels=true");
    }

    @Test
    void quotesTheCommandThatComparesTheDefences() {
        Options options = Options.NONE
                .with(Option.GRAPH, "it's $(here).csv")
                .with(Option.SPLIT, "20/20/60")
                .with(Option.VICTIM, "gat:heads=2");

        assertThat(Audits.job(options, SMALL).design().comparison().orElseThrow())
                .startsWith("gnaw audit 'it'\\''s $(here).csv' --split 20/20/60 --victim gat:heads=2,gnnguard");
    }

    @Test
    void staysUnderFiveMegabytesOnALargeGraphWithLongNames() throws IOException {
        Graph graph = new SocialGraph(70_000, 140_000, 40, 40, false).generate(0);
        List<String> classes = IntStream.range(0, 40)
                .mapToObj(label -> label + "x".repeat(100))
                .toList();
        List<String> ids = IntStream.range(0, 70_000)
                .mapToObj(node -> "n".repeat(100) + node)
                .toList();
        Study study = Study.of(victims("sgc:epochs=2"), List.of(plan("random-injection", "1%")), 1, 0);
        String html =
                Audits.page(folder, Audits.run(new Dataset("large", graph, ids, classes, List.of(), List.of()), study));

        assertThat(Files.size(folder.resolve(Report.PAGE))).isLessThan(5_000_000);
        assertThat(html).contains("a random 50,000 of the 56,000 test nodes", "the 12 worst hit of 40");
        assertThat(nodes()).hasSize(50_000);
    }
}
