package dev.gnaw.attack.search;

import dev.gnaw.attack.Family;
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

    /** With fewer calls than this, a search of the logits alone finds less than the anchored stand-in. */
    private static final int LEAST_ALONE = 24;

    private static final int WAVES = 8;

    private static final int FEWEST_SCORED = 2;

    /** A flip that replaces one of a good start must be chosen among more. */
    private static final int FEWEST_SCORED_TO_REPLACE = 5;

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
     */
    public Perturbation flips(Perturbation start, PairTest allowed, Effort effort) {
        int queries = effort.queries();
        Knowledge knowledge = opponent.knowledge();
        int nodes = knowledge.graph().nodeCount();
        int reserved = Math.max(0, opponent.queriesLeft() - queries);
        List<SparseVector> fakes = start.fakes().stream().map(Fake::features).toList();
        Graph graph = Perturbation.of(nodes, fakes, List.of()).applyTo(knowledge.graph());
        EditLedger ledger = new EditLedger(threat);
        start.toggled(nodes).forEach(ledger::add);

        Function<Collection<Edit>, DenseMatrix> ask = edits -> opponent.logits(Perturbation.of(nodes, fakes, edits));

        Optional<IncrementalLogits> own = knowledge.victim().flatMap(victim -> victim.incremental(graph));
        double care = effort.care(threat.editLimit());
        // A link's worth lies in small changes to its fake's own large message, which a coarse trial would miss.
        double precision = fakes.isEmpty() ? care : 1;
        IncrementalScorer scorer = new IncrementalScorer(
                own.or(() -> opponent.standIn().incremental(graph)).orElseThrow(),
                opponent.objective(),
                effort.work(),
                precision);
        scorer.start(ledger.edits());
        boolean anchored = own.isEmpty() && opponent.holdsVictim();
        int anchors = queries < 2 * LEAST_ALONE ? queries : Math.min(ANCHORS, Math.max(LEAST_ALONE / 2, queries / 6));
        if (anchored) {
            scorer.anchor(() -> ask.apply(ledger.edits()), anchors);
        }
        Search search = new Search(
                ledger,
                opponent,
                new FlipProposals(opponent, graph, scorer.logits(), ledger, allowed, care, random),
                random);
        DenseMatrix best = search.run(
                scorer, anchored ? anchored(anchors) : own.isPresent() ? exact(effort, start) : transferred());
        int left = opponent.queriesLeft() - reserved;
        if (anchored && left >= LEAST_ALONE) {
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
        new Search(ledger, opponent, new FeatureProposals(threat, ledger, random), random)
                .run(scorer, opponent.holdsVictim() ? queried(queries) : transferred());
        return made.apply(ledger.edits());
    }

    /** Accounts with budgets of their own hardly compete, so most of the effort goes into the first filling. */
    private Schedule schedule(int mostWaves, double width, double lastWidth, double step, double overtime) {
        // A node cannot change more attributes than it has, and a wave with nothing to fill would waste its calls.
        int each = Math.min(
                threat.perNode().orElse(0),
                threat.family() == Family.FEATURES ? threat.attributes().size() : Integer.MAX_VALUE);
        int waves = Math.max(1, Math.min(mostWaves, threat.editLimit()));
        return each > 0
                ? new Schedule(each, 3, 0.7, 2 * each * width, 2 * each * lastWidth, step, overtime, FEWEST_SCORED)
                : new Schedule(waves, Integer.MAX_VALUE, 0.4, width, lastWidth, step, overtime, FEWEST_SCORED);
    }

    /** A wide ramp lets a flip's spare end work on a node that needs several. A fake's link has no spare end. */
    private Schedule exact(Effort effort, Perturbation start) {
        double overtime = effort.care(threat.editLimit()) < 1 ? 1 : 1 + (double) effort.overtime() / effort.work();
        return threat.family() == Family.INJECTION
                ? schedule(WAVES, 0.2, 0.07, 0.7, overtime)
                : schedule(WAVES, 0.4, 0.2, 0.95, overtime)
                        .scoringAtLeast(start.flips().isEmpty() ? FEWEST_SCORED : FEWEST_SCORED_TO_REPLACE);
    }

    /** A node must fall well past the stand-in's boundary to fall on the victim too, so the ramp is wide. */
    private Schedule transferred() {
        return schedule(WAVES, 0.3, 0.2, 0, 1);
    }

    private Schedule anchored(int anchors) {
        return schedule(Math.min(anchors / 4, WAVES), 0.3, 0.1, 0.9, 1);
    }

    private Schedule queried(int queries) {
        return schedule(Math.min(queries / 10, WAVES), 0.15, 0.05, 0.9, 1);
    }
}
