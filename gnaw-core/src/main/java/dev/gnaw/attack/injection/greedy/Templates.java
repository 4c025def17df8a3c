package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.decision.DecisionRule;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** The real nodes that fakes may be modelled on: those of the fakes' kind, by class, the most surely classified first. */
final class Templates {
    /** Draws that look for a node which no other fake has copied. */
    private static final int TRIES = 8;

    private final Opponent opponent;
    private final boolean copies;
    private final SplittableRandom random;
    private final IntArrayList all = new IntArrayList();
    private final Map<Integer, IntArrayList> byClass = new HashMap<>();

    Templates(Opponent opponent, boolean copies, SplittableRandom random) {
        this.opponent = opponent;
        this.copies = copies;
        this.random = random;
        DenseMatrix logits = opponent.cleanLogits();
        DecisionRule rule = opponent.objective().rule();
        int[] nodes = opponent.knowledge().threat().fakesKind();
        double[] margins = Arrays.stream(nodes)
                .mapToDouble(node -> rule.margin(logits, node, rule.label(logits, node)))
                .toArray();
        for (int at : Selection.descending(margins)) {
            all.add(nodes[at]);
            byClass.computeIfAbsent(rule.label(logits, nodes[at]), label -> new IntArrayList())
                    .add(nodes[at]);
        }
    }

    /** Returns features like a real node's of the class that this node is to get. */
    SparseVector draw(int served) {
        return draw(served, features -> false);
    }

    /** The same, passing over those that are taken as far as it can. */
    SparseVector draw(int served, Predicate<SparseVector> taken) {
        IntArrayList ranked = byClass.getOrDefault(opponent.objective().rival(served, opponent.cleanLogits()), all);
        Knowledge knowledge = opponent.knowledge();
        SparseVector real = SparseVector.EMPTY;
        for (int tried = 0; tried == 0 || (tried < TRIES && taken.test(real)); tried++) {
            double u = random.nextDouble();
            real = knowledge.graph().features().row(ranked.getInt((int) (u * u * ranked.size())));
        }
        return copies ? real : knowledge.domain().imitate(real, random);
    }
}
