package dev.gnaw.attack.search;

import dev.gnaw.attack.search.Proposals.Proposal;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.graph.Edit;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A greedy search for the edits that do most harm. It fills the budget in waves: propose edits for the most promising
 * nodes, score them, and commit the best. While effort is left it takes some edits out and fills the budget again.
 */
final class Search {
    /** A node's best edits are remembered from wave to wave. */
    private final int REMEMBERED = (int) Tune.d("mem", 2);

    /** The nodes that a wave looks at, for each edit that it is to make. */
    private final int BREADTH = (int) Tune.d("breadth", 6);

    private final int MOST_PROPOSALS = (int) Tune.d("props", 16);

    /** The share of the edits that is taken out before each new filling. */
    private final double REPLACED = Tune.d("ruin", 0.2);

    /** It stops after this many fillings in a row that gained nothing. */
    private static final int PATIENCE = 30;

    /** New edits for each node, before the proposals hear which of them won. */
    private static final int SCOUTED = 8;

    /** An edit that gains less than this does nothing. */
    private static final double NEGLIGIBLE = 1e-9;

    /** An edit, the node that it was proposed for, and what it gained when it was last scored. */
    private record Candidate(int node, Edit edit, double gain) {}

    private static final Comparator<Candidate> BEST_FIRST = (a, b) -> Double.compare(b.gain, a.gain);

    /**
     * How one run spends its scorer's effort.
     *
     * @param waves in which the whole budget is filled
     *
     * @param width of the objective's ramp at first
     * @param lastWidth the same at the end
     * @param step the share of a node's harm that comes when it falls, at the end
     */
    record Schedule(int waves, double width, double lastWidth, double step) {}

    private final EditLedger ledger;
    private final Objective objective;
    private final Proposals proposals;
    private final SplittableRandom random;
    private final Map<Integer, List<Candidate>> remembered = new HashMap<>();
    private final Map<Edit, Integer> placedFor = new HashMap<>();

    Search(EditLedger ledger, Objective objective, Proposals proposals, SplittableRandom random) {
        this.ledger = ledger;
        this.objective = objective;
        this.proposals = proposals;
        this.random = random;
    }

    /**
     * Improves on the ledger's edits, which the scorer must already have. The ledger ends with the best that were seen,
     * and their logits are returned.
     */
    DenseMatrix run(Scorer scorer, Schedule schedule) {
        Objective judge = objective.shaped(schedule.lastWidth, schedule.step);
        List<Edit> best = ledger.edits();
        DenseMatrix bestLogits = scorer.logits().copy();
        double most = judge.total(bestLogits);
        int wave = (int) Math.ceil((double) (ledger.size() + ledger.left()) / schedule.waves);
        for (int filling = 0, idle = 0; idle < PATIENCE && (filling == 0 || scorer.spent() < 1); filling++) {
            double progress = Math.min(1, scorer.spent());
            scorer.aim(objective.shaped(
                    schedule.width + progress * (schedule.lastWidth - schedule.width),
                    schedule.step * Math.min(1, Tune.d("step0", 0.3) + progress)));
            if (ledger.size() > 0 && scorer.canSettle()) {
                takeOut(scorer);
            }
            fill(scorer, wave, Tune.d("share", 0.4) / schedule.waves, 2 * schedule.waves);
            double harm = judge.total(scorer.logits());
            idle = harm > most + NEGLIGIBLE ? 0 : idle + 1;
            if (idle == 0) {
                most = harm;
                best = ledger.edits();
                bestLogits = scorer.logits().copy();
            }
            if (schedule.step > 0 && objective.nearestFirst(bestLogits, false).length == 0) {
                break;
            }
        }
        ledger.edits().forEach(ledger::remove);
        best.forEach(ledger::add);
        return bestLogits;
    }

    /** Takes out the edits that would be missed least, and all those of some random nodes. */
    private void takeOut(Scorer scorer) {
        List<Edit> edits = ledger.edits();
        double[] gains = scorer.gains(edits, 3);
        int count = (int) Math.ceil(REPLACED * edits.size() / 2);
        Set<Edit> out = new LinkedHashSet<>();
        Arrays.stream(Selection.top(gains, count)).mapToObj(edits::get).forEach(out::add);
        long salt = random.nextLong();
        for (int at = 0; at < edits.size(); at++) {
            Edit edit = edits.get(at);
            int node = placedFor.getOrDefault(edit, edit.target());
            if (out.contains(edit) || Math.floorMod(Seeds.derive(salt, node), 1000) < 1000 * REPLACED / 2) {
                out.add(edit);
                remember(new Candidate(node, edit, Double.isNaN(gains[at]) ? 1 : -gains[at]));
            }
        }
        for (Edit edit : out) {
            ledger.remove(edit);
            scorer.toggle(edit);
        }
        scorer.settle();
    }

    private void fill(Scorer scorer, int wave, double share, int mostWaves) {
        for (int done = 0, idle = 0; ledger.left() > 0 && done < mostWaves && idle < 3 && scorer.canSettle(); done++) {
            int wanted = Math.min(wave, ledger.left());
            proposals.refresh(scorer.logits());
            int[] nodes = promising(scorer.logits(), BREADTH * wave);
            if (nodes.length == 0) {
                return;
            }
            int each = (int) Math.max(
                    2,
                    Math.min(
                            scorer.affords(share, nodes.length),
                            (double) MOST_PROPOSALS * BREADTH * wave / nodes.length));
            List<Candidate> scored = new ArrayList<>();
            Set<Edit> seen = new HashSet<>();
            for (int left = each; left > 0; left -= SCOUTED) {
                scored.addAll(score(scorer, nodes, Math.min(left, SCOUTED), seen));
            }
            int made = commit(scorer, scored, wanted);
            idle = made == 0 ? idle + 1 : 0;
            if (made > 0) {
                scorer.settle();
            }
        }
    }

    /** Half by what their best known edit gained, and half at random, favouring those that are close to falling. */
    private int[] promising(DenseMatrix logits, int count) {
        int[] open = Arrays.stream(objective.nodes())
                .filter(node -> ledger.hasRoomAt(node) && objective.distance(node, logits) > -Tune.d("past", 0.1))
                .toArray();
        double[] known = new double[open.length];
        double[] near = new double[open.length];
        for (int at = 0; at < open.length; at++) {
            List<Candidate> own = remembered.getOrDefault(open[at], List.of());
            known[at] = own.isEmpty() ? Double.NEGATIVE_INFINITY : own.get(0).gain;
            near[at] = -(Math.abs(objective.distance(open[at], logits)) + Tune.d("off", 0.2)) * random.nextDouble();
        }
        int[] best = Selection.top(known, count / 2);
        Arrays.stream(best).forEach(at -> near[at] = Double.POSITIVE_INFINITY);
        return Arrays.stream(Selection.top(near, count)).map(at -> open[at]).toArray();
    }

    /** Scores so many edits for each node: those that it remembers, and new ones. */
    private List<Candidate> score(Scorer scorer, int[] nodes, int each, Set<Edit> seen) {
        boolean first = seen.isEmpty();
        List<Candidate> candidates = new ArrayList<>();
        Map<Edit, Proposal> fresh = new HashMap<>();
        for (int round = 0; round < each; round++) {
            for (int node : nodes) {
                List<Candidate> own = remembered.getOrDefault(node, List.of());
                if (first && round < Math.min(own.size(), each / 2) && ledger.permitsInExchange(own.get(round).edit)) {
                    if (seen.add(own.get(round).edit)) {
                        candidates.add(own.get(round));
                    }
                    continue;
                }
                proposals
                        .propose(node)
                        .filter(proposal -> seen.add(proposal.edit()))
                        .ifPresent(proposal -> {
                            fresh.put(proposal.edit(), proposal);
                            candidates.add(new Candidate(node, proposal.edit(), 0));
                        });
            }
        }
        double[] gains = scorer.gains(candidates.stream().map(Candidate::edit).toList(), each);
        Arrays.stream(nodes).filter(node -> first).forEach(remembered::remove);
        List<Candidate> scored = IntStream.range(0, gains.length)
                .filter(at -> gains[at] > NEGLIGIBLE)
                .mapToObj(at -> new Candidate(candidates.get(at).node, candidates.get(at).edit, gains[at]))
                .toList();
        scored.forEach(this::remember);
        for (int node : nodes) {
            remembered.getOrDefault(node, List.of()).stream()
                    .limit(1)
                    .flatMap(best -> Stream.ofNullable(fresh.get(best.edit)))
                    .forEach(proposal -> proposals.won(node, proposal));
        }
        return scored;
    }

    private void remember(Candidate candidate) {
        List<Candidate> own = remembered.computeIfAbsent(candidate.node, node -> new ArrayList<>());
        if (own.size() < REMEMBERED || candidate.gain > own.get(REMEMBERED - 1).gain) {
            own.add(candidate);
            own.sort(BEST_FIRST);
            own.subList(Math.min(REMEMBERED, own.size()), own.size()).clear();
        }
    }

    /** The lazy greedy of Minoux (1978): the best edit is looked at again, and made only if it is still the best. */
    private int commit(Scorer scorer, List<Candidate> scored, int wanted) {
        PriorityQueue<Candidate> queue = new PriorityQueue<>(BEST_FIRST);
        queue.addAll(scored);
        int made = 0;
        while (made < wanted && !queue.isEmpty()) {
            Candidate best = queue.remove();
            double gain = ledger.permits(best.edit) ? scorer.recheck(best.edit, best.gain) : Double.NaN;
            if (gain > NEGLIGIBLE && (queue.isEmpty() || gain >= 0.9 * queue.element().gain)) {
                ledger.add(best.edit);
                scorer.toggle(best.edit);
                placedFor.put(best.edit, best.node);
                made++;
            } else if (gain > NEGLIGIBLE) {
                queue.add(new Candidate(best.node, best.edit, gain));
            }
        }
        return made;
    }
}
