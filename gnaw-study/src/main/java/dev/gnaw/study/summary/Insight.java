package dev.gnaw.study.summary;

import dev.gnaw.attack.Aim;

/** What an attacker knew, beyond the graph and its training labels. */
public enum Insight {
    RANDOM("at random", "Random edits"),
    OUTSIDER("with no access to the model", "An outsider"),
    LABELS("with no access to the model, but knowing the true classes", "With the true classes"),
    MODEL("with the model in hand", "With the model"),
    WORST_CASE("with the model in hand and knowing the true classes", "The worst case"),
    /** The graph was attacked elsewhere. */
    UNKNOWN("as another tool chose", "Another tool");

    private final String phrase;
    private final String title;

    Insight(String phrase, String title) {
        this.phrase = phrase;
        this.title = title;
    }

    /** The model counts as held only where the victim itself steered the edits. */
    static Insight of(Design.AttackDesign attack, boolean held) {
        if (attack.floor() && !held) {
            return RANDOM;
        }
        // An attacker who hides knows its own accounts anyway, and no other label matters to it.
        boolean labels = attack.aim() == Aim.HIDE ? held : attack.seesTestLabels();
        return held ? (labels ? WORST_CASE : MODEL) : labels ? LABELS : OUTSIDER;
    }

    /** To follow a verb, as in "It was done with the model in hand". */
    public String phrase() {
        return phrase;
    }

    /** To stand alone, as in a legend. */
    public String title() {
        return title;
    }

    public boolean holdsModel() {
        return this == MODEL || this == WORST_CASE;
    }
}
