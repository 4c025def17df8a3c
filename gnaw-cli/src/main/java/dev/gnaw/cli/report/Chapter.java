package dev.gnaw.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** All that the report says about one graph. */
record Chapter(Findings findings, Verdict verdict, Optional<Ranking> ranking, ExposedNodes nodes) {
    static Chapter of(Audit audit) {
        Findings findings = new Findings(audit);
        return new Chapter(findings, Verdict.of(findings), Ranking.of(findings), new ExposedNodes(audit));
    }

    Audit audit() {
        return findings.audit();
    }

    Method method() {
        return new Method(findings);
    }

    /** The verdict for a terminal, a paragraph to a line. */
    List<String> lines() {
        List<String> lines = new ArrayList<>(verdict.warnings());
        lines.add(audit().data().name() + ": " + verdict.headline());
        lines.addAll(verdict.context());
        for (Verdict.Card card : verdict.cards()) {
            lines.addAll(List.of("", card.threat().title));
            for (Verdict.Worst worst : card.stages()) {
                lines.add("  " + Threat.when(worst.effect().stage()) + ": " + worst.figure() + " " + worst.meaning());
                worst.details().forEach(sentence -> lines.add("    " + sentence));
            }
        }
        ranking.ifPresent(order -> {
            lines.addAll(List.of("", "Victims by their worst case"));
            for (int at = 0; at < order.places().size(); at++) {
                lines.add("  " + (at + 1) + ". " + order.places().get(at).sentence());
            }
            order.cautions().forEach(caution -> lines.add("  " + caution));
        });
        lines.add("");
        if (method().marksLabels()) {
            lines.add(Method.LABELS_NOTE);
        }
        lines.addAll(nodes.sampling());
        return lines;
    }
}
