package dev.gnaw.attack.greedy;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.prbcd.BlockDescent;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import java.util.Optional;

/**
 * Flips to start a search from, by a {@link Relaxation}. On a dense graph or a deep network, many flips that each do
 * almost nothing can overturn a whole community together. A greedy step never sees that, and a gradient does.
 */
final class RelaxedStart {
    private static final int FEWEST_EPOCHS = 12;
    private static final int FEWEST_EPOCHS_ALONE = 20;
    private static final int MOST_EPOCHS = 160;

    /** Past so many flips a search would take longer than all the rest of an audit, and more epochs take its place. */
    private static final int MOST_SEARCHED = 2_000_000;

    /** Further epochs would only fit the flips to what a stand-in, or one training, gets wrong. */
    private static final int MOST_LOOSE_EPOCHS = 24;

    /** In {@link Graph#passCost}, for all the epochs together. A loose descent gets half. */
    private static final long MOST_COST = 700_000_000;

    /** With less, the descent would be too short to find more than the search's first filling. */
    private static final double LEAST_EFFORT = 0.1;

    /** Only on the very weights that will be measured. Elsewhere a node must fall well past the boundary. */
    private static final double STEP = 0.9;

    /** With fewer nodes felled for each flip, they fall only in crowds, and two descents may find very different ones. */
    private static final double WEAK_HOLD = 0.1;

    private final Opponent opponent;
    private final Knowledge knowledge;
    private final double effort;
    private final long seed;
    private final Optional<Network> victim;

    RelaxedStart(Opponent opponent, double effort, long seed) {
        this.effort = effort;
        this.seed = seed;
        this.opponent = opponent;
        this.knowledge = opponent.knowledge();
        this.victim = knowledge
                .victim()
                .flatMap(Model::network)
                .filter(network -> network.architecture().isSmoothInEdges());
    }

    static long bytesNeeded(int flips) {
        return BlockDescent.bytesNeeded(Relaxation.blockSize(flips));
    }

    /** Whether the gradient is that of the model that the search is up against, and not a stand-in's for a held victim. */
    boolean isAimed() {
        return victim.isPresent() || !opponent.holdsVictim();
    }

    /** Whether no search is to follow. */
    boolean suffices() {
        return isAimed() && knowledge.threat().editLimit() > effort * MOST_SEARCHED && applies();
    }

    private boolean applies() {
        return knowledge.goal().aim() == Aim.ACCURACY
                && knowledge.threat().perNode().isEmpty()
                && effort >= LEAST_EFFORT;
    }

    /** Returns no flips for an attack on chosen nodes, or with a budget for each, where flips at those nodes do best. */
    Perturbation flips(boolean poisoning) {
        if (!applies()) {
            return Perturbation.NONE;
        }
        boolean exact = victim.isPresent() && !poisoning;
        long affordable = MOST_COST / knowledge.graph().passCost();
        Relaxation relaxation = new Relaxation(
                opponent,
                victim.orElseGet(() -> opponent.standIn().members().get(0)),
                exact && suffices() ? FEWEST_EPOCHS_ALONE : FEWEST_EPOCHS,
                effort * (exact ? Math.min(MOST_EPOCHS, affordable) : Math.min(MOST_LOOSE_EPOCHS, affordable / 2)),
                seed);
        Perturbation flips = relaxation.flips(
                knowledge.knowsGoalLabels() ? relaxation.ramp(exact ? STEP : 0) : relaxation.expectation(), true);
        if (!exact) {
            return flips;
        }
        return opponent.orElse(flips, WEAK_HOLD, () -> relaxation.flips(relaxation.expectation(), false));
    }
}
