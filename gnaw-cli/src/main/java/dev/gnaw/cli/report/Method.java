package dev.gnaw.cli.report;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.Victim;
import dev.gnaw.cli.report.Table.Cell;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import dev.gnaw.settings.Catalogue;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What was done: the threat model, the settings, and whatever fell short of them. */
record Method(Findings findings) {
    static final String LABELS_NOTE =
            Effect.LABELS_MARK + " This attack saw the test labels, as in many papers. No real attacker has them.";

    /** The graph and the trials, in a few words each. */
    List<String> facts() {
        Graph graph = findings.audit().graph();
        return List.of(
                Words.count(graph.nodeCount(), "node"),
                Words.count(graph.edgeCount(), "edge"),
                graph.hasFeatures() ? Words.count(graph.featureCount(), "feature") : "no features",
                Words.count(graph.classCount(), "class"),
                Words.count(findings.audit().trials().size(), "trial"));
    }

    boolean marksLabels() {
        return findings.effects().anyMatch(Effect::sawTestLabels);
    }

    String design() {
        Audit audit = findings.audit();
        int trials = audit.trials().size();
        int targets = (int) audit.trials().get(0).targets().stream()
                .mapToInt(TrialResult.TargetOutcome::node)
                .distinct()
                .count();
        return Words.count(trials, "trial") + " from seed " + audit.study().seed() + ", with "
                + audit.study().splitOf(audit.data(), 0)
                + (targets > 0 ? ", and " + Words.count(targets, "target") : "")
                + (trials > 1
                        ? " in each. Figures are means over the trials, and ± gives the 95% interval of the mean."
                        : ". One trial gives no interval.")
                + " Accuracy is measured on the test nodes.";
    }

    Table attacks() {
        Audit audit = findings.audit();
        List<List<Cell>> rows = new ArrayList<>();
        for (Plan plan : audit.study().plans()) {
            Attack attack = plan.attack();
            boolean held = audit.study().victims().stream()
                    .anyMatch(victim -> !victim.ignoresEdges() && victim.accessFor(attack) == Access.VICTIM);
            rows.add(List.of(
                    Cell.text(plan.name()),
                    Cell.text((held ? "the victim" : "a surrogate")
                            + (attack.seesTestLabels() ? " and the test labels" : "")),
                    described(Attacks.CATALOGUE, attack)));
        }
        return new Table(
                "",
                List.of(Cell.text("Attack"), Cell.text("Holds"), Cell.text("What it does, and its settings")),
                rows);
    }

    Table victims() {
        List<List<Cell>> rows = new ArrayList<>();
        for (Victim victim : findings.audit().study().victims()) {
            rows.add(List.of(
                    Cell.text(victim.name()),
                    victim.trainer() instanceof Architecture architecture
                            ? described(Victims.CATALOGUE, architecture)
                            : Cell.text("A model that was trained elsewhere, used as it is")));
        }
        return new Table("", List.of(Cell.text("Victim"), Cell.text("What it is, and its settings")), rows);
    }

    private static <T> Cell described(Catalogue<T> catalogue, T thing) {
        return catalogue
                .itemOf(thing)
                .map(item -> Cell.text(item.summary())
                        .with(Settings.of(thing).stream()
                                .map(entry -> entry.name() + "=" + entry.value())
                                .collect(Collectors.joining(", "))))
                .orElse(Cell.text("Not in the catalogue"));
    }

    List<String> shortfalls() {
        return Shortfalls.of(findings.audit().results());
    }
}
