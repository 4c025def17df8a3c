package dev.gnaw.attack.threat;

/** Each rule of a threat model that one edit can break. */
enum Breach {
    UNKNOWN_NODE("named an unknown node"),
    SELF_LOOP("added a self-loop"),
    TWICE("made one edit twice"),
    REAL_EDGE("changed an edge of the original graph"),
    REAL_FEATURE("changed a feature of the original graph"),
    NOT_CONTROLLED("made an edit with no end among its targets or its own nodes"),
    ADDITION("added an edge, where it may only remove"),
    REMOVAL("removed an edge, where it may only add"),
    KINDS("joined two kinds of node that no real edge joins"),
    FAKE_TO_FAKE("linked a fake to a node that is not original"),
    ISOLATION("left a node without an edge"),
    IMMUTABLE("changed a feature that is not mutable, or several at once"),
    OUT_OF_RANGE("gave a feature a value that no real node could have"),
    TOTAL("made more edits than its budget allows"),
    PER_NODE("made more edits at one node than its budget allows"),
    FAKE_DEGREE("gave a fake more edges than a fake may have");

    final String description;

    Breach(String description) {
        this.description = description;
    }
}
