package dev.gnaw.study.paper;

import static dev.gnaw.audit.Metric.ACCURACY;
import static dev.gnaw.audit.Metric.DEGREE_STATISTIC;
import static dev.gnaw.audit.Metric.SECONDS_PER_FLIP;
import static dev.gnaw.audit.Metric.SUCCESS_RATE;
import static dev.gnaw.audit.Metric.TARGET_SIMILARITY;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.gnaw.Names;
import dev.gnaw.audit.Metric;
import dev.gnaw.study.spec.StudyFile;
import dev.gnaw.study.spec.StudySpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * An experiment of one of the papers: the study file of the same name, and its rows of {@code figures.csv} and
 * {@code claims.csv}. Those hold only what the paper's text and tables give; what it only draws is not read off.
 *
 * @param measures the first is the one that the claims are about
 */
public record PaperStudy(String name, String paper, String summary, List<Metric> measures) {
    private static final String LPGIA = "Zhu et al. (2024)";
    private static final String PARALLEL = "Tian et al. (2021)";

    public static final List<PaperStudy> ALL = List.of(
            of("lpgia-attacks", LPGIA, "Tables IV and V: LPGIA and four rivals against five victims", ACCURACY),
            of("lpgia-similarity", LPGIA, "Table II: how often neighbours share a target label", TARGET_SIMILARITY),
            of("lpgia-ablations", LPGIA, "Tables VI to VIII and Fig. 6: LPGIA with its steps replaced", ACCURACY),
            of("lpgia-ratio", LPGIA, "Fig. 4: from 1% to 5% of fakes", ACCURACY),
            of("lpgia-beta", LPGIA, "Fig. 5: beta from 0 to 1", ACCURACY),
            of("lpgia-arxiv", LPGIA, "Fig. 3: larger models on ogbn-arxiv", ACCURACY),
            of(
                    "parallel-attacks",
                    PARALLEL,
                    "Tables 3, 5 and 7: parallel and sequential attacks on five targets",
                    SUCCESS_RATE,
                    DEGREE_STATISTIC,
                    SECONDS_PER_FLIP),
            of("parallel-k", PARALLEL, "Tables 4 and 6: the unified attack's k", SUCCESS_RATE, DEGREE_STATISTIC),
            of("parallel-filter", PARALLEL, "Table 8: with and without the filter", SUCCESS_RATE));

    private static PaperStudy of(String name, String paper, String summary, Metric... measures) {
        return new PaperStudy(name, paper, summary, List.of(measures));
    }

    public static PaperStudy named(String name) {
        return ALL.stream()
                .filter(study -> study.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "study", name, ALL.stream().map(PaperStudy::name).toList()));
    }

    public StudySpec spec() {
        return StudyFile.bundled(resource(name + ".yaml"));
    }

    List<Figure> figures() {
        return rows("figures.csv")
                .map(row -> new Figure(
                        row.getField("source"),
                        row.getField("graph"),
                        row.getField("victim"),
                        row.getField("attack"),
                        row.getField("budget"),
                        row.getField("setting"),
                        Metric.valueOf(row.getField("measure").toUpperCase(Locale.ROOT)),
                        new BigDecimal(row.getField("published"))))
                .toList();
    }

    List<Claim> claims() {
        return rows("claims.csv")
                .map(row -> new Claim(
                        row.getField("source"),
                        row.getField("graph"),
                        row.getField("budget"),
                        row.getField("attack"),
                        row.getField("rival")))
                .toList();
    }

    private Stream<NamedCsvRecord> rows(String file) {
        return CsvReader.builder().ofNamedCsvRecord(resource(file)).stream()
                .filter(row -> row.getField("study").equals(name));
    }

    private static String resource(String file) {
        try {
            return IOUtils.toString(PaperStudy.class.getResource(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
