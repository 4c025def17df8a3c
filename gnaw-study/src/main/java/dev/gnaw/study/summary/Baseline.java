package dev.gnaw.study.summary;

import dev.gnaw.InputException;
import dev.gnaw.audit.Stage;
import dev.gnaw.study.summary.Design.VictimDesign;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Sets a study beside an earlier one. Only the models may differ: any other change could hide a regression. */
final class Baseline {
    private Baseline() {}

    /** Returns the earlier findings for the same graph, or throws an {@link InputException} that says what differs. */
    static Findings counterpart(Summary earlier, Design now) {
        Findings before = earlier.graphs().stream()
                .filter(findings -> earlier.graphs().size() == 1
                        || findings.design().graph().equals(now.graph()))
                .findFirst()
                .orElseThrow(() -> new InputException("the baseline has no graph called '" + now.graph() + "'"));
        Design then = before.design();
        InputException.require(
                !then.terms().isEmpty(),
                "the baseline is from version 0.1.0, whose attacks were weaker; audit that model again with this version");
        List<String> differences = new ArrayList<>();
        BiConsumer<String, Function<Design, Object>> compare = (name, part) -> {
            if (!part.apply(then).equals(part.apply(now))) {
                differences.add(name);
            }
        };
        compare.accept("the positive class", Design::positive);
        now.terms()
                .keySet()
                .forEach(term -> compare.accept(term, design -> design.terms().getOrDefault(term, "")));
        compare.accept("the settings (evasion or poisoning)", Design::stages);
        compare.accept(
                "the attacks or their budgets",
                design -> design.attacks().stream()
                        .map(attack -> List.of(attack.family(), attack.settings(), Set.copyOf(attack.budgets())))
                        .collect(Collectors.toSet()));
        compare.accept(
                "whether the attacker gets the weights",
                design -> design.audited().transparent());
        compare.accept(
                "whether the model is poisoned",
                design -> design.audited().trainable() && design.stages().contains(Stage.POISONING));
        InputException.require(
                differences.isEmpty(),
                "the baseline cannot be compared with this study, since they differ in %s; audit both models with the"
                        + " same graph and options",
                TextFormat.list(differences));
        InputException.require(
                before.doubts().isEmpty(),
                "the baseline's own figures prove nothing: %s",
                before.doubts().stream().map(Doubt::sentence).findFirst().orElse(""));
        return before;
    }

    /** The two audited victims are compared whatever they are called, and the others by name. */
    static Optional<String> rival(Findings before, Design now, VictimDesign victim) {
        return before.victims().stream()
                .map(VictimDesign::name)
                .filter(victim.name()::equals)
                .findFirst()
                .or(() -> Optional.of(before.audited()).filter(name -> victim.equals(now.audited())));
    }
}
