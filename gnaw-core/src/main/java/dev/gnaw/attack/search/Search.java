package dev.gnaw.attack.search;

import dev.gnaw.attack.search.Proposals.Proposal;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.graph.Edit;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * A greedy search for the edits that do most harm. It fills the budget in waves: propose edits for the most promising
 * nodes, score them, and commit the best. While effort is left it takes edits out and fills the budget again.
 */
final class Search {
    /** The nodes that a wave looks at, for each edit that it is to make. */
    private static final int BREADTH = 6;

    /** The most edits that a wave scores, for each one that it is to make. */
    private static final int MOST_SCORED = 64;

    /** New edits for each node, before the proposals hear which of them won. */
    private static final int SCOUTED = 8;

    /** Before each new filling: the share of the edits that would be missed least, and of the nodes, that are freed. */
    private static final double WEAKEST = 0.2;

    private static final double RANDOM = 0.05;

    /** It stops after this many fillings in a row that gained nothing. */
    private static final int PATIENCE = 12;

    /** Overtime pays while the last half of the work has done this share of all the damage. */
    private static final double WORTHWHILE = 0.025;

    /** An edit that gains less than this does nothing. */
    static final double NEGLIGIBLE = 1e-9;

    /**
     * How one run spends its scorer's effort.
     *
     * @param waves in which the whole budget is filled
     * @param fillings the most times that the budget is filled
     * @param share of the effort that one filling may take
     * @param width of the objective's ramp at first
     * @param lastWidth the same at the end
     * @param step see {@link Objective#shaped}
     * @param overtime the multiple of the effort that it may spend, for as long as that pays
     * @param fewestScored the edits that each node gets, even beyond the effort
     */
    record Schedule(
            int waves,
            int fillings,
            double share,
            double width,
            double lastWidth,
            double step,
            double overtime,
            int fewestScored) {
        Schedule scoringAtLeast(int edits) {
            return new Schedule(waves, fillings, share, width, lastWidth, step, overtime, edits);
        }

        /** The objective grows sharper, so that in the end it counts the fallen nodes. */
        Objective at(double progress, Objective objective) {
            return objective.shaped(width + progress * (lastWidth - width), step);
        }
    }

    private final EditLedger ledger;
    private final Objective objective;
    private final double fallenUnaided;
    private final Proposals proposals;
    private final SplittableRandom random;
    private final Shortlists shortlists = new Shortlists();
    private final Map<Edit, Integer> placedFor = new HashMap<>();

    Search(EditLedger ledger, Opponent opponent, Proposals proposals, SplittableRandom random) {
        this.ledger = ledger;
        this.objective = opponent.objective();
        this.fallenUnaided = objective.fallen(opponent.cleanLogits());
        this.proposals = proposals;
        this.random = random;
    }

    /**
     * Improves on the ledger's edits, which the scorer must already have. The ledger ends with the best that were seen,
     * and their logits are returned.
     */
    DenseMatrix run(Scorer scorer, Schedule schedule) {
        List<Edit> best = ledger.edits();
        DenseMatrix bestLogits = scorer.logits().copy();
        double most = worth(bestLogits, schedule);
        NavigableMap<Double, Double> fallenBy = new TreeMap<>(Map.of(0.0, objective.fallen(bestLogits)));
        for (int filling = 0, idle = 0; idle < PATIENCE && filling < schedule.fillings; filling++) {
            Objective aimed = schedule.at(Math.min(1, scorer.spent()), objective);
            scorer.aim(aimed);
            if (ledger.size() > 0 && scorer.canSettle()) {
                takeOut(scorer);
            }
            fill(scorer, aimed, schedule);
            double harm = worth(scorer.logits(), schedule);
            idle = harm > most + NEGLIGIBLE ? 0 : idle + 1;
            if (idle == 0) {
                most = harm;
                best = ledger.edits();
                bestLogits = scorer.logits().copy();
            }
            fallenBy.put(scorer.spent(), objective.fallen(bestLogits));
            if (isSpent(fallenBy, schedule) || (schedule.step > 0 && !objective.anyStands(bestLogits))) {
                break;
            }
        }
        ledger.edits().forEach(ledger::remove);
        best.forEach(ledger::add);
        return bestLogits;
    }

    /** On the victim's own logits, which get a step, the fallen nodes count first and the harm only breaks ties. */
    private double worth(DenseMatrix logits, Schedule schedule) {
        double harm = schedule.at(1, objective).total(logits);
        return schedule.step > 0 ? objective.fallen(logits) * objective.nodes().length + harm : harm;
    }

    /** Given how many nodes had fallen by each share of the effort, says whether another filling would cost too much. */
    private boolean isSpent(NavigableMap<Double, Double> fallenBy, Schedule schedule) {
        double spent = fallenBy.lastKey();
        double fallen = fallenBy.lastEntry().getValue();
        double damage = fallen - fallenUnaided;
        boolean pays = fallen - fallenBy.floorEntry(spent / 2).getValue() > WORTHWHILE * damage;
        // It stops at whichever filling ends nearer to the limit.
        return spent + spent / fallenBy.size() / 2 >= (pays ? schedule.overtime : 1);
    }

    /** Takes out the edits that would be missed least, and all those of some random nodes. */
    private void takeOut(Scorer scorer) {
        List<Edit> edits = ledger.edits();
        double[] gains = scorer.gains(edits, 3, Scorer.Listener.NONE);
        BitSet weakest = Arrays.stream(Selection.top(gains, (int) Math.ceil(WEAKEST * edits.size())))
                .collect(BitSet::new, BitSet::set, BitSet::or);
        long salt = random.nextLong();
        for (int at = 0; at < edits.size(); at++) {
            Edit edit = edits.get(at);
            int node = placedFor.getOrDefault(edit, edit.target());
            if (weakest.get(at) || Math.floorMod(Seeds.derive(salt, node), 1000) < 1000 * RANDOM) {
                shortlists.offer(new Candidate(node, edit, Double.isNaN(gains[at]) ? 1 : -gains[at]));
                ledger.remove(edit);
                scorer.toggle(edit);
            }
        }
        scorer.settle();
    }

    private void fill(Scorer scorer, Objective aimed, Schedule schedule) {
        int wave = (int) Math.ceil((double) (ledger.size() + ledger.left()) / schedule.waves);
        // A wave may make fewer edits than it is to, so there is room for more of them.
        for (int done = 0, idle = 0; done < 3 * schedule.waves && idle < 2; done++) {
            int[] nodes = promising(scorer.logits(), (int) Math.min(Integer.MAX_VALUE, (long) BREADTH * wave));
            if (nodes.length == 0 || ledger.left() == 0 || !scorer.canSettle()) {
                return;
            }
            double affordable =
                    scorer.affords(schedule.share / schedule.waves / (done < schedule.waves ? 1 : 4), nodes.length);
            int each = (int)
                    Math.max(schedule.fewestScored, Math.min(affordable, (double) MOST_SCORED * wave / nodes.length));
            int made = commit(scorer, scout(scorer, aimed, nodes, each), Math.min(wave, ledger.left()));
            idle = made == 0 ? idle + 1 : 0;
            if (made > 0) {
                scorer.settle();
            }
        }
    }

    /** A quarter by what their best known edit gained, and the rest at random, favouring those close to falling. */
    private int[] promising(DenseMatrix logits, int count) {
        IntArrayList open = new IntArrayList();
        DoubleArrayList known = new DoubleArrayList();
        DoubleArrayList near = new DoubleArrayList();
        for (int node : objective.nodes()) {
            double distance = objective.distance(node, logits);
            // A node that has only just fallen may yet stand on a victim that differs from its stand-in.
            if (distance > -0.1 && ledger.hasRoomAt(node)) {
                open.add(node);
                known.add(shortlists.bestGain(node));
                near.add(-(Math.abs(distance) + 0.2) * random.nextDouble());
            }
        }
        Arrays.stream(Selection.top(known.toDoubleArray(), count / 4)).forEach(at -> near.set(at, 1));
        return Arrays.stream(Selection.descending(near.toDoubleArray()))
                .limit(count)
                .map(open::getInt)
                .toArray();
    }

    /** Scores so many edits for each node: first those on its shortlist, and then new ones, a few at a time. */
    private List<Candidate> scout(Scorer scorer, Objective aimed, int[] nodes, int each) {
        List<Candidate> scored = new ArrayList<>();
        Set<Edit> seen = new HashSet<>();
        for (int batch = 0; batch * SCOUTED < each; batch++) {
            // What the proposals learn changes fast at first, and then slowly. A survey's finds are news at once.
            if (Integer.bitCount(batch) <= 1 && (batch != 1 || objective.rule().hasPositive())) {
                proposals.refresh(scorer.logits(), aimed);
            }
            int rounds = Math.min(SCOUTED, each - batch * SCOUTED);
            List<Candidate> candidates = new ArrayList<>();
            for (int at = 0; batch == 0 && at < nodes.length; at++) {
                shortlists.take(nodes[at]).stream()
                        .filter(old -> ledger.permitsInExchange(old.edit()) && seen.add(old.edit()))
                        .limit(rounds / 2)
                        .forEach(candidates::add);
            }
            Map<Edit, Proposal> fresh = new HashMap<>();
            for (int round = candidates.size() / nodes.length; round < rounds; round++) {
                for (int node : nodes) {
                    proposals
                            .propose(node)
                            .filter(proposal -> seen.add(proposal.edit()))
                            .ifPresent(proposal -> {
                                fresh.put(proposal.edit(), proposal);
                                candidates.add(new Candidate(node, proposal.edit(), 0));
                            });
                }
            }
            score(scorer, candidates, rounds, scored);
            for (int node : nodes) {
                shortlists
                        .best(node)
                        .map(best -> fresh.get(best.edit()))
                        .ifPresent(winner -> proposals.won(node, winner));
            }
        }
        return scored;
    }

    private void score(Scorer scorer, List<Candidate> candidates, int rounds, List<Candidate> useful) {
        double[] gains = scorer.gains(candidates.stream().map(Candidate::edit).toList(), rounds, proposals::moved);
        for (int at = 0; at < gains.length; at++) {
            if (gains[at] > NEGLIGIBLE) {
                Candidate scored = candidates.get(at).gaining(gains[at]);
                useful.add(scored);
                shortlists.offer(scored);
            }
        }
    }

    /** The lazy greedy of Minoux (1978): the best edit is looked at again, and made only if it is still about the best. */
    private int commit(Scorer scorer, List<Candidate> scored, int wanted) {
        PriorityQueue<Candidate> queue = new PriorityQueue<>(scored);
        int made = 0;
        while (made < wanted && !queue.isEmpty()) {
            Candidate best = queue.remove();
            double gain = ledger.permits(best.edit()) ? scorer.recheck(best.edit(), best.gain()) : Double.NaN;
            if (gain > NEGLIGIBLE
                    && (queue.isEmpty() || gain >= 0.9 * queue.element().gain())) {
                ledger.add(best.edit());
                scorer.toggle(best.edit());
                placedFor.put(best.edit(), best.node());
                made++;
            } else if (gain > NEGLIGIBLE) {
                queue.add(best.gaining(gain));
            }
        }
        return made;
    }
}
