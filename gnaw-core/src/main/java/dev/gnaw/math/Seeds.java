package dev.gnaw.math;

import java.util.SplittableRandom;

/** Seeds derive from a parent seed and the name of a step, so adding a step changes no other number. */
public final class Seeds {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private Seeds() {}

    public static long derive(long seed, String step) {
        long state = derive(seed, step.length());
        for (int i = 0; i < step.length(); i++) {
            state = derive(state, step.charAt(i));
        }
        return state;
    }

    /** Output {@code index} of the SplitMix64 sequence that starts at the seed. */
    public static long derive(long seed, long index) {
        long z = seed + (index + 1) * GOLDEN_GAMMA;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    public static SplittableRandom random(long seed, String step) {
        return new SplittableRandom(derive(seed, step));
    }
}
