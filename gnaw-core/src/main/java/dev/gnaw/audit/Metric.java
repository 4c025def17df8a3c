package dev.gnaw.audit;

import java.util.Locale;
import java.util.Optional;

/** What is measured in each condition. Shares run from 0 to 1, and are taken on the test nodes. */
public enum Metric {
    ACCURACY("Test accuracy in %", 100, 2, -1),
    MACRO_F1("Macro-F1 in %", 100, 2, -1),
    /** On the clean graph: how often neighbours have the same second most likely class (Eq. 10 of LPGIA). */
    TARGET_SIMILARITY("Share of neighbours with the same target label", 1, 3, 0),
    /** The share of a targeted attack's targets that were right before it, and are wrong after it. */
    SUCCESS_RATE("Success rate", 1, 3, 1),
    /** Nettack's test of the degree distribution; under 0.004 counts as unnoticeable. */
    DEGREE_STATISTIC("Degree statistic", 1, 4, 0),
    NODES_INJECTED("Fake nodes", 1, 0, 0),
    EDGES_CHANGED("Changed edges", 1, 0, 0),
    /** Of real nodes, with the columns of one category counted once. Measured only where any could change. */
    FEATURES_CHANGED("Changed features", 1, 0, 0),
    /** On the clean graph: the share of the edges that a victim's filter drops. */
    EDGES_DROPPED("Edges dropped in %", 100, 1, 0),
    RECALL("Recall in %", 100, 2, -1),
    PRECISION("Precision in %", 100, 2, -1),
    FALSE_POSITIVE_RATE("False-positive rate in %", 100, 2, 1),
    AUROC("AUROC", 1, 3, -1),
    AUPRC("AUPRC", 1, 3, -1),
    /** The share of positives among as many of the highest scores as there are positives. */
    RECALL_AT_K("Recall at k in %", 100, 2, -1),
    /** On the clean graph: the least probability of the positive class that is flagged. */
    THRESHOLD("Threshold", 1, 3, 0),
    /** The share of the positives that were caught on the clean graph, and are not after the attack. */
    ESCAPE_RATE("Escapes in %", 100, 2, 1),
    /** The share of an attack's fakes that the victim flags. */
    FAKES_FLAGGED("Fakes flagged in %", 100, 2, 0),
    /** In evasion: the accuracy that a victim provably keeps under any attack within this one's threat model. */
    CERTIFIED_ACCURACY("Certified accuracy in %", 100, 2, 0),
    /** The same for the recall, which it replaces where there is a positive class. */
    CERTIFIED_RECALL("Certified recall in %", 100, 2, 0),
    /** An attack's own time for each edge that it changed. It comes from the timings, and is never in the results. */
    SECONDS_PER_FLIP("Seconds a flip", 1, 5, 0);

    private final String title;
    private final int scale;
    private final int decimals;
    private final int harm;

    Metric(String title, int scale, int decimals, int harm) {
        this.title = title;
        this.scale = scale;
        this.decimals = decimals;
        this.harm = harm;
    }

    /** Its name in the results. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns the metric that holds the proved lower bound of this one, if there is such a metric. */
    public Optional<Metric> certified() {
        return switch (this) {
            case ACCURACY -> Optional.of(CERTIFIED_ACCURACY);
            case RECALL -> Optional.of(CERTIFIED_RECALL);
            default -> Optional.empty();
        };
    }

    /** Its name in a table, with the unit that the papers print it in. */
    public String title() {
        return title;
    }

    /** What a value is multiplied by to be in that unit. */
    public int scale() {
        return scale;
    }

    /** Returns an estimate in that unit as text, such as "75.35 ± 0.41". */
    public String format(Estimate scaled) {
        return scaled.format(decimals);
    }

    /** 1 if an attack is stronger the higher this is, -1 if the lower, and 0 if it says nothing of strength. */
    public int harm() {
        return harm;
    }
}
