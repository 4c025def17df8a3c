package dev.gnaw.math;

import static dev.gnaw.math.VectorKernels.LANES;
import static dev.gnaw.math.VectorKernels.SPECIES;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * The sparse products with a weight for each head, for {@link VectorKernels}. The heads of one vector of columns always
 * lie in one vector of weights, so a shuffle brings each weight to its head's lanes.
 */
final class VectorHeads {
    private VectorHeads() {}

    static void gather(Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int fromRow, int toRow) {
        int stride = in.stride();
        for (int j = 0; j < in.columns(); j += LANES) {
            int heads = Kernels.headOf(j, weights, in) / LANES * LANES;
            VectorShuffle<Float> toLanes = toLanes(j, weights, in);
            for (int i = fromRow; i < toRow; i++) {
                FloatVector sum = fromArray(SPECIES, out.data(), i * stride + j);
                for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
                    sum = fromArray(SPECIES, weights.data(), e * weights.stride() + heads)
                            .rearrange(toLanes)
                            .fma(fromArray(SPECIES, in.data(), entries.column(e) * stride + j), sum);
                }
                sum.intoArray(out.data(), i * stride + j);
            }
        }
    }

    static void scatter(Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int from, int to) {
        int stride = in.stride();
        for (int j = from; j < to; j += LANES) {
            int heads = Kernels.headOf(j, weights, in) / LANES * LANES;
            VectorShuffle<Float> toLanes = toLanes(j, weights, in);
            for (int i = 0; i < in.rows(); i++) {
                FloatVector source = fromArray(SPECIES, in.data(), i * stride + j);
                for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
                    int target = entries.column(e) * stride + j;
                    fromArray(SPECIES, weights.data(), e * weights.stride() + heads)
                            .rearrange(toLanes)
                            .fma(source, fromArray(SPECIES, out.data(), target))
                            .intoArray(out.data(), target);
                }
            }
        }
    }

    private static VectorShuffle<Float> toLanes(int column, DenseMatrix weights, DenseMatrix in) {
        return VectorShuffle.fromOp(SPECIES, lane -> Kernels.headOf(column + lane, weights, in) % LANES);
    }
}
