package dev.gnaw.attack.search;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.search.Search.Schedule;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Edit;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Model;
import dev.gnaw.model.incremental.IncrementalLogits;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;

/** The {@link Search}, set up for each kind of edit and for whatever the attacker holds. */
public final class Searches {
    /** The calls that go to anchoring a stand-in, before a victim that allows more is searched on its own. */
    private static final int ANCHORS = 60;

    private final Opponent opponent;
    private final ThreatModel threat;
    private final SplittableRandom random;

    public Searches(Opponent opponent, long seed) {
        this.opponent = opponent;
        this.threat = opponent.knowledge().threat();
        this.random = Seeds.random(seed, "search");
    }

    /**
     * Returns the best flips that it finds, starting from these. The victim's own rows score them where it offers
     * those. Otherwise the stand-in's do, anchored to any victim that answers, whose logits alone then go on.
     *
     * @param allowed which of the pairs that the threat model allows may be flipped
     * @param work the operations on rows to spend
     * @param queries the calls to the victim to spend
     */
    public Perturbation flips(Perturbation start, PairTest allowed, long work, int queries) {
        Knowledge knowledge = opponent.knowledge();
        int nodes = knowledge.graph().nodeCount();
        int reserved = Math.max(0, opponent.queriesLeft() - queries);
        List<SparseVector> fakes = start.fakes().stream().map(Fake::features).toList();
        Graph graph = Perturbation.of(nodes, fakes, List.of()).applyTo(knowledge.graph());
        EditLedger ledger = new EditLedger(threat);
        start.toggled(nodes).forEach(ledger::add);
        Search search = new Search(ledger, opponent.objective(), proposals(graph, ledger, allowed), random);
        Function<Collection<Edit>, DenseMatrix> ask = edits -> opponent.logits(Perturbation.of(nodes, fakes, edits));

        Optional<IncrementalLogits> own = knowledge.victim().flatMap(victim -> victim.incremental(graph));
        IncrementalScorer scorer = new IncrementalScorer(
                own.or(() -> opponent.standIn().incremental(graph)).orElseThrow(), opponent.objective(), work);
        scorer.start(ledger.edits());
        if (own.isPresent() || !opponent.holdsVictim()) {
            search.run(scorer, own.isPresent() ? exact() : transferred());
            return Perturbation.of(nodes, fakes, ledger.edits());
        }
        int anchors =
                Math.min(queries, Math.max(queries > 2 * ANCHORS ? 0 : queries, (int) Tune.d("anchors", ANCHORS)));
        scorer.anchor(() -> ask.apply(ledger.edits()), anchors);
        DenseMatrix best = search.run(scorer, anchored(anchors));
        int left = opponent.queriesLeft() - reserved;
        if (left >= ANCHORS) {
            search.run(new QueryScorer(graph, ask, ledger.edits(), best, opponent.objective(), left), queried(left));
        }
        return Perturbation.of(nodes, fakes, ledger.edits());
    }

    /** Returns the best changes to the attacker's own features that it finds, with all the calls that are left. */
    public Perturbation features() {
        Graph graph = threat.graph();
        EditLedger ledger = new EditLedger(threat);
        Function<Collection<Edit>, Perturbation> made = edits -> Perturbation.of(graph.nodeCount(), List.of(), edits);
        int queries = opponent.queriesLeft();
        QueryScorer scorer = new QueryScorer(
                graph,
                made.andThen(opponent::logits),
                List.of(),
                opponent.cleanLogits(),
                opponent.objective(),
                queries);
        new Search(ledger, opponent.objective(), new FeatureProposals(threat, ledger, random), random)
                .run(scorer, opponent.holdsVictim() ? queried(queries) : transferred());
        return made.apply(ledger.edits());
    }

    FlipProposals proposals(Graph graph, EditLedger ledger, PairTest allowed) {
        PairTest survives = opponent.filter().map(rule -> rule.test(graph)).orElse(PairTest.ALL);
        boolean directed =
                opponent.knowledge().victim().map(Model::readsDirections).orElse(false);
        return new FlipProposals(
                threat,
                graph,
                ledger,
                opponent.objective(),
                (u, v) -> allowed.test(u, v) && survives.test(u, v),
                directed,
                random);
    }

    /** With a budget for each node, a wave gives every node one edit. */
    private int waves(int most) {
        return threat.perNode().orElse(Math.max(1, Math.min(most, threat.editLimit())));
    }

    private Schedule exact() {
        return new Schedule(
                waves((int) Tune.d("waves", 16)), Tune.d("w0", 0.15), Tune.d("w1", 0.05), Tune.d("step", 0.7));
    }

    /** A node must fall well past the stand-in's boundary to fall on the victim too, so the ramp is wide. */
    private Schedule transferred() {
        double width = threat.perNode().isPresent() ? 4 : 1;
        return new Schedule(waves(16), width * Tune.d("ow0", 0.3), width * Tune.d("ow1", 0.2), 0);
    }

    private Schedule anchored(int anchors) {
        return new Schedule(
                waves(Math.min(anchors / 4, 10)), Tune.d("aw0", 0.2), Tune.d("aw1", 0.1), Tune.d("astep", 0.5));
    }

    private Schedule queried(int queries) {
        return new Schedule(
                waves(Math.min(queries / 10, (int) Tune.d("qwaves", 16))),
                Tune.d("qw0", 0.15),
                Tune.d("qw1", 0.05),
                Tune.d("qstep", 0.7));
    }
}
