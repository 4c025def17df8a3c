package dev.gnaw.attack.search;

import dev.gnaw.Lazy;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Edit;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Model;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Flips that might overturn a node. It knows nothing of the model but its logits and how they have moved, so it has
 * several strategies, and uses each as often as it has been winning.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index this class's own tallies.
final class FlipProposals implements Proposals {
    /** Draws for one proposal, of which a filter or the threat model may refuse most. */
    private static final int DRAWS = 24;

    private static final int REMEMBERED = 64;

    /** The share of proposals that is spread over all strategies alike. */
    private static final double EXPLORATION = 0.12;

    private enum Strategy {
        /** Cut the neighbour that supports the node's class. */
        CUT,
        /** Join the one of many nodes that is expected to do most harm, at both ends together. */
        PREDICTED,
        /** Join a node that pulls hard towards the rival class. */
        STRONG,
        /** Join a node that has lately worked for others. */
        PROVEN,
        /** Work on a neighbour, which may take several nodes with it. */
        INDIRECT,
        RANDOM,
        /** Join the next node of the {@link Survey}. It takes a fixed share, and no part in the competition. */
        SURVEY
    }

    private static final Strategy[] STRATEGIES = Strategy.values();

    private final ThreatModel threat;
    private final Graph graph;
    private final EditLedger ledger;
    private final PairTest allowed;
    private final boolean directed;
    private final double care;
    private final SplittableRandom random;
    private final LinkModel links;
    private final Partners anyone;
    private final Partners own;
    private final Supplier<Survey> survey;
    private final LongSet predicted = new LongOpenHashSet();
    private final Int2ObjectOpenHashMap<IntArrayList> scanned = new Int2ObjectOpenHashMap<>();
    private final Map<Integer, IntArrayList> proven = new HashMap<>();
    private final double[] wins = new double[STRATEGIES.length];
    private final double[] draws = new double[STRATEGIES.length];
    private final double[] odds = new double[Strategy.SURVEY.ordinal()];
    private Objective objective;
    private DenseMatrix logits;

    /**
     * @param graph with the attacker's fakes, but without their edges
     * @param logits of all its nodes
     * @param allowed which pairs to consider, beside the ledger's own rules
     * @param care see {@link Effort#care}
     */
    FlipProposals(
            Opponent opponent,
            Graph graph,
            DenseMatrix logits,
            EditLedger ledger,
            PairTest allowed,
            double care,
            SplittableRandom random) {
        PairTest survives = opponent.filter().map(rule -> rule.test(graph)).orElse(PairTest.ALL);
        this.threat = opponent.knowledge().threat();
        this.graph = graph;
        this.logits = logits;
        this.ledger = ledger;
        this.objective = opponent.objective();
        this.allowed = (u, v) -> allowed.test(u, v) && survives.test(u, v);
        this.directed =
                opponent.knowledge().victim().map(Model::readsDirections).orElse(false);
        this.random = random;
        this.care = care;
        this.links = new LinkModel(graph, logits);
        this.survey = Lazy.of(() -> new Survey(graph.features()));
        int real = threat.graph().nodeCount();
        boolean injects = threat.family() == Family.INJECTION;
        this.anyone = new Partners(
                injects ? IntStream.range(real, graph.nodeCount()).toArray() : Selection.range(real),
                graph.nodeCount());
        this.own = Arrays.stream(objective.nodes()).allMatch(threat::controls) || injects
                ? anyone
                : new Partners(threat.controlled(), graph.nodeCount());
    }

    @Override
    public void refresh(DenseMatrix present, Objective aimed) {
        logits = present;
        objective = aimed;
        scanned.clear();
        Stream.of(anyone, own).distinct().forEach(each -> each.rank(logits, links.pulls(), objective, ledger, random));
        Arrays.setAll(odds, at -> (wins[at] + 1) / (draws[at] + 8));
        double total = Arrays.stream(odds).sum();
        Arrays.setAll(odds, at -> EXPLORATION / odds.length + (1 - EXPLORATION) * odds[at] / total);
    }

    @Override
    public Optional<Proposal> propose(int node) {
        Strategy strategy = isSurveying(node) ? Strategy.SURVEY : strategy();
        int label = objective.label(node);
        int rival = rival(node, label);
        for (int draw = 1; draw <= DRAWS; draw++) {
            int end = strategy == Strategy.INDIRECT ? neighbour(node) : node;
            int other = end < 0 ? -1 : partner(strategy, end, label, rival);
            if (other >= 0 && isWorthTrying(end, other, strategy)) {
                draws[strategy.ordinal()]++;
                return Optional.of(new Proposal(oriented(end, other), strategy.ordinal()));
            }
            if (other < 0 || draw % (DRAWS / 3) == 0) {
                draws[strategy.ordinal()]++;
                strategy = strategy();
            }
        }
        return Optional.empty();
    }

    /** With a class to catch, a third of the proposals go to the survey while it lasts. Only own nodes may join anyone. */
    private boolean isSurveying(int node) {
        return objective.rule().hasPositive()
                && threat.family() != Family.INJECTION
                && threat.controls(node)
                && survey.get().hasNext()
                && random.nextInt(3) == 0;
    }

    private boolean isWorthTrying(int end, int other, Strategy strategy) {
        return ledger.permitsInExchange(new Flip(end, other))
                && (strategy == Strategy.CUT || !graph.adjacency().hasEdge(end, other))
                && allowed.test(end, other);
    }

    /** Messages mostly run from source to target, so the partner is the source wherever it may be. */
    private Flip oriented(int node, int partner) {
        boolean outwards = directed && partner < threat.graph().nodeCount() && random.nextInt(3) == 0;
        return threat.oriented(outwards ? new Flip(node, partner) : new Flip(partner, node));
    }

    private Strategy strategy() {
        double left = random.nextDouble() - odds[0];
        int at = 0;
        while (left > 0 && at + 1 < odds.length) {
            left -= odds[++at];
        }
        return STRATEGIES[at];
    }

    /** Mostly the nearest class, and now and then the one after it. */
    private int rival(int node, int label) {
        int nearest = objective.rival(node, logits);
        if (objective.rule().hasPositive() || logits.columns() == 2 || random.nextInt(4) > 0) {
            return nearest;
        }
        double[] others = logits.values(node);
        others[nearest] = Double.NEGATIVE_INFINITY;
        return Selection.argMaxExcept(others, label);
    }

    /** Returns the other end, or -1 if the strategy has none. */
    private int partner(Strategy strategy, int node, int label, int rival) {
        Partners partners = threat.controls(node) ? anyone : own;
        return switch (strategy) {
            case CUT -> threat.restrictions().removes() ? better(neighbour(node), neighbour(node), label, rival) : -1;
            case PREDICTED -> predicted(partners, node, rival);
            case STRONG, INDIRECT ->
                better(partners.strong(rival, random), partners.strong(rival, random), rival, label);
            case PROVEN -> {
                IntArrayList winners = proven.getOrDefault(rival, IntArrayList.of());
                yield winners.isEmpty() ? -1 : winners.getInt(random.nextInt(winners.size()));
            }
            case RANDOM -> partners.any(random);
            case SURVEY -> survey.get().next();
        };
    }

    /** No pair is predicted twice: the search remembers the good ones. */
    private int predicted(Partners partners, int node, int rival) {
        IntArrayList waiting = scanned.get(node);
        if (waiting == null || waiting.isEmpty()) {
            waiting = new PartnerScan(node, links, logits, objective, partners)
                    .best(
                            rival,
                            care,
                            other -> !predicted.contains(Flip.key(node, other)) && allowed.test(node, other),
                            random);
            scanned.put(node, waiting);
        }
        int best = waiting.isEmpty() ? -1 : waiting.popInt();
        predicted.add(Flip.key(node, best));
        return best;
    }

    private int neighbour(int node) {
        Sparsity edges = graph.adjacency().entries();
        return edges.length(node) == 0 ? -1 : edges.column(edges.start(node) + random.nextInt(edges.length(node)));
    }

    /** Of two nodes, the one that should pull a neighbour harder to one class and from another. */
    private int better(int a, int b, int to, int from) {
        if (a < 0 || b < 0) {
            return Math.max(a, b);
        }
        DenseMatrix pulls = links.pulls();
        return pulls.get(a, to) - pulls.get(a, from) >= pulls.get(b, to) - pulls.get(b, from) ? a : b;
    }

    @Override
    public void moved(int node, int other, DenseMatrix change) {
        if (!graph.adjacency().hasEdge(node, other)) {
            links.learn(node, other, change);
        }
    }

    @Override
    public void won(int node, Proposal proposal) {
        wins[proposal.strategy()]++;
        Edit edit = proposal.edit();
        if (proposal.strategy() != Strategy.CUT.ordinal() && (edit.source() == node || edit.target() == node)) {
            IntArrayList winners = proven.computeIfAbsent(objective.rival(node, logits), rival -> new IntArrayList());
            int partner = edit.source() + edit.target() - node;
            if (winners.size() < REMEMBERED) {
                winners.add(partner);
            } else {
                winners.set(random.nextInt(REMEMBERED), partner);
            }
        }
    }
}
