package dev.gnaw.attack.search;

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
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Flips that might overturn a node. It knows nothing of the model but its logits, so it has several strategies, and
 * uses each as often as it has been winning.
 */
final class FlipProposals implements Proposals {
    /** Draws for one proposal, of which a filter or the threat model may refuse most. */
    private static final int DRAWS = 24;

    private static final int REMEMBERED = 64;

    /** The share of proposals that is spread over all strategies alike. */
    private static final double EXPLORATION = 0.25;

    private enum Strategy {
        /** Cut the neighbour that supports the node's class. */
        CUT,
        /** Join a weak node of the rival class, whose own rival is this node's class. Both may fall. */
        MUTUAL,
        /** Join any weak node of the rival class. */
        WEAK,
        /** Join a confident node of the rival class that has few edges. */
        CONFIDENT,
        /** Join a node that has lately worked for others. */
        PROVEN,
        /** Work on a neighbour, which may take several nodes with it. */
        INDIRECT,
        RANDOM
    }

    private static final Strategy[] STRATEGIES = Strategy.values();

    private final ThreatModel threat;
    private final Graph graph;
    private final EditLedger ledger;
    private final Objective objective;
    private final PairTest survives;
    private final boolean directed;
    private final SplittableRandom random;
    private final Partners anyone;
    private final Partners own;
    private final Map<Integer, IntArrayList> proven = new HashMap<>();
    private final double[] wins = new double[STRATEGIES.length];
    private final double[] draws = new double[STRATEGIES.length];
    private final double[] odds = new double[STRATEGIES.length];
    private DenseMatrix logits = new DenseMatrix(0, 0);

    /** The graph has the attacker's fakes, without their edges. */
    FlipProposals(
            ThreatModel threat,
            Graph graph,
            EditLedger ledger,
            Objective objective,
            PairTest survives,
            boolean directed,
            SplittableRandom random) {
        int real = threat.graph().nodeCount();
        this.threat = threat;
        this.graph = graph;
        this.ledger = ledger;
        this.objective = objective;
        this.survives = survives;
        this.directed = directed;
        this.random = random;
        boolean injects = threat.family() == Family.INJECTION;
        this.anyone =
                new Partners(injects ? IntStream.range(real, graph.nodeCount()).toArray() : Selection.range(real));
        this.own = injects || threat.restrictions().controlled().isEmpty() ? anyone : new Partners(threat.controlled());
    }

    @Override
    public void refresh(DenseMatrix present) {
        logits = present;
        Stream.of(anyone, own).distinct().forEach(each -> each.rank(logits, objective, ledger, this::degree, random));
        Arrays.setAll(odds, at -> (wins[at] + 1) / (draws[at] + 8));
        double total = Arrays.stream(odds).sum();
        Arrays.setAll(odds, at -> EXPLORATION / odds.length + (1 - EXPLORATION) * odds[at] / total);
    }

    private int degree(int node) {
        return graph.degree(node) + ledger.spentAt(node);
    }

    @Override
    public Optional<Proposal> propose(int node) {
        Strategy strategy = strategy();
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

    private boolean isWorthTrying(int end, int other, Strategy strategy) {
        return ledger.permitsInExchange(new Flip(end, other))
                && (strategy == Strategy.CUT || !graph.adjacency().hasEdge(end, other))
                && survives.test(end, other);
    }

    /** Messages mostly run from source to target, so the partner is the source wherever it may be. */
    private Flip oriented(int node, int partner) {
        boolean outwards = directed && partner < threat.graph().nodeCount() && random.nextInt(3) == 0;
        return threat.oriented(outwards ? new Flip(node, partner) : new Flip(partner, node));
    }

    private Strategy strategy() {
        double draw = random.nextDouble();
        int at = 0;
        while (at + 1 < odds.length && (draw -= odds[at]) > 0) {
            at++;
        }
        return STRATEGIES[at];
    }

    /** Mostly the nearest class, and now and then the one after it. */
    private int rival(int node, int label) {
        int nearest = objective.rule().rival(logits, node, label);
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
            case MUTUAL -> partners.weak(rival, label, random);
            case WEAK -> partners.weak(rival, Partners.ANY_RIVAL, random);
            case CONFIDENT, INDIRECT ->
                better(partners.confident(rival, random), partners.confident(rival, random), rival, label);
            case PROVEN -> {
                IntArrayList winners = proven.getOrDefault(rival, IntArrayList.of());
                yield winners.isEmpty() ? -1 : winners.getInt(random.nextInt(winners.size()));
            }
            case RANDOM -> partners.any(random);
        };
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
        IntToDoubleFunction pull =
                node -> (logits.get(node, to) - logits.get(node, from)) / Math.sqrt(degree(node) + 1);
        return pull.applyAsDouble(a) >= pull.applyAsDouble(b) ? a : b;
    }

    @Override
    public void won(int node, Proposal proposal) {
        wins[proposal.strategy()]++;
        Edit edit = proposal.edit();
        if (proposal.strategy() != Strategy.CUT.ordinal() && (edit.source() == node || edit.target() == node)) {
            IntArrayList winners = proven.computeIfAbsent(
                    objective.rule().rival(logits, node, objective.label(node)), rival -> new IntArrayList());
            int partner = edit.source() + edit.target() - node;
            if (winners.size() < REMEMBERED) {
                winners.add(partner);
            } else {
                winners.set(random.nextInt(REMEMBERED), partner);
            }
        }
    }
}
