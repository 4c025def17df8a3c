package dev.gnaw.attack.search;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.settings.Settings;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** One of Gnaw's own attacks. They hold any victim, even one that only gives logits, and honour any threat model. */
public interface SearchAttack extends Attack {
    String LABELS_HELP = "know the true class of the nodes that it attacks: the worst case";
    String POISONING_HELP = "aim at a model that is trained again on the attacked graph";
    String SIMILARITY_HELP = "least cosine of a new edge's ends; auto follows a held victim's filter";
    String QUERIES_HELP =
            "most forward passes of a victim that only gives logits; auto is up to 2000, or 16 for a command";
    String EFFORT_HELP = "how long it searches, as a multiple of the usual";

    boolean labels();

    @Override
    default boolean seesTestLabels() {
        return labels();
    }

    @Override
    default boolean searchesByQueries() {
        return true;
    }

    @Override
    default void check(ThreatModel threat) {}

    /** For constructors: refuses settings that no search can work with. */
    static void requireUsable(OptionalDouble similarity, OptionalInt queries, double effort) {
        Settings.requireBetween("similarity", similarity.orElse(0), 0, 1);
        Settings.requireBetween("queries", queries.orElse(8), 8, 10_000_000);
        Settings.requireBetween("effort", effort, 0.001, 10_000);
    }
}
