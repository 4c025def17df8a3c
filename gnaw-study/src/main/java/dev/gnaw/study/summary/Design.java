package dev.gnaw.study.summary;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Victim;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import dev.gnaw.settings.Catalogue;
import dev.gnaw.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What was run on one graph, as plain data, so that its findings can be shown again without the inputs.
 *
 * @param published whether it is a named data set, and not a file of the user's
 * @param facts the size of the graph, in a few words each
 * @param positive the name of the class to catch
 * @param split how the nodes were split, in words
 * @param notes what the reader of the results should know about the study, a sentence each
 * @param inputNotes what was done to the input on the way in
 * @param terms what must be equal for two studies to be compared, by a name for each
 * @param comparison a command that sets the audited victim beside the defences
 */
public record Design(
        String graph,
        boolean published,
        List<String> facts,
        List<String> classNames,
        Optional<String> positive,
        List<VictimDesign> victims,
        List<AttackDesign> attacks,
        List<Stage> stages,
        int trials,
        long seed,
        String split,
        boolean inductive,
        List<String> notes,
        List<String> inputNotes,
        Map<String, String> terms,
        Optional<String> comparison) {
    /** The note of a study whose inputs another program served. */
    public static final String SERVED =
            "The model and its data were served live, and are not stored: running the study again needs them.";

    public static final String FIXED_MODEL = "A model that was trained elsewhere, used as it is";

    /**
     * One victim.
     *
     * @param settings each by its name, with every default
     * @param mayKnowTestNodes whether it was trained elsewhere, on a split that is not known
     */
    public record VictimDesign(
            String name,
            String description,
            Map<String, String> settings,
            boolean trainable,
            boolean transparent,
            boolean ignoresEdges,
            boolean memorises,
            boolean mayKnowTestNodes) {
        /** Describes a victim of a study. */
        public static VictimDesign of(Victim victim, boolean mayKnowTestNodes) {
            Optional<Architecture> architecture = victim.trainer().architecture();
            return new VictimDesign(
                    victim.name(),
                    architecture
                            .filter(trained -> victim.trainable())
                            .flatMap(Victims.CATALOGUE::itemOf)
                            .map(Catalogue.Item::summary)
                            .orElse(victim.trainable() ? "Your own model" : FIXED_MODEL),
                    architecture.map(Design::settings).orElse(Map.of()),
                    victim.trainable(),
                    victim.transparent(),
                    victim.ignoresEdges(),
                    victim.trainer().memorises(),
                    mayKnowTestNodes);
        }
    }

    /** One attack. A name in the results that has none is a graph that was attacked elsewhere. */
    public record AttackDesign(
            String name,
            String description,
            String variant,
            Map<String, String> settings,
            Family family,
            Aim aim,
            boolean seesTestLabels,
            boolean floor,
            List<String> budgets) {
        /** Describes an attack of a study. */
        public static AttackDesign of(Plan plan) {
            Attack attack = plan.attack();
            return new AttackDesign(
                    plan.name(),
                    Attacks.CATALOGUE
                            .itemOf(attack)
                            .map(Catalogue.Item::summary)
                            .orElse("Not in the catalogue"),
                    attack.variant(),
                    Design.settings(attack),
                    attack.family(),
                    attack.goal(),
                    attack.seesTestLabels(),
                    attack.isFloor(),
                    plan.budgets().stream().map(Budget::text).toList());
        }
    }

    private static Map<String, String> settings(Object thing) {
        Map<String, String> settings = new LinkedHashMap<>();
        Settings.of(thing).forEach(entry -> settings.put(entry.name(), entry.value()));
        return settings;
    }

    /** The victim that the verdict is about: the first that is fixed or reads the edges, or else the first. */
    public VictimDesign audited() {
        return victims.stream()
                .filter(victim -> !victim.trainable || !victim.ignoresEdges)
                .findFirst()
                .orElse(victims.get(0));
    }

    /** The victims that an attack on the edges can move. */
    public List<VictimDesign> graphModels() {
        return victims.stream().filter(victim -> !victim.ignoresEdges).toList();
    }

    /** Whether the victim is there only to show what is left without the graph. */
    public boolean isBaseline(VictimDesign victim) {
        return victim.ignoresEdges && victim.trainable && !victim.equals(audited());
    }

    public Optional<VictimDesign> baseline() {
        return victims.stream().filter(this::isBaseline).findFirst();
    }

    /** Whether the victim's figures may come from having seen the test nodes' features and edges in training. */
    public boolean mayMemorise(VictimDesign victim) {
        return victim.memorises && !inductive;
    }

    public Optional<AttackDesign> attack(String name) {
        return attacks.stream().filter(attack -> attack.name.equals(name)).findFirst();
    }

    /** Returns what to call the nodes of the positive class: "frauds" where its name says nothing, or says so. */
    public String positivesNoun() {
        String name = positive.orElse("");
        return name.matches("(?i)1|true|yes|y|t|fraud\\w*") ? "frauds" : "'" + TextFormat.clipped(name) + "' nodes";
    }

    /** A user's own model may have more classes than the graph's labels name. */
    public String className(int label) {
        return label < classNames.size() ? classNames.get(label) : "output " + label;
    }
}
