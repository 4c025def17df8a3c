package dev.gnaw.math.kernel;

/** The kernels in plain loops: the fallback, and the twin that the vector kernels are tested against. */
final class ScalarKernels implements Kernels {
    @Override
    public void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow) {
        for (int i = fromRow; i < toRow; i++) {
            for (int k = a.fromDepth(); k < a.toDepth(); k++) {
                addScaled(a.data()[i * a.rowStep() + k * a.depthStep()], b, k * stride, c, i * stride, stride);
            }
        }
    }

    @Override
    public void gather(Rows rows, float[] weights, float[] in, float[] out, int stride) {
        for (int i = rows.from(); i < rows.to(); i++) {
            for (int e = rows.offsets()[i]; e < rows.offsets()[i + 1]; e++) {
                addScaled(weights[e], in, rows.columns()[e] * stride, out, i * stride, stride);
            }
        }
    }

    @Override
    public void scatter(Rows rows, float[] weights, float[] in, float[] out, int stride, int from, int to) {
        for (int i = rows.from(); i < rows.to(); i++) {
            for (int e = rows.offsets()[i]; e < rows.offsets()[i + 1]; e++) {
                addScaled(weights[e], in, i * stride + from, out, rows.columns()[e] * stride + from, to - from);
            }
        }
    }

    @Override
    public void addDots(Rows rows, float[] left, float[] right, int stride, float[] sums) {
        for (int i = rows.from(); i < rows.to(); i++) {
            for (int e = rows.offsets()[i]; e < rows.offsets()[i + 1]; e++) {
                sums[e] += dot(left, i * stride, right, rows.columns()[e] * stride, stride);
            }
        }
    }

    @Override
    public void addSquaredDistances(Rows rows, float[] left, float[] right, int stride, float[] sums) {
        float[] offset = new float[stride];
        for (int i = rows.from(); i < rows.to(); i++) {
            for (int e = rows.offsets()[i]; e < rows.offsets()[i + 1]; e++) {
                System.arraycopy(left, i * stride, offset, 0, stride);
                addScaled(-1, right, rows.columns()[e] * stride, offset, 0, stride);
                sums[e] += dot(offset, 0, offset, 0, stride);
            }
        }
    }

    @Override
    public void medians(Rows rows, float[] weights, float[] in, int stride, float[] medians, int[] holders) {
        ScalarMedians.find(rows, weights, in, stride, medians, holders);
    }

    @Override
    public void attend(Rows rows, AttentionInputs inputs, float[] out) {
        new ScalarAttention(rows, inputs).forward(out);
    }

    @Override
    public void attendBackward(
            Rows rows, AttentionInputs inputs, float[] out, float[] gradient, AttentionInputs.Sums sums) {
        new ScalarAttention(rows, inputs).backward(out, gradient, sums);
    }

    @Override
    public void scale(float factor, float[] x, int at, int length) {
        for (int i = at; i < at + length; i++) {
            x[i] *= factor;
        }
    }

    @Override
    public void scaleOrClear(int[] masks, float factor, float[] x, int at) {
        for (int i = 0; i < masks.length * WIDTH; i++) {
            x[at + i] *= factor * (masks[i / WIDTH] >>> (i % WIDTH) & 1);
        }
    }

    @Override
    public void scaleEach(float[] x, int xAt, float[] y, int yAt, int length) {
        for (int i = 0; i < length; i++) {
            y[yAt + i] *= x[xAt + i];
        }
    }

    @Override
    public void addScaled(float scale, float[] x, int xAt, float[] y, int yAt, int length) {
        for (int i = 0; i < length; i++) {
            y[yAt + i] = fma(scale, x[xAt + i], y[yAt + i]);
        }
    }

    @Override
    public float dot(float[] x, int xAt, float[] y, int yAt, int length) {
        float[] sums = new float[WIDTH];
        for (int i = 0; i < length; i++) {
            sums[i % WIDTH] = fma(x[xAt + i], y[yAt + i], sums[i % WIDTH]);
        }
        return fold(sums, 0);
    }

    /** The sum of sixteen running sums, folded in halves. */
    static float fold(float[] s, int at) {
        float s0 = (s[at] + s[at + 8]) + (s[at + 4] + s[at + 12]);
        float s1 = (s[at + 1] + s[at + 9]) + (s[at + 5] + s[at + 13]);
        float s2 = (s[at + 2] + s[at + 10]) + (s[at + 6] + s[at + 14]);
        float s3 = (s[at + 3] + s[at + 11]) + (s[at + 7] + s[at + 15]);
        return (s0 + s2) + (s1 + s3);
    }

    @Override
    public void gate(float[] gate, float leak, float[] x, float[] y, int from, int to) {
        for (int i = from; i < to; i++) {
            y[i] = gate[i] > 0 ? x[i] : x[i] * leak;
        }
    }

    @Override
    public float largest(float[] x, int at, int count, int excluded) {
        float top = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            top = i == excluded ? top : Math.max(top, x[at + i]);
        }
        return top;
    }

    @Override
    public void addProduct(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int length) {
        for (int i = 0; i < length; i++) {
            z[zAt + i] = fma(x[xAt + i], y[yAt + i], z[zAt + i]);
        }
    }

    @Override
    public void exponentiate(float[] x, int at, int length, float ceiling) {
        for (int i = at; i < at + length; i++) {
            x[i] = Exp.of(x[i] > ceiling ? ceiling : x[i]);
        }
    }

    static float fma(float a, float b, float sum) {
        return Hardware.HAS_FMA ? Math.fma(a, b, sum) : a * b + sum;
    }
}
