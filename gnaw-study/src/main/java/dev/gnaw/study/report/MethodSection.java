package dev.gnaw.study.report;

import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.TextFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What was done: the attacks, the victims and their settings. */
record MethodSection(Findings findings) {
    /** The graph and the trials, in a few words each. */
    List<String> facts() {
        Design design = findings.design();
        return Stream.concat(design.facts().stream(), Stream.of(TextFormat.count(design.trials(), "trial")))
                .toList();
    }

    String design() {
        Design design = findings.design();
        return TextFormat.count(design.trials(), "trial") + " from seed " + design.seed() + ". " + design.split()
                + (design.trials() > 1
                        ? " Figures are means over the trials, and ± gives the 95% interval of the mean."
                        : " One trial gives no interval.")
                + " Every metric is measured on the test nodes."
                + design.positive()
                        .map(positive -> " The class to catch is '" + TextFormat.clipped(positive)
                                + "', and each victim's threshold is set on the clean graph and then frozen.")
                        .orElse("");
    }

    HtmlTable attacks() {
        List<List<Cell>> rows = findings.design().attacks().stream()
                .map(attack -> List.of(
                        Cell.text(attack.name()),
                        Cell.text(findings.effects(findings.audited())
                                .filter(effect -> effect.attack().equals(attack.name()))
                                .map(effect -> effect.insight().phrase())
                                .findFirst()
                                .orElse("")),
                        Cell.text(attack.description()).with(settings(attack.settings()))))
                .toList();
        return new HtmlTable(
                "", List.of(Cell.text("Attack"), Cell.text("Done"), Cell.text("What it does, and its settings")), rows);
    }

    HtmlTable victims() {
        List<List<Cell>> rows = findings.design().victims().stream()
                .map(victim -> List.of(
                        Cell.text(victim.name()),
                        Cell.text(victim.description()).with(settings(victim.settings()))))
                .toList();
        return new HtmlTable("", List.of(Cell.text("Victim"), Cell.text("What it is, and its settings")), rows);
    }

    private static String settings(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(", "));
    }
}
