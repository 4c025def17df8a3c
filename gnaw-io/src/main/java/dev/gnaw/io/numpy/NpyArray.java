package dev.gnaw.io.numpy;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.math.DenseMatrix;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An array in NumPy's npy format. Only the header is read at first; each request for the values streams them into the
 * type asked for, in row-major order. Pickled arrays are recognised, and never read.
 */
public final class NpyArray {
    static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};

    private static final int MAX_HEADER = 1 << 16;
    private static final Pattern TYPE = Pattern.compile("'descr'\\s*:\\s*(?:'([^']*)'|\\[)");
    private static final Pattern ORDER = Pattern.compile("'fortran_order'\\s*:\\s*(True|False)");
    private static final Pattern SHAPE =
            Pattern.compile("'shape'\\s*:\\s*\\(((?:\\s*\\d{1,18}+L?\\s*(?:,\\s*|(?=\\)))){0,32})\\)");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final Input input;
    private final int start;
    private final ElementType type;
    private final boolean columnMajor;
    private final int[] shape;
    private final int size;

    private NpyArray(Input input, int start, String header) {
        Matcher description = TYPE.matcher(header);
        Matcher order = ORDER.matcher(header);
        Matcher lengths = SHAPE.matcher(header);
        InputException.require(description.find() && order.find() && lengths.find(), "the npy header is damaged");
        this.input = input;
        this.start = start;
        this.type = ElementType.parse(Objects.requireNonNullElse(description.group(1), ""));
        this.columnMajor = order.group(1).equals("True");
        this.shape = DIGITS.matcher(lengths.group(1))
                .results()
                .mapToInt(length -> elements(Long.parseLong(length.group())))
                .toArray();
        this.size = Arrays.stream(shape).reduce(1, (a, b) -> elements((long) a * b));
        InputException.require(
                start + (long) size * type.size() <= input.sizeBound(),
                "the file is cut short: it cannot hold an array of shape %s",
                describeShape());
    }

    public static NpyArray read(Path file) {
        return read(Input.of(file));
    }

    /**
     * Returns the array, of which only the header has been read.
     *
     * @throws FileException if that is damaged, or claims more than the file can hold
     */
    public static NpyArray read(Input input) {
        return input.read(stream -> {
            DataInputStream in = new DataInputStream(stream);
            InputException.require(Arrays.equals(in.readNBytes(MAGIC.length), MAGIC), "this is not an npy file");
            boolean first = in.readUnsignedShort() >> 8 == 1;
            long length = first
                    ? Short.toUnsignedInt(Short.reverseBytes(in.readShort()))
                    : Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
            byte[] header = new byte[Limits.check(length, MAX_HEADER, "bytes of npy header")];
            in.readFully(header);
            return new NpyArray(
                    input, (first ? 10 : 12) + header.length, new String(header, StandardCharsets.ISO_8859_1));
        });
    }

    private static int elements(long count) {
        return Limits.check(count, Limits.ARRAY_ELEMENTS, "elements in an array");
    }

    public String name() {
        return input.name();
    }

    public int[] shape() {
        return shape.clone();
    }

    public int rank() {
        return shape.length;
    }

    public int size() {
        return size;
    }

    /** As NumPy prints it, such as {@code (2708, 7)}. */
    public String describeShape() {
        return Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining(", ", "(", ")"));
    }

    public boolean isPickled() {
        return type.kind() == 'O';
    }

    /** Returns whether it holds numbers, booleans or text, and so can be read. */
    public boolean isPlain() {
        return !isPickled() && type.kind() != 'V';
    }

    public boolean isText() {
        return type.isText();
    }

    public boolean isBoolean() {
        return type.kind() == 'b';
    }

    public boolean isFloating() {
        return type.kind() == 'f';
    }

    public float[] floats() {
        return collect(Float.BYTES, float[]::new, (values, at, cursor) -> values[at] = (float) cursor.nextDouble());
    }

    public double[] doubles() {
        return collect(Double.BYTES, double[]::new, (values, at, cursor) -> values[at] = cursor.nextDouble());
    }

    /** Refuses fractions, and numbers that do not fit. */
    public int[] ints() {
        return collect(Integer.BYTES, int[]::new, (values, at, cursor) -> values[at] = cursor.nextInt());
    }

    /** Text, or whole numbers as text. */
    public List<String> strings() {
        return List.of(
                collect(48 + type.size(), String[]::new, (values, at, cursor) -> values[at] = cursor.nextText()));
    }

    /** The only element. */
    public double scalar() {
        if (size != 1) {
            throw new FileException(name(), "one number is needed, not an array of shape " + describeShape());
        }
        return doubles()[0];
    }

    /** An array of two dimensions; one of a single dimension becomes a column. */
    public DenseMatrix matrix() {
        if (rank() != 1 && rank() != 2) {
            throw new FileException(name(), "a matrix is needed, not an array of shape " + describeShape());
        }
        int columns = rank() == 1 ? 1 : shape[1];
        return collect(
                Float.BYTES,
                count -> {
                    Limits.checkMemory(4L * shape[0] * Math.max(columns, 16), "the matrix");
                    return new DenseMatrix(shape[0], columns);
                },
                (matrix, at, cursor) -> matrix.set(at / columns, at % columns, (float) cursor.nextDouble()));
    }

    /** Hands the elements to the reader in their stored order, without holding them all. */
    public <T> T stream(Function<Cursor, T> reader) {
        return input.read(in -> {
            InputException.require(
                    isPlain(),
                    "it holds %s; save it again as a plain array of numbers or strings",
                    isPickled()
                            ? "pickled Python objects, which are never loaded since they can run code"
                            : "dates, complex numbers or structured records");
            in.readNBytes(start);
            return reader.apply(new Cursor(in));
        });
    }

    private interface Store<T> {
        void put(T values, int at, Cursor cursor);
    }

    private <T> T collect(int bytesEach, IntFunction<T> allocate, Store<T> store) {
        return stream(cursor -> {
            Limits.checkMemory((long) size * bytesEach, "an array of shape " + describeShape());
            T values = allocate.apply(size);
            for (int stored = 0; stored < size; stored++) {
                store.put(values, columnMajor ? rowMajor(stored) : stored, cursor);
            }
            return values;
        });
    }

    private int rowMajor(int stored) {
        int at = 0;
        for (int length : shape) {
            at = at * length + stored % length;
            stored /= length;
        }
        return at;
    }

    /** Reads one element after another. */
    public final class Cursor {
        private final InputStream in;
        private final ByteBuffer buffer;
        private long unread = (long) size * type.size();

        private Cursor(InputStream in) {
            this.in = in;
            int elements = Math.max(1, (1 << 16) / Math.max(1, type.size()));
            this.buffer = ByteBuffer.allocate(elements * type.size())
                    .order(type.order())
                    .limit(0);
        }

        public double nextDouble() {
            return type.number(numbers());
        }

        public int nextInt() {
            long value = type.integer(numbers());
            if (value != (int) value) {
                throw new FileException(name(), value + " is too large for an index");
            }
            return (int) value;
        }

        private String nextText() {
            return isText() ? type.text(filled()) : Long.toString(type.integer(filled()));
        }

        private ByteBuffer numbers() {
            if (isText()) {
                throw new FileException(name(), "it holds text where numbers are needed");
            }
            return filled();
        }

        private ByteBuffer filled() {
            if (!buffer.hasRemaining()) {
                int wanted = (int) Math.min(unread, buffer.capacity());
                try {
                    if (in.readNBytes(buffer.array(), 0, wanted) < wanted) {
                        throw new EOFException();
                    }
                } catch (IOException e) {
                    throw new FileException(name(), e);
                }
                unread -= wanted;
                buffer.clear().limit(wanted);
            }
            return buffer;
        }
    }
}
