package dev.gnaw.attack.search;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Looks through many possible partners for those whose link to one node should do most harm, at both ends together. The
 * {@link LinkModel} predicts each end's margin against only two classes: its nearest rival, and the one that the other
 * end pulls towards. So a look costs the same for any number of classes.
 */
final class PartnerScan {
    /** The partners that one scan yields. */
    private static final int KEPT = 4;

    /** The best flips fell two nodes at once, so most of those that are looked at are weak themselves. */
    private static final int WEAK = 96;

    private static final int WEAK_OF_RIVAL = 32;
    private static final int STRONG = 32;

    private final int node;
    private final int label;
    private final int rival;
    private final int pulled;
    private final LinkModel links;
    private final DenseMatrix logits;
    private final Objective objective;
    private final Partners partners;
    private final float[] margins;
    private final Selection.Best best = new Selection.Best(KEPT);

    PartnerScan(int node, LinkModel links, DenseMatrix logits, Objective objective, Partners partners) {
        this.node = node;
        this.label = objective.label(node);
        this.rival = objective.rival(node, logits);
        this.pulled = links.pulls().argMax(node);
        this.links = links;
        this.logits = logits;
        this.objective = objective;
        this.partners = partners;
        this.margins = new float[logits.columns()];
        float margin = (float) objective.rule().margin(logits, node, label);
        for (int c = 0; c < margins.length; c++) {
            margins[c] = margin + logits.get(node, rival) - logits.get(node, c) + links.drift(node, label, c);
        }
        margins[label] = Float.POSITIVE_INFINITY;
    }

    /** Returns the best partners that pass the test, the best last. Some should pull towards the given class. */
    IntArrayList best(int towards, double care, IntPredicate open, SplittableRandom random) {
        double share = Math.sqrt(care);
        scan(partners.weak(towards), (int) (share * WEAK_OF_RIVAL), open, random);
        scan(partners.weak(), (int) (share * WEAK), open, random);
        scan(partners.strong(towards), (int) (share * STRONG), open, random);
        return IntArrayList.wrap(IntArrays.reverse(best.items()));
    }

    private void scan(IntArrayList ranked, int count, IntPredicate open, SplittableRandom random) {
        int from = Partners.rank(Math.max(0, ranked.size() - count), random);
        for (int at = from; at < Math.min(ranked.size(), from + count); at++) {
            int other = ranked.getInt(at);
            float harm = ownHarm(other);
            // The partner's harm can rise to no more than 1.
            if (objective.counts(other) && harm + 1 - partners.harm(other) > best.floor()) {
                harm += partnerHarm(other) - partners.harm(other);
            }
            if (harm > best.floor() && other != node && open.test(other)) {
                best.offer(other, harm);
            }
        }
    }

    private float ownHarm(int other) {
        int its = partners.pulled(other);
        float nearest = margins[rival] + links.pull(node, other, label, rival);
        return objective.harm(node, Math.min(nearest, margins[its] + links.pull(node, other, label, its)));
    }

    private float partnerHarm(int other) {
        int own = objective.label(other);
        float margin = partners.margin(other) + shift(other, own, partners.rival(other));
        if (pulled != own && !objective.rule().hasPositive()) {
            margin = Math.min(margin, logits.get(other, own) - logits.get(other, pulled) + shift(other, own, pulled));
        }
        return objective.harm(other, margin);
    }

    private float shift(int other, int own, int against) {
        return links.drift(other, own, against) + links.pull(other, node, own, against);
    }
}
