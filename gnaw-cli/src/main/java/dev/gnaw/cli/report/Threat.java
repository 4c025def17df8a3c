package dev.gnaw.cli.report;

import dev.gnaw.attack.Family;
import dev.gnaw.audit.Stage;

/** What an attacker is able to do, in words for someone who has read no paper. */
enum Threat {
    INJECTION(
            "Fake nodes",
            "New nodes link to real ones",
            "fake node",
            "the nodes",
            "The attacker adds nodes of its own and links them to real ones. Fakes have ordinary degrees and features"
                    + " within the real range, and no real node or edge is changed."),
    GLOBAL(
            "Changed edges",
            "Edges are added or removed anywhere",
            "changed edge",
            "the edges",
            "The attacker adds or removes edges anywhere in the graph, to cause as many mistakes as it can."),
    TARGETED(
            "Chosen targets",
            "A few nodes are singled out",
            "changed edge",
            "the targets' degrees",
            "The attacker picks a few nodes and adds or removes their edges, to change how they are classified."),
    REPLAY(
            "Replayed graphs",
            "Attacked by another tool",
            "changed edge",
            "the edges",
            "The graph was attacked elsewhere. What that attacker knew, and which limits it kept, is not checked.");

    final String title;
    final String gist;
    final String unit;
    final String whole;
    final String description;

    Threat(String title, String gist, String unit, String whole, String description) {
        this.title = title;
        this.gist = gist;
        this.unit = unit;
        this.whole = whole;
        this.description = description;
    }

    static Threat of(Family family) {
        return switch (family) {
            case INJECTION -> INJECTION;
            case GLOBAL -> GLOBAL;
            case TARGETED -> TARGETED;
        };
    }

    /** When the attack happens. */
    static String when(Stage stage) {
        return (stage == Stage.POISONING ? "before" : "after") + " training (" + stage.label() + ")";
    }
}
