package dev.gnaw.audit;

import java.util.Locale;

/** What is measured in each condition. */
public enum Metric {
    /** On the test nodes, from 0 to 1. */
    ACCURACY,
    MACRO_F1,
    /** On the clean graph: how often neighbours have the same second most likely class (Eq. 10 of LPGIA). */
    TARGET_SIMILARITY,
    /** The share of a targeted attack's targets whose classification was overturned. */
    SUCCESS_RATE,
    /** Nettack's test of the degree distribution; under 0.004 counts as unnoticeable. */
    DEGREE_STATISTIC,
    NODES_INJECTED,
    EDGES_CHANGED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
