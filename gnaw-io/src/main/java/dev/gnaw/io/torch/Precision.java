package dev.gnaw.io.torch;

import dev.gnaw.io.numpy.ElementType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The floating-point types that weights are stored in, under safetensors' names. */
enum Precision {
    F64("DoubleStorage", 8, 1e-3),
    F32("FloatStorage", 4, 1e-3),
    F16("HalfStorage", 2, 5e-3),
    BF16("BFloat16Storage", 2, 3e-2);

    private final String torchName;
    final int bytes;

    /** How far rounding may move logits, as a share of their range, on a GPU too. */
    final double tolerance;

    Precision(String torchName, int bytes, double tolerance) {
        this.torchName = torchName;
        this.bytes = bytes;
        this.tolerance = tolerance;
    }

    static Optional<Precision> named(String name) {
        return Arrays.stream(values())
                .filter(precision -> precision.name().equals(name) || precision.torchName.equals(name))
                .findFirst();
    }

    float read(ByteBuffer storage, int index) {
        int at = index * bytes;
        return switch (this) {
            case F64 -> (float) storage.getDouble(at);
            case F32 -> storage.getFloat(at);
            case F16 -> (float) ElementType.half(storage.getShort(at));
            case BF16 -> Float.intBitsToFloat(storage.getShort(at) << 16);
        };
    }
}
