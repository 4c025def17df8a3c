package dev.gnaw.math.kernel;

/** The exponential, with the constants that its vector form shares. */
public final class Exp {
    static final float LIMIT = 87;
    static final float LOG2_E = 1.442695f;
    static final float LN2_HIGH = 0x1.63p-1f;
    static final float LN2_LOW = -2.1219444e-4f;

    /** Adding this to a small float rounds it to a whole number, which then sits in the low bits. */
    static final float ROUNDER = 0x1.8p23f;

    private Exp() {}

    /** 2^k e^r, with a Taylor series for the small r. */
    public static float of(float x) {
        float bounded = x < -LIMIT ? -LIMIT : x > LIMIT ? LIMIT : x;
        float shifted = bounded * LOG2_E + ROUNDER;
        float k = shifted - ROUNDER;
        float r = bounded - k * LN2_HIGH - k * LN2_LOW;
        float square = r * r;
        float series =
                1 + r + square * (1f / 2 + r * (1f / 6) + square * (1f / 24 + r * (1f / 120) + square * (1f / 720)));
        return series * Float.intBitsToFloat((Float.floatToRawIntBits(shifted) + 127) << 23);
    }
}
