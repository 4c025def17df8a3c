package dev.gnaw.attack.search;

import dev.gnaw.Lazy;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.decision.Threshold;
import dev.gnaw.model.incremental.Ensemble;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * The model that one search is up against: the victim, if it is held, and an ensemble of surrogates that stands in
 * wherever the victim cannot be asked. Calls to the victim are counted against a limit.
 */
public final class Opponent {
    private final Knowledge knowledge;
    private final Optional<SimilarityFilter> filter;
    private final Supplier<Ensemble> standIn;
    private final DenseMatrix clean;
    private final Supplier<Objective> objective;
    private int queriesLeft;

    /**
     * Asks the victim, or else the stand-in, for its clean logits.
     *
     * @param similarity the least cosine of a new edge's ends; empty to follow the victim's own filter
     * @param queries the most calls to the victim, or to the stand-in in its place
     */
    public Opponent(Knowledge knowledge, OptionalDouble similarity, int queries) {
        Graph graph = knowledge.graph();
        this.knowledge = knowledge;
        this.queriesLeft = queries;
        Optional<Prediction> held = knowledge.victim().map(victim -> new Prediction(graph, logits(Perturbation.NONE)));
        this.filter = similarity.isPresent()
                ? SimilarityFilter.cosine(similarity.getAsDouble())
                : knowledge
                        .filter()
                        .or(() -> held.filter(any -> isOpaque()).flatMap(any -> FilterProbe.find(this, any)));
        Supplier<Ensemble.Scaled> best = Lazy.of(new StandIns(knowledge, filter, held)::best);
        this.standIn = () -> best.get().model();
        this.clean = held.orElseGet(() -> best.get().clean()).logits();
        this.objective = Lazy.of(this::findObjective);
    }

    private Opponent(Opponent other, Ensemble model) {
        Graph graph = other.knowledge.graph();
        this.knowledge = other.knowledge.limitedTo(Access.SURROGATE);
        this.filter = other.filter;
        this.standIn = () -> model;
        this.queriesLeft = Model.USUAL_QUERIES;
        this.clean = model.predict(graph).logits();
        this.objective = Lazy.of(this::findObjective);
    }

    /** Returns an opponent who no longer asks the victim, and has this stand-in. */
    public Opponent standingIn(Ensemble model) {
        return new Opponent(this, model);
    }

    /** A stand-in needs a threshold of its own. */
    private Objective findObjective() {
        DecisionRule rule = knowledge.goal().rule();
        return Objective.of(
                knowledge,
                clean,
                holdsVictim() || !rule.hasPositive()
                        ? rule
                        : Threshold.BEST_F1.rule(rule.positive(), clean, knowledge.graph(), knowledge.split()));
    }

    /** Returns the calls that a search gets unless the user says otherwise: what it can use, if the model allows that. */
    public static int usualQueries(Knowledge knowledge, long useful) {
        return (int) Math.min(useful, knowledge.victim().map(Model::queryLimit).orElse(Model.USUAL_QUERIES));
    }

    public Knowledge knowledge() {
        return knowledge;
    }

    public boolean holdsVictim() {
        return knowledge.victim().isPresent();
    }

    /** Whether it holds a victim that only answers with logits. */
    public boolean isOpaque() {
        return knowledge.victim().filter(victim -> victim.network().isEmpty()).isPresent();
    }

    /** The filter that new edges are to pass. */
    public Optional<SimilarityFilter> filter() {
        return filter;
    }

    public Ensemble standIn() {
        return standIn.get();
    }

    public DenseMatrix cleanLogits() {
        return clean;
    }

    public Objective objective() {
        return objective.get();
    }

    public int queriesLeft() {
        return queriesLeft;
    }

    /** Returns the victim's logits after these edits, or the stand-in's if no victim is held. */
    public DenseMatrix logits(Perturbation edits) {
        queriesLeft--;
        return knowledge.victim().orElseGet(standIn).logits(new EditedGraph(knowledge.graph(), edits));
    }

    /** Returns how many more nodes have fallen after these edits than without any, at the cost of one call. */
    public double felled(Perturbation edits) {
        return objective().fallen(logits(edits)) - objective().fallen(clean);
    }

    /** Returns the edits that fell more nodes, or else the first, at the cost of two calls. */
    public Perturbation worse(Perturbation first, Perturbation second) {
        return felled(first) >= felled(second) ? first : second;
    }

    /** Returns the edits if they fell enough nodes for each edit of the budget. Otherwise a fallback competes. */
    public Perturbation orElse(Perturbation edits, double enough, Supplier<Perturbation> fallback) {
        double felled = felled(edits);
        if (felled >= enough * knowledge.threat().editLimit()) {
            return edits;
        }
        Perturbation other = fallback.get();
        return felled(other) > felled ? other : edits;
    }

    /** Returns the gradient in the fakes' features: the victim's own where it has one, and otherwise the stand-in's. */
    public DenseMatrix fakeGradient(Perturbation edits, DenseMatrix logitGradient) {
        EditedGraph edited = new EditedGraph(knowledge.graph(), edits);
        Optional<DenseMatrix> own = knowledge.victim().flatMap(victim -> victim.fakeGradient(edited, logitGradient));
        queriesLeft -= own.isPresent() ? 1 : 0;
        return own.or(() -> standIn.get().fakeGradient(edited, logitGradient)).orElseThrow();
    }
}
