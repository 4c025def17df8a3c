package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.global.Dice;
import dev.gnaw.attack.global.RandomLinks;
import dev.gnaw.attack.greedy.GreedyFeatures;
import dev.gnaw.attack.greedy.GreedyFlips;
import dev.gnaw.attack.injection.RandomInjection;
import dev.gnaw.attack.injection.greedy.GreedyInjection;
import dev.gnaw.attack.targeted.RandomFlips;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Victims;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What an audit runs when no attack is named. Each threat has two attackers beside a random floor: an outsider, with a
 * surrogate and no test labels, and the worst case, who holds the victim and knows the true classes. It follows from
 * the graph and the victims alone, never from a clock.
 *
 * @param baselines victims to add to the user's own
 * @param notes what was left out or scaled down and why, a sentence each
 */
record DefaultSuite(List<Victim> baselines, List<Plan> plans, int trials, List<String> notes) {
    private static final String BASELINE = "student";
    private static final List<Stage> EVASION = List.of(Stage.EVASION);
    private static final List<Stage> POISONING = List.of(Stage.POISONING);

    /** The least cosine of a new edge's ends, for an outsider who expects a defence to drop unlike neighbours. */
    private static final double ADAPTATION = 0.1;

    /**
     * How much of the suite is run, up to a size of the job: the cost of a pass for each victim that is attacked. None
     * has two trials, whose interval would be too wide to mean anything.
     */
    private enum Scale {
        FULL(200_000, 3, ""),
        ONE_TRIAL(600_000, 1, "one trial"),
        ONE_BUDGET(Long.MAX_VALUE, 1, "one trial, and one budget for each threat");

        private final long largest;
        private final int trials;
        private final String cuts;

        Scale(long largest, int trials, String cuts) {
            this.largest = largest;
            this.trials = trials;
            this.cuts = cuts;
        }
    }

    /** Takes a study with the user's victims and attacker, and no attack yet. */
    static DefaultSuite of(Dataset data, Study study) {
        Builder builder = new Builder(data, study);
        if (study.positive().isPresent()) {
            builder.addHiding();
        } else {
            builder.addInjection();
            builder.addFlips();
            builder.addTargeted();
        }
        return builder.build();
    }

    private static final class Builder {
        private final Dataset data;
        private final Study study;
        private final Split split;
        private final Scale scale;
        private final Map<String, ?> defaults;
        private final boolean defended;
        private final List<Plan> plans = new ArrayList<>();
        private final Map<String, List<String>> refusals = new LinkedHashMap<>();

        Builder(Dataset data, Study study) {
            this.data = data;
            this.study = study;
            this.split = study.splitOf(data, 0);
            this.defaults = Resolution.defaultsFor(study.positive());
            this.defended = study.victims().stream()
                    .anyMatch(victim -> victim.trainer().filter().isPresent());
            // The suite for a positive class has about three times as many runs.
            long size = (study.positive().isPresent() ? 3 : 1)
                    * data.graph().passCost()
                    * study.victims().stream()
                            .filter(victim -> !victim.ignoresEdges())
                            .count();
            this.scale = Arrays.stream(Scale.values())
                    .filter(each -> size <= each.largest)
                    .findFirst()
                    .orElseThrow();
        }

        void addInjection() {
            List<Budget> budgets = percents(data.graph().nodeCount(), 1, 2, 5);
            GreedyInjection unseen = GreedyInjection.defaults();
            GreedyInjection anywhere = Settings.with(unseen, "unseen", false);
            add(worstCase(anywhere), scaled(budgets), EVASION);
            addOutsider(anywhere, largest(budgets), EVASION);
            add(worstCase(Settings.with(unseen, "poisoning", true)), largest(budgets), POISONING);
            add(RandomInjection.defaults(), largest(budgets), EVASION);
        }

        void addFlips() {
            List<Budget> budgets = percents(data.graph().edgeCount(), 2, 5);
            add(worstCase(GreedyFlips.defaults()), scaled(budgets), EVASION);
            addOutsider(GreedyFlips.defaults(), largest(budgets), EVASION);
            add(worstCase(Settings.with(GreedyFlips.defaults(), "poisoning", true)), largest(budgets), POISONING);
            add(Dice.defaults(), largest(budgets), EVASION);
        }

        void addTargeted() {
            List<Budget> budgets =
                    IntStream.of(10, 20, 50).mapToObj(Budget::percent).toList();
            add(Settings.with(GreedyFlips.defaults(), "goal", Aim.TARGETS), scaled(budgets), EVASION);
            addOutsider(Settings.with(GreedyFlips.defaults(), "goal", Aim.TARGETS), largest(budgets), EVASION);
            add(RandomFlips.defaults(), largest(budgets), EVASION);
        }

        /** The cost for each account is the point of this suite, so it keeps every budget on any graph. */
        void addHiding() {
            List<Budget> budgets =
                    IntStream.of(1, 2, 3, 5).mapToObj(Budget::perNode).toList();
            List<Attack> moves = new ArrayList<>(List.of(GreedyFlips.defaults(), GreedyInjection.defaults()));
            if (study.attacker().mutable().length > 0) {
                moves.add(GreedyFeatures.defaults());
            }
            for (Attack move : moves) {
                add(worstCase(hiding(move)), budgets, Stage.ATTACKED);
                addOutsider(hiding(move), budgets, Stage.ATTACKED);
            }
            add(worstCase(hiding(Settings.with(GreedyInjection.defaults(), "copies", true))), budgets, Stage.ATTACKED);
            add(RandomLinks.defaults(), budgets, EVASION);
        }

        private static Attack hiding(Attack attack) {
            return Settings.with(attack, "goal", Aim.HIDE);
        }

        private static Attack worstCase(Attack attack) {
            return Settings.with(Settings.with(attack, "labels", true), "access", Access.VICTIM);
        }

        private void addOutsider(Attack attack, List<Budget> budgets, List<Stage> stages) {
            Attack outsider = Settings.with(attack, "access", Access.SURROGATE);
            add(outsider, budgets, stages);
            if (defended && attack.family() != Family.FEATURES) {
                add(Settings.with(outsider, "similarity", ADAPTATION), budgets, stages);
            }
        }

        /** A study of poisoning alone still gets the attackers that are otherwise measured in evasion. */
        private void add(Attack attack, List<Budget> budgets, List<Stage> stages) {
            boolean poisonable = study.victims().stream().anyMatch(Victim::trainable);
            if (stages.equals(POISONING) && !(poisonable && study.stages().contains(Stage.POISONING))) {
                return;
            }
            String name = Attacks.CATALOGUE.shortest(attack, defaults);
            Plan plan = new Plan(name, attack, budgets, study.stages().contains(Stage.EVASION) ? stages : POISONING);
            try {
                study.check(plan, data, split);
                plans.add(plan);
            } catch (InputException e) {
                // What follows a semicolon is advice for someone who asked for the attack.
                String cause = String.valueOf(e.getMessage()).split(";", 2)[0];
                refusals.computeIfAbsent(cause, reason -> new ArrayList<>()).add(name.split(":", 2)[0]);
            }
        }

        /** The percentages that buy at least one edit, or else one edit. */
        private static List<Budget> percents(long whole, int... percents) {
            List<Budget> budgets = Arrays.stream(percents)
                    .mapToObj(Budget::percent)
                    .filter(budget -> budget.of(whole) >= 1)
                    .toList();
            return budgets.isEmpty() ? List.of(Budget.count(1)) : budgets;
        }

        private List<Budget> scaled(List<Budget> budgets) {
            return scale == Scale.ONE_BUDGET ? largest(budgets) : budgets;
        }

        private static List<Budget> largest(List<Budget> budgets) {
            return budgets.subList(budgets.size() - 1, budgets.size());
        }

        /** A model of the user's is the same in every trial, and so is a stored split. */
        private boolean varies() {
            return study.splitting() instanceof Splitting.Stratified
                    || study.victims().stream().anyMatch(victim -> victim.trainable() && victim.transparent());
        }

        /** Each query of a model that only gives logits is slow. */
        private int trials() {
            return varies() && study.victims().stream().allMatch(Victim::transparent) ? scale.trials : 1;
        }

        DefaultSuite build() {
            List<String> notes = new ArrayList<>();

            if (scale != Scale.FULL && (varies() || scale == Scale.ONE_BUDGET)) {
                notes.add("The default suite was scaled down for the size of this job: "
                        + (study.positive().isPresent() ? Scale.ONE_TRIAL : scale).cuts
                        + ". Give --trials or --budget to run more.");
            }
            if (study.positive().isEmpty() && study.victims().stream().anyMatch(victim -> !victim.trainable())) {
                notes.add(
                        "Poisoning was left out for a model that is already trained, since it cannot be trained again.");
            }
            refusals.forEach((reason, refused) ->
                    notes.add("Left out " + String.join(", ", new LinkedHashSet<>(refused)) + ": " + reason + "."));
            return new DefaultSuite(baselines(notes), plans, trials(), notes);
        }

        private List<Victim> baselines(List<String> notes) {
            if (!data.graph().hasFeatures()) {
                notes.add(
                        "The model that ignores the edges was left out, since the graph has no features for it to read.");
                return List.of();
            }
            if (study.victims().stream().anyMatch(Victim::ignoresEdges)) {
                return List.of();
            }
            Victim baseline =
                    Victim.trained(BASELINE, Victims.CATALOGUE.choose(BASELINE).withDefaults(defaults));
            // Only a ranking needs to know what poisoning does to it.
            return List.of(
                    study.victims().size() > 1 || !study.stages().contains(Stage.EVASION)
                            ? baseline
                            : baseline.in(EVASION));
        }
    }
}
