package dev.gnaw.study.harden;

import dev.gnaw.InputException;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.PositiveClass;
import dev.gnaw.audit.Stage;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.study.run.AttackerOptions;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.spec.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@link Harden} tries unless it is told otherwise, written as an audit's options. */
final class Candidates {
    private static final String PLAIN = "gcn";
    private static final String FLOOR = "student";

    private final ParsedOptions parsed;
    private final Dataset data;
    private final Optional<PositiveClass> positive;
    private final Budget budget;

    private Candidates(ParsedOptions parsed, Dataset data) {
        this.parsed = parsed;
        this.data = data;
        this.positive = AttackerOptions.positive(parsed, data);
        this.budget = parsed.budgets().stream()
                .max(Comparator.comparingDouble(Budget::amount))
                .orElse(Plan.usualBudget(Family.GLOBAL, positive.isPresent() ? Aim.HIDE : Aim.ACCURACY));
    }

    /** Returns the options with the candidates, the strongest attacks, and an inductive split. */
    static Options filledInto(Options typed, Dataset data, boolean bringsModel) {
        InputException.require(
                typed.flag(Option.INDUCTIVE).orElse(true),
                "a defence is judged on nodes that training never saw, so inductive cannot be false");
        InputException.require(
                !typed.has(Option.REPLAY), "a replayed graph cannot adapt to the candidates; leave it out");
        Candidates candidates = new Candidates(ParsedOptions.of(typed), data);
        Options usual = Options.NONE
                .with(Option.INDUCTIVE, true)
                .with(Option.SETTING, Stage.EVASION.label())
                .with(Option.TRIALS, 1)
                .with(Option.FEWEST_FLIPS, false);
        if (bringsModel || typed.has(Option.MODEL) || typed.has(Option.MODEL_COMMAND)) {
            usual = usual.with(Option.MODEL_TEACHES, true);
        }
        Options filled = usual.overriddenBy(typed).with(Option.VICTIM, candidates.victims());
        return typed.has(Option.ATTACK) ? filled : filled.with(Option.ATTACK, candidates.attacks());
    }

    /** The plain model comes first, since the others are measured against it. It and the floor are always there. */
    private List<Value> victims() {
        // A GCN drowns a node's own features among its neighbours', and learns little of a rare class.
        String base = positive.isPresent() && data.graph().hasFeatures() ? "sage" : PLAIN;
        List<Value> chosen = parsed.typed().has(Option.VICTIM)
                ? parsed.typed().all(Option.VICTIM)
                : Stream.of(
                                base + ":self-training=true",
                                base + ":adversarial=" + budget,
                                "rung",
                                positive.isPresent() ? "monotone" : "rung:adversarial=" + budget,
                                "votes",
                                "votes:trust=2",
                                "votes:trust=8")
                        .map(Value::of)
                        .toList();
        Map<String, Value> byName = new LinkedHashMap<>();
        Stream.of(base, PLAIN, FLOOR).forEach(name -> byName.put(name, Value.of(name)));
        chosen.forEach(victim -> byName.put(victim.name(), victim));
        return List.copyOf(byName.values());
    }

    /** Each holds the candidate, and knows the true classes. */
    private List<Value> attacks() {
        List<Value> attacks = new ArrayList<>(List.of(Value.of("greedy-flips:labels=true")));
        boolean adds = parsed.edits().isEmpty() || parsed.edits().contains(Attacker.EdgeEdit.ADD);
        if (data.graph().hasFeatures() && adds) {
            attacks.add(Value.of("greedy-injection:labels=true:access=victim:unseen=false"));
        }
        if (parsed.typed().has(Option.MUTABLE_COLUMNS)) {
            attacks.add(Value.of("greedy-features:labels=true"));
        }
        positive.ifPresent(rare -> attacks.add(Value.of("greedy-flips:goal=frame:labels=true")
                .withBudgets(List.of(framingBudget(rare).text()))));
        return attacks;
    }

    /** An attacker who frames gets as many edits in all as one who hides. */
    private Budget framingBudget(PositiveClass rare) {
        if (budget.perNode().isEmpty()) {
            return budget;
        }
        Split split = parsed.splitting().on(data, true).of(data, 0, Seeds.derive(parsed.seed(), 0), true);
        long positives = Arrays.stream(data.graph().labelsOf(split.test()))
                .filter(label -> label == rare.label())
                .count();
        return Budget.count((int)
                Math.max(1, Math.min(data.graph().edgeCount(), budget.perNode().getAsInt() * positives)));
    }
}
