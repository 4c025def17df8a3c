package dev.gnaw.io.served;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import dev.gnaw.io.Limits;
import dev.gnaw.math.DenseMatrix;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An array as it crosses the pipe: little-endian, row by row. */
final class NumberArray {
    /** The types of element, under NumPy's names. */
    enum Type {
        UINT8(1),
        INT32(4),
        FLOAT32(4),
        FLOAT64(8);

        private final int bytes;

        Type(int bytes) {
            this.bytes = bytes;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        static Type named(String label) {
            return Arrays.stream(values())
                    .filter(type -> type.label().equals(label))
                    .findFirst()
                    .orElseThrow(() -> Names.unknown(
                            "type of array",
                            label,
                            Arrays.stream(values()).map(Type::label).toList()));
        }
    }

    private final Type type;
    private final int[] shape;
    private final ByteBuffer buffer;
    private final int columns;

    /** An array of zeros. */
    NumberArray(Type type, int... shape) {
        double width = 1;
        for (int axis = 1; axis < shape.length; axis++) {
            width *= shape[axis];
        }
        double bytes = type.bytes * width * (shape.length == 0 ? 1 : shape[0]);
        InputException.require(
                bytes >= 0 && width >= 0 && bytes <= Limits.ARRAY_ELEMENTS,
                "an array cannot have the shape %s; the limit is 2 GB",
                IntList.of(shape));
        this.type = type;
        this.shape = shape.clone();
        this.buffer = ByteBuffer.allocate((int) bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.columns = (int) width;
    }

    static NumberArray of(int[] values, int... shape) {
        NumberArray array = new NumberArray(Type.INT32, shape);
        array.buffer.asIntBuffer().put(values);
        return array;
    }

    static NumberArray of(DenseMatrix matrix) {
        NumberArray array = new NumberArray(Type.FLOAT32, matrix.rows(), matrix.columns());
        array.buffer.asFloatBuffer().put(matrix.toArray());
        return array;
    }

    Type type() {
        return type;
    }

    List<Integer> shape() {
        return IntList.of(shape);
    }

    /** As Python writes it, such as {@code (2708, 7)}. */
    String describeShape() {
        return shape().stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", shape.length == 1 ? ",)" : ")"));
    }

    /** Whether it is a matrix of this shape. A vector counts as one column. */
    boolean is(int rows, int columnCount) {
        return (shape.length == 1 || shape.length == 2) && shape[0] == rows && columns == columnCount;
    }

    int rows() {
        return shape.length == 0 ? 0 : shape[0];
    }

    int columns() {
        return columns;
    }

    boolean isFloating() {
        return type == Type.FLOAT32 || type == Type.FLOAT64;
    }

    /** The array's own storage. */
    byte[] bytes() {
        return buffer.array();
    }

    double get(int row, int column) {
        int at = (row * columns + column) * type.bytes;
        return switch (type) {
            case UINT8 -> Byte.toUnsignedInt(buffer.get(at));
            case INT32 -> buffer.getInt(at);
            case FLOAT32 -> buffer.getFloat(at);
            case FLOAT64 -> buffer.getDouble(at);
        };
    }

    int[] intRow(int row) {
        return IntStream.range(0, columns).map(column -> (int) get(row, column)).toArray();
    }

    DenseMatrix matrix() {
        if (type != Type.FLOAT32) {
            return DenseMatrix.tabulate(rows(), columns, this::get);
        }
        DenseMatrix matrix = new DenseMatrix(rows(), columns);
        FloatBuffer floats = buffer.asFloatBuffer();
        for (int row = 0; row < matrix.rows(); row++) {
            floats.get(matrix.data(), row * matrix.stride(), columns);
        }
        return matrix;
    }

    /** Returns the {@link #matrix}, unless it holds NaN or an infinity. */
    Optional<DenseMatrix> finiteMatrix() {
        DenseMatrix matrix = matrix();
        for (float value : matrix.data()) {
            if (!Float.isFinite(value)) {
                return Optional.empty();
            }
        }
        return Optional.of(matrix);
    }
}
