package dev.gnaw.attack.greedy;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.prbcd.Prbcd;
import dev.gnaw.attack.search.Effort;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.search.SearchAttack;
import dev.gnaw.attack.search.Searches;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Model;
import dev.gnaw.settings.Setting;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Gnaw's own attack on the edges: from a {@link RelaxedStart}, a discrete search proposes flips, scores each exactly,
 * commits the best, and places them again. A trial flip costs the rows that it reaches, so time is about linear in the
 * graph and the budget.
 */
public record GreedyFlips(
        @Setting(Aim.HELP) Aim goal,
        @Setting(LABELS_HELP) boolean labels,

        @Setting(POISONING_HELP) boolean poisoning,

        @Setting(SIMILARITY_HELP) OptionalDouble similarity,
        @Setting(QUERIES_HELP) OptionalInt queries,
        @Setting(EFFORT_HELP) double effort,
        @Setting(Access.HELP) Access access)
        implements SearchAttack {
    /** Operations on rows. A small budget is searched thoroughly, and a large one at a fixed cost for each flip. */
    private static final long THOROUGH_WORK_A_FLIP = 25_000;

    /** With a budget for each node, this grows by the root of that budget, since each edit is a wave of its own. */
    private static final long THOROUGH_WORK = 7_000_000;

    private static final long WORK_A_FLIP = 700;

    /** Some victims, such as those with attention, have rare weak spots that a longer search keeps finding. */
    private static final int OVERTIME = 4;

    /** Where a stand-in guides the search, thoroughness gains little. */
    private static final double ROUGH = 0.6;

    /** With fewer nodes felled for each flip than this, the search has found no hold on the victim. */
    private static final double STUCK = 0.01;

    private static final int QUERIES_A_FLIP = 8;
    private static final int QUERIES_A_WAVE = 60;

    public GreedyFlips {
        SearchAttack.requireUsable(similarity, queries, effort);
    }

    public static GreedyFlips defaults() {
        return new GreedyFlips(
                Aim.ACCURACY, false, false, OptionalDouble.empty(), OptionalInt.empty(), 1, Access.VICTIM);
    }

    @Override
    public Family family() {
        return goal == Aim.TARGETS ? Family.TARGETED : Family.GLOBAL;
    }

    @Override
    public String variant() {
        return similarity.orElse(0) > 0 ? "linking only nodes that are alike" : "";
    }

    @Override
    public long bytesNeeded(Graph graph, Split split, int flips) {
        return SearchAttack.super.bytesNeeded(graph, split, flips)
                + (goal == Aim.ACCURACY ? RelaxedStart.bytesNeeded(flips) : 0);
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int flips, long seed) {
        ThreatModel threat = knowledge.threat();
        int useful = threat.perNode().isPresent()
                ? QUERIES_A_WAVE * (1 + threat.perNode().getAsInt())
                : (int) Math.min(Model.USUAL_QUERIES, 2 * QUERIES_A_WAVE + (long) QUERIES_A_FLIP * flips);
        int calls = queries.orElse(Opponent.usualQueries(knowledge, useful));
        Opponent opponent = new Opponent(knowledge, similarity, calls);
        boolean thorough = opponent.holdsVictim() && !opponent.isOpaque() && !poisoning;
        double depth = thorough ? 1 : opponent.holdsVictim() ? ROUGH : ROUGH / 2;
        double deep = effort
                * depth
                * Math.min(THOROUGH_WORK_A_FLIP * flips, (long)
                        (THOROUGH_WORK * Math.sqrt(threat.perNode().orElse(1))));
        long work = (long) (deep + effort * WORK_A_FLIP * flips);
        RelaxedStart relaxed = new RelaxedStart(opponent, effort, seed);
        Perturbation start = relaxed.flips(poisoning);
        if (poisoning) {
            return Poisoning.flips(opponent, start, work, seed);
        }
        if (relaxed.suffices()) {
            return start;
        }
        long overtime = thorough && threat.perNode().isEmpty() ? (long) (OVERTIME * deep) : 0;
        Searches searches = new Searches(opponent, seed);
        if (relaxed.isAimed() || start.flips().isEmpty()) {
            return searches.flips(start, PairTest.ALL, new Effort(work, overtime, opponent.queriesLeft()));
        }
        // A defence may shrug off a stand-in's flips, and a search would spend its effort on replacing them.
        Perturbation found =
                searches.flips(Perturbation.NONE, PairTest.ALL, new Effort(work, overtime, opponent.queriesLeft() - 2));
        Perturbation best = opponent.worse(found, start);
        // A rough gradient takes the whole of PRBCD to gain anything, and that keeps to no filter but the victim's.
        return opponent.isOpaque() || similarity.isPresent()
                ? best
                : opponent.orElse(best, STUCK, () -> Prbcd.defaults().perturb(knowledge, flips, seed));
    }
}
