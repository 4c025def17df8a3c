package dev.gnaw.math;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Ways to choose among indices: at random, or by score. Ties go to the lower index. */
public final class Selection {
    private Selection() {}

    public static int[] range(int count) {
        int[] range = new int[Math.max(0, count)];
        for (int i = 0; i < range.length; i++) {
            range[i] = i;
        }
        return range;
    }

    public static int[] shuffled(int[] items, SplittableRandom random) {
        return sample(items, items.length, random);
    }

    /** Up to {@code count} of the items, drawn without replacement, in random order. */
    public static int[] sample(int[] items, int count, SplittableRandom random) {
        int[] pool = items.clone();
        int taken = Math.min(count, pool.length);
        for (int i = 0; i < taken; i++) {
            IntArrays.swap(pool, i, i + random.nextInt(pool.length - i));
        }
        return Arrays.copyOf(pool, taken);
    }

    /** The indices of the {@code count} highest scores, highest first. Negative infinity is never chosen. */
    public static int[] top(double[] scores, int count) {
        Best best = new Best(Math.min(count, scores.length));
        for (int i = 0; i < scores.length; i++) {
            best.offer(i, scores[i]);
        }
        return best.items();
    }

    /** The indices of all scores above negative infinity, highest first, in the order of their nearest floats. */
    public static int[] descending(double[] scores) {
        long[] keys = new long[scores.length];
        int count = 0;
        for (int i = 0; i < scores.length; i++) {
            if (scores[i] > Double.NEGATIVE_INFINITY) {
                keys[count++] = key(i, (float) scores[i]);
            }
        }
        Arrays.sort(keys, 0, count);
        return Arrays.stream(keys, 0, count).mapToInt(Selection::itemOf).toArray();
    }

    /** Packs an item with its score, so that ascending keys have descending scores. */
    public static long key(int item, float score) {
        return (long) ordered(Float.floatToRawIntBits(-score)) << 32 | item;
    }

    public static int itemOf(long key) {
        return (int) key;
    }

    public static float scoreOf(long key) {
        return -Float.intBitsToFloat(ordered((int) (key >> 32)));
    }

    /** Turns a float's bits into an int of the same order, and back. */
    private static int ordered(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }

    /**
     * The items with the {@code count} highest scores, in ascending order, in time linear in the scores. Ties go to the
     * lower item.
     *
     * @param scores none negative, for as many of the first items
     */
    public static int[] topItems(int[] items, double[] scores, int count) {
        long least = count < scores.length ? bitsOfRank(scores, count) : 0;
        int[] above = new int[scores.length];
        int[] tied = new int[scores.length];
        int aboveCount = 0;
        int tiedCount = 0;
        for (int at = 0; at < scores.length; at++) {
            long bits = Double.doubleToRawLongBits(scores[at]);
            above[aboveCount] = items[at];
            aboveCount += (int) ((least - bits) >>> 63);
            if (bits == least) {
                tied[tiedCount++] = items[at];
            }
        }
        int[] chosen = Arrays.copyOf(above, Math.min(count, scores.length));
        Arrays.sort(tied, 0, tiedCount);
        System.arraycopy(tied, 0, chosen, aboveCount, chosen.length - aboveCount);
        Arrays.sort(chosen);
        return chosen;
    }

    /** The indices of the {@code count} highest scores above 0, in ascending order. */
    public static int[] topPositive(float[] scores, int count) {
        int[] positive = new int[scores.length];
        int found = 0;
        for (int i = 0; i < scores.length; i++) {
            positive[found] = i;
            found += scores[i] > 0 ? 1 : 0;
        }
        return found <= count
                ? Arrays.copyOf(positive, found)
                : topItems(
                        positive,
                        Arrays.stream(positive, 0, found)
                                .mapToDouble(i -> scores[i])
                                .toArray(),
                        count);
    }

    /** The bits of the score of this rank, from 1 for the highest, found a byte at a time from the top. */
    private static long bitsOfRank(double[] scores, int rank) {
        long[] left = new long[scores.length];
        for (int at = 0; at < left.length; at++) {
            left[at] = Double.doubleToRawLongBits(scores[at]);
        }
        int size = left.length;
        int wanted = rank;
        for (int shift = 56; shift >= 0 && size > 1; shift -= 8) {
            int[] counts = new int[256];
            for (int at = 0; at < size; at++) {
                counts[(int) (left[at] >>> shift) & 255]++;
            }
            int digit = 255;
            while (counts[digit] < wanted) {
                wanted -= counts[digit--];
            }
            int next = 0;
            for (int at = 0; at < size; at++) {
                left[next] = left[at];
                next += ((((int) (left[at] >>> shift) & 255) ^ digit) - 1) >>> 31;
            }
            size = next;
        }
        return left[0];
    }

    public static int argMax(double[] scores) {
        return argMaxExcept(scores, -1);
    }

    public static int argMaxExcept(double[] scores, int excluded) {
        int best = -1;
        for (int i = 0; i < scores.length; i++) {
            if (i != excluded && (best < 0 || scores[i] > scores[best])) {
                best = i;
            }
        }
        return best;
    }

    /** Keeps the highest-scoring few of a stream of items, in a heap with the worst on top. */
    public static final class Best {
        private final int[] items;
        private final double[] scores;
        private int size;

        public Best(int capacity) {
            items = new int[capacity];
            scores = new double[capacity];
        }

        /** The score below which an item is not kept. */
        public double floor() {
            return size < items.length || size == 0 ? Double.NEGATIVE_INFINITY : scores[0];
        }

        public void offer(int item, double score) {
            if (!(score > Double.NEGATIVE_INFINITY)) {
                return;
            }
            if (size < items.length) {
                int at = size++;
                for (; at > 0 && beats((at - 1) / 2, item, score); at = (at - 1) / 2) {
                    put(at, items[(at - 1) / 2], scores[(at - 1) / 2]);
                }
                put(at, item, score);
            } else if (size > 0 && !beats(0, item, score)) {
                replaceWorst(item, score);
            }
        }

        /** The kept items, best first. */
        public int[] items() {
            int[] order = range(size);
            IntArrays.quickSort(order, (a, b) -> a == b ? 0 : beats(a, items[b], scores[b]) ? -1 : 1);
            return Arrays.stream(order).map(at -> items[at]).toArray();
        }

        private void replaceWorst(int item, double score) {
            int at = 0;
            for (int child = 1; child < size; child = 2 * at + 1) {
                if (child + 1 < size && beats(child, items[child + 1], scores[child + 1])) {
                    child++;
                }
                if (beats(child, item, score)) {
                    break;
                }
                put(at, items[child], scores[child]);
                at = child;
            }
            put(at, item, score);
        }

        private boolean beats(int at, int item, double score) {
            return scores[at] > score || (scores[at] == score && items[at] < item);
        }

        private void put(int at, int item, double score) {
            items[at] = item;
            scores[at] = score;
        }
    }
}
