package dev.gnaw.attack.global.prbcd;

import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** PRBCD's block: some pairs of nodes, each flipped with a strength from 0 to 1. */
record Block(long[] pairs, float[] strengths) {
    static final Block EMPTY = new Block(new long[0], new float[0]);

    private static final int BISECTIONS = 30;

    /** A strict filter may not leave enough pairs to fill a block. */
    private static final int TRIES_A_PLACE = 8;

    /** Keeps the pairs with any strength, up to half a block, and fills up with drawn ones. A repeat stays at 0. */
    Block resampled(int size, PairSampler sampler) {
        int[] kept = Selection.topPositive(strengths, size / 2);
        LongArrayList next = new LongArrayList(size);
        Arrays.stream(kept).forEach(p -> next.add(pairs[p]));

        for (long tries = (long) TRIES_A_PLACE * size; tries > 0 && next.size() < size; tries--) {
            long pair = sampler.next();
            if (pair != PairSampler.NONE) {
                next.add(pair);
            }
        }
        float[] carried = new float[next.size()];
        for (int at = 0; at < kept.length; at++) {
            carried[at] = strengths[kept[at]];
        }
        return new Block(next.toLongArray(), carried);
    }

    /** Adds a multiple of the gradients, then projects onto strengths from 0 to 1 that sum to at most the budget. */
    Block moved(float[] gradients, double multiple, int budget) {
        float[] raised = new float[strengths.length];
        FloatArrayList positive = new FloatArrayList();
        for (int p = 0; p < raised.length; p++) {
            raised[p] = strengths[p] + (float) (multiple * gradients[p]);
            if (raised[p] > 0) {
                positive.add(raised[p]);
            }
        }
        float shift = shift(positive.toFloatArray(), budget);
        for (int p = 0; p < raised.length; p++) {
            raised[p] = clip(raised[p] - shift);
        }
        return new Block(pairs, raised);
    }

    /** Bisects for the least shift that meets the budget. Values under the lower bound drop out as it rises. */
    private static float shift(float[] values, int budget) {
        int count = values.length;
        float low = 0;
        float high = 0;
        for (float value : values) {
            high = value > high ? value : high;
        }
        for (int step = 0; step < BISECTIONS; step++) {
            float middle = (low + high) / 2;
            double total = 0;
            int left = 0;
            for (int i = 0; i < count; i++) {
                total += clip(values[i] - middle);
                values[left] = values[i];
                left += values[i] > low ? 1 : 0;
            }
            count = left;
            low = total > budget ? middle : low;
            high = total > budget ? high : middle;
        }
        return high;
    }

    private static float clip(float value) {
        return Math.max(0, Math.min(1, value));
    }

    /** The strongest pairs, as whole flips. */
    Perturbation rounded(int budget) {
        return flips(Arrays.stream(Selection.topPositive(strengths, budget)));
    }

    /** Flips each pair with its strength as the probability. Over the budget, the weakest of those are left out. */
    Perturbation drawn(int budget, SplittableRandom random) {
        double[] ranks = IntStream.range(0, strengths.length)
                .mapToDouble(p -> strengths[p] > 0 ? strengths[p] : Double.NEGATIVE_INFINITY)
                .toArray();
        return flips(Arrays.stream(Selection.descending(ranks))
                .filter(p -> random.nextDouble() < strengths[p])
                .limit(budget));
    }

    private Perturbation flips(IntStream chosen) {
        return Perturbation.ofFlips(chosen.mapToObj(p -> Flip.ofKey(pairs[p])).toList());
    }
}
