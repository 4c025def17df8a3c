package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.io.Csv;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.math.DenseMatrix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model's output in a file, with a row for each node, of any {@link OutputKind}. */
public final class Logits {
    /** Past this logit, a probability's rounding to float32 makes an error of more than 0.0005. */
    private static final double SATURATED = 9;

    private final DenseMatrix values;
    private final double floor;

    /** How far two outputs are apart, as shares of the range of the logits. */
    record Gap(double typical, double largest) {}

    private Logits(DenseMatrix values, double floor) {
        this.values = values;
        this.floor = floor;
    }

    /** Refuses a file name that {@link #write} would refuse, before any work is done. */
    public static void checkName(Path file) {
        InputException.require(
                hasExtension(file, ".npy") || hasExtension(file, ".csv"),
                "%s: logits are written as .npy or .csv",
                file);
    }

    /** Writes a .npy of float32, or a .csv with a column of node ids and a column for each class. */
    public static void write(Path file, DenseMatrix logits, List<String> nodeIds, List<String> classNames) {
        checkName(file);
        if (logits.rows() != nodeIds.size() || logits.columns() != classNames.size()) {
            throw new IllegalArgumentException("every row needs an id, and every column a name");
        }
        if (hasExtension(file, ".npy")) {
            Npy.of(logits).write(file);
            return;
        }
        Csv.write(file, csv -> {
            csv.row(Stream.concat(Stream.of("node"), classNames.stream()).toList());
            for (int node = 0; node < logits.rows(); node++) {
                List<Object> cells = new ArrayList<>(List.of(nodeIds.get(node)));
                for (int c = 0; c < logits.columns(); c++) {
                    cells.add(logits.get(node, c));
                }
                csv.row(cells);
            }
        });
    }

    private static boolean hasExtension(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }

    /** Reads logits, log-probabilities or probabilities from an npy file. With 0 classes, any number will do. */
    static Logits read(Input input, int nodes, int classes) {
        return interpretations(input, nodes, classes).get(0);
    }

    /** All that the file's numbers can mean, the likeliest first. Only a single column leaves any doubt. */
    static List<Logits> interpretations(Input input, int nodes, int classes) {
        DenseMatrix values = output(input, nodes, classes);
        return OutputKind.candidates(values).stream()
                .map(kind -> of(values, kind))
                .toList();
    }

    /** Returns the numbers as the model wrote them. */
    static DenseMatrix output(Input input, int nodes, int classes) {
        NpyArray array = NpyArray.read(input);
        return FileException.naming(input.name(), () -> {
            int[] shape = array.shape();
            // A column of integers holds predicted classes, not scores.
            boolean binary = (classes == 0 || classes == 2)
                    && array.isFloating()
                    && (Arrays.equals(shape, new int[] {nodes}) || Arrays.equals(shape, new int[] {nodes, 1}));
            boolean columnAClass =
                    shape.length == 2 && shape[0] == nodes && (classes == 0 ? shape[1] > 1 : shape[1] == classes);
            InputException.require(
                    binary || columnAClass,
                    "the shape is %s, but it must be (%d, %s): a row for each node of the graph, and a column for"
                            + " each class%s",
                    array.describeShape(),
                    nodes,
                    classes == 0 ? "classes" : classes,
                    classes == 2 ? ", or one column of floating-point scores" : "");
            DenseMatrix values = array.matrix();
            InputException.require(
                    IntStream.range(0, values.data().length).allMatch(i -> Float.isFinite(values.data()[i])),
                    "it holds NaN or an infinity");
            return values;
        });
    }

    private static Logits of(DenseMatrix output, OutputKind kind) {
        double floor = kind.isLinear(output.columns())
                ? Double.NEGATIVE_INFINITY
                : output.columns() == 1 ? -SATURATED : StrictMath.log(OutputKind.LEAST_PROBABILITY) / 2;
        return new Logits(kind.logits(output.rows(), output.columns(), output::get), floor);
    }

    DenseMatrix values() {
        return values;
    }

    /** Compares each row below its largest element, down to the depth that the file can show. */
    Gap gapTo(DenseMatrix other) {
        double range = Float.MIN_NORMAL;
        double squares = 0;
        double largest = 0;
        for (int node = 0; node < values.rows(); node++) {
            double top = values.get(node, values.argMax(node));
            double otherTop = other.get(node, other.argMax(node));
            for (int c = 0; c < values.columns(); c++) {
                double depth = Math.max(values.get(node, c) - top, floor);
                double error = Math.abs(depth - Math.max(other.get(node, c) - otherTop, floor));
                range = Math.max(range, -depth);
                squares += error * error;
                largest = Math.max(largest, error);
            }
        }
        return new Gap(Math.sqrt(squares / values.storedCount()) / range, largest / range);
    }
}
