package dev.gnaw.audit.trial;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Goal;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.training.AdversarialTraining;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.decision.DecisionRule;

/**
 * What every step of one trial starts from.
 *
 * @param blind the graph without its test labels, which is the only one that models are shown
 */
public record TrialSetup(Study study, Dataset data, int index, Split split, Graph blind) {
    public static TrialSetup of(Study study, Dataset data, int index) {
        Split split = study.splitOf(data, index);
        return new TrialSetup(study, data, index, split, data.graph().withLabelsOf(split.known()));
    }

    /** The clean graph with all its labels. */
    public Graph graph() {
        return data.graph();
    }

    public long seed(String step) {
        return Seeds.derive(study.seedOf(index), step);
    }

    /** Trains the victim on the clean graph or an attacked one, as far as training may see it. */
    public Model train(Victim victim, Graph on) {
        TrainingGraph seen = victim.trainable() && study.inductive()
                ? TrainingGraph.withoutTestNodes(on, split)
                : new TrainingGraph(on, split);
        long seed = study.victimSeedOf(index);
        return AdversarialTraining.of(victim, study, split)
                .<Model>map(training -> training.train(seen.graph(), seen.split(), seed))
                .orElseGet(() -> victim.train(seen.graph(), seen.split(), seed));
    }

    /** Returns a victim's prediction on the clean graph, with any threshold set on the validation nodes. */
    public Prediction cleanPrediction(Victim victim, Model model) {
        DenseMatrix logits = model.logits(new EditedGraph(blind, Perturbation.NONE));
        DecisionRule rule = study.positive()
                .map(positive -> positive.thresholdFor(victim).rule(positive.label(), logits, blind, split))
                .orElse(DecisionRule.ARGMAX);
        return new Prediction(graph(), logits, rule);
    }

    /** Returns the attacker's knowledge with an attack's goal and restrictions, against a model with this rule. */
    Knowledge brief(Knowledge knowledge, Aim aim, DecisionRule rule) {
        return knowledge
                .pursuing(Goal.onTestNodes(aim, graph(), split, rule))
                .restrictedTo(study.attacker().restrictions(aim, data, split, rule));
    }
}
