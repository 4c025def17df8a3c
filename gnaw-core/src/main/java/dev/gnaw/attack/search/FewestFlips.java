package dev.gnaw.attack.search;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.graph.Edit;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.incremental.IncrementalLogits;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How cheaply single nodes can be overturned: an upper bound, from flips at each node that are all checked on the
 * victim itself. A victim with rows of its own is searched one node at a time. One that only gives logits is searched
 * for many nodes in each pass, which lie far apart so that their edits hardly meet.
 */
public final class FewestFlips {
    /** The result for a node that still stood at the limit. */
    public static final int NOT_FOUND = -1;

    private static final int MOST_FLIPS = 20;
    private static final int PROPOSALS = 24;
    /** A retry looks only for so few flips, where one more or less matters most. */
    private static final int FEW_FLIPS = 3;

    private static final int RETRIES = 3;
    private static final int MOST_QUERIES = 120;
    private static final int MOST_TOGETHER = 200;

    /** The operations on rows to spend: about half a second. */
    private static final long WORK = 8_000_000;

    /** Fewer nodes than this would say nothing about the graph. */
    private static final int LEAST_SAMPLE = 30;

    private static final float TOLERANCE = 0.1f;

    /**
     * What was found.
     *
     * @param flips for each node that was searched, in that order, its flips or {@link #NOT_FOUND}
     * @param limit the most flips that were tried on a node
     * @param alone whether each node was attacked on an otherwise clean graph
     */
    public record Result(Map<Integer, Integer> flips, int limit, boolean alone) {}

    private final Opponent opponent;
    private final Objective objective;
    private final IncrementalLogits guide;
    private final FlipProposals proposals;

    private FewestFlips(Opponent opponent, IncrementalLogits guide, long seed) {
        Knowledge knowledge = opponent.knowledge();
        this.opponent = opponent;
        this.objective = opponent.objective();
        this.guide = guide;
        this.proposals = new FlipProposals(
                opponent,
                knowledge.graph(),
                opponent.cleanLogits(),
                new EditLedger(knowledge.threat()),
                PairTest.ALL,
                1,
                Seeds.random(seed, "search"));
        proposals.refresh(opponent.cleanLogits(), objective.shaped(1, 0));
    }

    /** Searches as many of the nodes as is affordable, from the first, so they should be in random order. */
    public static Result search(Knowledge held, int[] nodes, long seed) {
        Graph graph = held.graph();
        Knowledge knowledge = held.under(held.threatFor(Family.GLOBAL, Budget.perNode(MOST_FLIPS)));
        Opponent opponent = new Opponent(knowledge, OptionalDouble.empty(), Opponent.usualQueries(held, MOST_QUERIES));
        Optional<IncrementalLogits> own = held.model().incremental(graph);
        FewestFlips search = new FewestFlips(
                opponent, own.or(() -> opponent.standIn().incremental(graph)).orElseThrow(), seed);
        return own.isPresent() ? search.alone(nodes) : search.together(farApart(graph, nodes));
    }

    /** The first nodes meet proposals that have learnt nothing yet, so all are tried again. */
    private Result alone(int[] nodes) {
        Map<Integer, Integer> found = new LinkedHashMap<>();
        for (int at = 0; at < nodes.length && (at < LEAST_SAMPLE || guide.work() < WORK); at++) {
            found.put(nodes[at], flipsToFell(nodes[at], MOST_FLIPS).orElse(NOT_FOUND));
        }
        for (int retry = 0; retry < RETRIES && (retry == 0 || guide.work() < WORK); retry++) {
            proposals.refresh(opponent.cleanLogits(), objective.shaped(1, 0));
            found.replaceAll((node, flips) -> flipsToFell(
                            node, flips == NOT_FOUND ? FEW_FLIPS : Math.min(FEW_FLIPS, flips - 1))
                    .orElse(flips));
        }
        return new Result(found, MOST_FLIPS, true);
    }

    /** Adds the best flip at the node until it falls. Empty if it still stands at the limit. */
    private OptionalInt flipsToFell(int node, int limit) {
        List<Edit> placed = new ArrayList<>();
        while (placed.size() < limit && placed.addAll(best(node, placed, 1))) {
            if (after(placed, TOLERANCE, logits -> margin(node, logits) <= 0)
                    && !after(placed, 0, logits -> objective.stands(node, logits))) {
                return OptionalInt.of(placed.size());
            }
        }
        return OptionalInt.empty();
    }

    private double margin(int node, DenseMatrix logits) {
        return objective.rule().margin(logits, node, objective.label(node));
    }

    private Result together(int[] nodes) {
        int tries = Math.max(1, Math.min(8, opponent.queriesLeft() / 5));
        int limit = Math.max(1, Math.min(MOST_FLIPS, opponent.queriesLeft() / tries));
        Map<Integer, Integer> found = new LinkedHashMap<>();
        Map<Integer, List<Edit>> standing = new LinkedHashMap<>();
        for (int node : nodes) {
            found.put(node, NOT_FOUND);
            standing.put(node, new ArrayList<>());
        }
        for (int step = 0; step < limit && !standing.isEmpty(); step++) {
            extend(standing, tries)
                    .forEach(node -> found.put(
                            node, Objects.requireNonNull(standing.remove(node)).size()));
        }
        return new Result(found, limit, false);
    }

    /** Gives each node the best of a few more flips, by the victim's logits. Returns the nodes that fell to it. */
    private Set<Integer> extend(Map<Integer, List<Edit>> standing, int tries) {
        Map<Integer, List<Edit>> candidates = new LinkedHashMap<>();
        standing.forEach((node, placed) -> candidates.put(node, best(node, placed, tries)));
        Map<Integer, Edit> chosen = new HashMap<>();
        Map<Integer, Double> margins = new HashMap<>();
        Set<Integer> fallen = new LinkedHashSet<>();
        for (int attempt = 0; attempt < tries; attempt++) {
            Map<Integer, Edit> tried = new LinkedHashMap<>();
            for (Map.Entry<Integer, List<Edit>> own : candidates.entrySet()) {
                own.getValue().stream().skip(attempt).limit(1).forEach(edit -> tried.put(own.getKey(), edit));
            }
            Set<Edit> edits = new LinkedHashSet<>(tried.values());
            standing.values().forEach(edits::addAll);
            DenseMatrix logits =
                    opponent.logits(Perturbation.of(opponent.cleanLogits().rows(), List.of(), edits));
            tried.forEach((node, edit) -> {
                double margin = margin(node, logits);
                if (margin < margins.getOrDefault(node, Double.POSITIVE_INFINITY)) {
                    margins.put(node, margin);
                    chosen.put(node, edit);
                }
                if (!objective.stands(node, logits)) {
                    fallen.add(node);
                }
            });
        }
        standing.forEach((node, placed) -> Optional.ofNullable(chosen.get(node)).ifPresent(placed::add));
        return fallen;
    }

    /** The further flips at the node that lower its margin most, by the guide. */
    private List<Edit> best(int node, List<Edit> placed, int count) {
        List<Proposals.Proposal> tried = Stream.generate(() -> proposals.propose(node))
                .limit(PROPOSALS)
                .flatMap(Optional::stream)
                .filter(each ->
                        (each.edit().source() == node || each.edit().target() == node) && !placed.contains(each.edit()))
                .distinct()
                .toList();
        double[] falls = tried.stream()
                .mapToDouble(each -> after(
                        Stream.concat(placed.stream(), Stream.of(each.edit())).toList(),
                        TOLERANCE,
                        logits -> -margin(node, logits)))
                .toArray();
        List<Proposals.Proposal> best =
                Arrays.stream(Selection.top(falls, count)).mapToObj(tried::get).toList();
        best.stream().limit(1).forEach(winner -> proposals.won(node, winner));
        return best.stream().map(Proposals.Proposal::edit).toList();
    }

    /** Reads the guide's logits with these flips made, and takes them back. */
    private <T> T after(List<Edit> flips, float tolerance, Function<DenseMatrix, T> reader) {
        flips.forEach(flip -> guide.flip(flip.source(), flip.target()));
        guide.update(tolerance);
        T read = reader.apply(guide.logits());
        guide.rollback();
        return read;
    }

    /** Nodes of which no two are neighbours, nor share one that has few edges and so would pass much on. */
    private static int[] farApart(Graph graph, int[] nodes) {
        BitSet near = new BitSet();
        IntArrayList chosen = new IntArrayList();
        for (int at = 0; at < nodes.length && chosen.size() < MOST_TOGETHER; at++) {
            int node = nodes[at];
            if (!near.get(node)) {
                chosen.add(node);
                for (int neighbour : graph.adjacency().neighbours(node)) {
                    near.set(neighbour);
                    if (graph.degree(neighbour) <= MOST_FLIPS) {
                        Arrays.stream(graph.adjacency().neighbours(neighbour)).forEach(near::set);
                    }
                }
            }
        }
        return chosen.toIntArray();
    }
}
