package dev.gnaw.io.graph.raw;

/** What one of a graph's files is for. */
public enum FileRole {
    EDGES("GRAPH"),
    NODES("--nodes"),
    FEATURES("--features"),
    LABELS("--labels"),
    SPLIT("--split");

    private final String option;

    FileRole(String option) {
        this.option = option;
    }

    /** Returns how a user gives such a file. */
    public String option() {
        return option;
    }
}
