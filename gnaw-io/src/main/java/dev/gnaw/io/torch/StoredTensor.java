package dev.gnaw.io.torch;

import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import dev.gnaw.math.DenseMatrix;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * A tensor in a file, whose numbers are read only if they are asked for. As in PyTorch, it is a view of a storage:
 * element (i, j) lies at {@code offset + i strides[0] + j strides[1]}.
 */
public record StoredTensor(String type, Supplier<ByteBuffer> storage, int offset, int[] shape, int[] strides) {
    static final int MOST_NUMBERS = 250_000_000;
    static final int MOST_DIMENSIONS = 8;

    public StoredTensor {
        InputException.require(
                shape.length == strides.length && shape.length <= MOST_DIMENSIONS && offset >= 0,
                "a tensor's description is damaged");
        InputException.require(
                Arrays.stream(strides).allMatch(stride -> stride >= 0), "a tensor has a negative stride");
    }

    /** With the last index running fastest. */
    static StoredTensor contiguous(String type, ByteBuffer bytes, int[] shape) {
        int[] strides = new int[shape.length];
        for (int axis = shape.length - 1, step = 1; axis >= 0; axis--) {
            strides[axis] = step;
            step = count(step, shape[axis]);
        }
        return new StoredTensor(type, () -> bytes, 0, shape, strides);
    }

    /** A tensor whose layout is not read. It can be named, and left out. */
    static StoredTensor unreadable() {
        return contiguous("unreadable", ByteBuffer.allocate(0), new int[0]);
    }

    private static int count(int outer, int inner) {
        return Limits.check((long) outer * inner, MOST_NUMBERS, "numbers in a tensor");
    }

    int size() {
        return Arrays.stream(shape).reduce(1, StoredTensor::count);
    }

    public boolean hasShape(int... lengths) {
        return Arrays.equals(shape, lengths);
    }

    Precision precision() {
        return Precision.named(type)
                .orElseThrow(
                        () -> new InputException("only float16, bfloat16, float32 and float64 weights can be read"));
    }

    /** The last two dimensions, of a tensor whose others have length 1. A vector becomes a row. */
    DenseMatrix matrix() {
        int last = shape.length - 1;
        int rows = last == 0 ? 1 : shape[last - 1];
        long rowStep = last == 0 ? 0 : strides[last - 1];
        long columnStep = strides[last];
        Precision precision = precision();
        ByteBuffer bytes = storage.get();
        int stored = bytes.limit() / precision.bytes;
        InputException.require(
                size() <= stored && offset + (rows - 1) * rowStep + (shape[last] - 1) * columnStep < stored,
                "it reaches past the end of its storage");
        Limits.checkMemory(4L * rows * Math.max(shape[last], 16), "it");
        return DenseMatrix.tabulate(rows, shape[last], (i, j) -> {
            float value = precision.read(bytes, (int) (offset + i * rowStep + j * columnStep));
            if (!Float.isFinite(value)) {
                throw new InputException("it holds " + value + "; weights must be finite numbers");
            }
            return value;
        });
    }

    /** Of a tensor of two dimensions. */
    StoredTensor transposed() {
        return new StoredTensor(
                type, storage, offset, new int[] {shape[1], shape[0]}, new int[] {strides[1], strides[0]});
    }
}
