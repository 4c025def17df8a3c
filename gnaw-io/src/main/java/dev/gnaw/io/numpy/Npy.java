package dev.gnaw.io.numpy;

import dev.gnaw.io.AtomicFile;
import dev.gnaw.math.DenseMatrix;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** An array on its way into NumPy's npy format. Elements are asked for once, in order, as they are written. */
public final class Npy {
    private static final int ALIGNMENT = 64;

    private final String type;
    private final int elementBytes;
    private final int[] shape;
    private final Elements elements;

    private interface Elements {
        void put(int index, ByteBuffer out);
    }

    private Npy(String type, int elementBytes, int[] shape, Elements elements) {
        this.type = type;
        this.elementBytes = elementBytes;
        this.shape = shape;
        this.elements = elements;
    }

    /** As float32. */
    public static Npy of(DenseMatrix matrix) {
        int columns = matrix.columns();
        return floats(i -> matrix.get(i / columns, i % columns), matrix.rows(), columns);
    }

    /** As int64, which is what PyTorch wants of labels and indices. */
    public static Npy of(int[] values) {
        return longs(i -> values[i], values.length);
    }

    /** A single int64. */
    public static Npy scalar(int value) {
        return longs(i -> value);
    }

    public static Npy of(List<String> texts) {
        int width = Math.max(1, texts.stream().mapToInt(String::length).max().orElse(0));
        return new Npy("<U" + width, 4 * width, new int[] {texts.size()}, (i, out) -> {
            for (int codePoint : Arrays.copyOf(texts.get(i).codePoints().toArray(), width)) {
                out.putInt(codePoint);
            }
        });
    }

    public static Npy floats(IntToDoubleFunction element, int... shape) {
        return new Npy("<f4", Float.BYTES, shape, (i, out) -> out.putFloat((float) element.applyAsDouble(i)));
    }

    public static Npy ints(IntUnaryOperator element, int... shape) {
        return new Npy("<i4", Integer.BYTES, shape, (i, out) -> out.putInt(element.applyAsInt(i)));
    }

    public static Npy longs(IntUnaryOperator element, int... shape) {
        return new Npy("<i8", Long.BYTES, shape, (i, out) -> out.putLong(element.applyAsInt(i)));
    }

    /** Writes the file whole or not at all. */
    public void write(Path file) {
        AtomicFile.write(file, this::writeTo);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(header());
        ByteBuffer buffer = ByteBuffer.allocate(Math.max(elementBytes, 1 << 16)).order(ByteOrder.LITTLE_ENDIAN);
        int size = size();
        for (int i = 0; i < size; i++) {
            if (buffer.remaining() < elementBytes) {
                out.write(buffer.array(), 0, buffer.position());
                buffer.clear();
            }
            elements.put(i, buffer);
        }
        out.write(buffer.array(), 0, buffer.position());
    }

    long byteCount() {
        return (long) size() * elementBytes;
    }

    private int size() {
        return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    }

    private byte[] header() {
        String lengths = Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        String text = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + lengths
                + (shape.length == 1 ? "," : "") + "), }";
        int preamble = NpyArray.MAGIC.length + 4;
        text += " ".repeat(Math.floorMod(-(preamble + text.length() + 1), ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(preamble + text.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(NpyArray.MAGIC)
                .put(new byte[] {1, 0})
                .putShort((short) text.length())
                .put(text.getBytes(StandardCharsets.US_ASCII))
                .array();
    }
}
