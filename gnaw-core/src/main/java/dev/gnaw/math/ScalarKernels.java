package dev.gnaw.math;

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
    public void gather(Sparsity entries, float[] weights, float[] in, float[] out, int stride, int fromRow, int toRow) {
        for (int i = fromRow; i < toRow; i++) {
            for (int e = entries.start(i); e < entries.end(i); e++) {
                addScaled(weights[e], in, entries.column(e) * stride, out, i * stride, stride);
            }
        }
    }

    @Override
    public void scatter(
            Sparsity entries, float[] weights, int rows, float[] in, float[] out, int stride, int from, int to) {
        for (int i = 0; i < rows; i++) {
            for (int e = entries.start(i); e < entries.end(i); e++) {
                addScaled(weights[e], in, i * stride + from, out, entries.column(e) * stride + from, to - from);
            }
        }
    }

    @Override
    public void gatherHeads(
            Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int fromRow, int toRow) {
        for (int j = 0; j < in.columns(); j++) {
            int head = Kernels.headOf(j, weights, in);
            for (int i = fromRow; i < toRow; i++) {
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    out.set(i, j, fma(weights.get(e, head), in.get(entries.column(e), j), out.get(i, j)));
                }
            }
        }
    }

    @Override
    public void scatterHeads(Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int from, int to) {
        for (int j = from; j < to; j++) {
            int head = Kernels.headOf(j, weights, in);
            for (int i = 0; i < in.rows(); i++) {
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    int target = entries.column(e);
                    out.set(target, j, fma(weights.get(e, head), in.get(i, j), out.get(target, j)));
                }
            }
        }
    }

    @Override
    public void scale(float factor, float[] x, int at, int length) {
        for (int i = at; i < at + length; i++) {
            x[i] *= factor;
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
        for (int half = WIDTH / 2; half > 0; half /= 2) {
            for (int i = 0; i < half; i++) {
                sums[i] += sums[i + half];
            }
        }
        return sums[0];
    }

    @Override
    public void gate(float[] gate, float leak, float[] x, int from, int to) {
        for (int i = from; i < to; i++) {
            x[i] = gate[i] > 0 ? x[i] : x[i] * leak;
        }
    }

    @Override
    public void addProduct(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int length) {
        for (int i = 0; i < length; i++) {
            z[zAt + i] = fma(x[xAt + i], y[yAt + i], z[zAt + i]);
        }
    }

    @Override
    public void raise(float[] x, int xAt, float[] y, int yAt, int length) {
        for (int i = 0; i < length; i++) {
            y[yAt + i] = y[yAt + i] < x[xAt + i] ? x[xAt + i] : y[yAt + i];
        }
    }

    @Override
    public void exponentiate(float[] x, float ceiling) {
        for (int i = 0; i < x.length; i++) {
            x[i] = Exponentials.exp(x[i] > ceiling ? ceiling : x[i]);
        }
    }

    private static float fma(float a, float b, float sum) {
        return Hardware.HAS_FMA ? Math.fma(a, b, sum) : a * b + sum;
    }
}
