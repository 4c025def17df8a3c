package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.Archive;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.Triplets;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.math.Matrix;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5File;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;

/** Reads a MATLAB 5 file, under the names that papers give their matrices. Cells, structs and objects are never used. */
final class MatlabFile {
    private static final List<String> ADJACENCY = List.of("network", "homo", "adj", "adjacency", "a", "w", "net");
    private static final List<String> FEATURES = List.of("attributes", "features", "feature", "x", "attrb", "fea");
    private static final List<String> LABELS = List.of("label", "labels", "y", "gnd", "group", "class");
    private static final Set<MatlabType> NUMERIC = EnumSet.of(
            MatlabType.Sparse,
            MatlabType.Double,
            MatlabType.Single,
            MatlabType.Int8,
            MatlabType.UInt8,
            MatlabType.Int16,
            MatlabType.UInt16,
            MatlabType.Int32,
            MatlabType.UInt32,
            MatlabType.Int64,
            MatlabType.UInt64);

    private final Input input;

    /** The shape of each real matrix in the file. */
    private final Map<String, int[]> shapes = new LinkedHashMap<>();

    private final Set<String> unread = new LinkedHashSet<>();

    MatlabFile(Input input) {
        this.input = input;
        InputException.require(
                input.signature(6).equals("MATLAB"),
                "this is not a MATLAB 5 file; save it with scipy.io.savemat, or with save(file, '-v7')");
        parse(
                header -> {
                    unread.add(header.getName());
                    if (NUMERIC.contains(header.getType())
                            && !header.isComplex()
                            && header.getDimensions().length == 2) {
                        shapes.put(header.getName(), header.getDimensions());
                    }
                    return false;
                },
                file -> file);
    }

    void read(RawGraph graph) {
        String adjacency = find(ADJACENCY)
                .or(() -> only(shape -> shape[0] == shape[1] && shape[0] > 1))
                .orElseThrow(() -> missing("the adjacency matrix", "Network"));
        int[] shape = shape(adjacency);
        graph.closeSquare(0, shape[0], shape[1]);
        forEach(adjacency, graph::addEdge);
        find(FEATURES).ifPresent(name -> graph.tables().put(FileRole.FEATURES, features(name)));
        find(LABELS).ifPresent(name -> graph.tables().put(FileRole.LABELS, labels(name)));
        noteUnread(graph.notes());
    }

    /** Features or labels from a file of their own. */
    NodeTable read(FileRole role, Notes notes) {
        boolean labels = role == FileRole.LABELS;
        String name = find(labels ? LABELS : FEATURES)
                .or(() -> only(shape -> true))
                .orElseThrow(() -> labels ? missing("the labels", "Label") : missing("the features", "Attributes"));
        NodeTable table = labels ? labels(name) : features(name);
        noteUnread(notes);
        return table;
    }

    /** Papers store measurements sparsely too, so here that is no sign of counts. */
    private NodeTable features(String name) {
        Limits.check(shape(name)[1], Limits.FEATURES, "features");
        return NodeTable.of(
                input.name(), new FeatureMatrix(matrix(name), List.of(), FeatureMatrix.Content.MEASUREMENTS));
    }

    private NodeTable labels(String name) {
        return LabelArrays.of(input.name(), matrix(name));
    }

    private Optional<String> find(List<String> candidates) {
        return candidates.stream()
                .flatMap(candidate -> shapes.keySet().stream().filter(candidate::equalsIgnoreCase))
                .findFirst();
    }

    private Optional<String> only(Predicate<int[]> test) {
        List<String> fitting =
                shapes.keySet().stream().filter(name -> test.test(shape(name))).toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    private InputException missing(String what, String name) {
        return new InputException("cannot tell which of the variables " + Notes.list(List.copyOf(unread)) + " holds "
                + what + "; save it as a matrix called " + name);
    }

    private void noteUnread(Notes notes) {
        if (!unread.isEmpty()) {
            notes.add("Did not read %s in %s.", Notes.list(List.copyOf(unread)), input.name());
        }
    }

    private int[] shape(String name) {
        return Objects.requireNonNull(shapes.get(name));
    }

    private Matrix matrix(String name) {
        int rows = Limits.check(shape(name)[0], Limits.NODES, "rows");
        int columns = Limits.check(shape(name)[1], Limits.NODES, "columns");
        Triplets triplets = new Triplets();
        forEach(name, triplets::add);
        Matrix matrix = triplets.toMatrix(rows, columns, Float::sum);
        return 2 * matrix.storedCount() > (long) rows * columns ? matrix.toDense() : matrix;
    }

    private void forEach(String name, Triplets.Visitor visitor) {
        unread.remove(name);
        int[] shape = shape(name);
        Sparse.SparseConsumer nonZero = (row, column, real, imaginary) -> {
            if (real != 0) {
                visitor.visit(Objects.checkIndex(row, shape[0]), column, (float) real);
            }
        };
        parse(header -> header.getName().equals(name) && NUMERIC.contains(header.getType()), file -> {
            var matrix = file.getMatrix(name);
            if (matrix instanceof Sparse sparse) {
                sparse.forEach(nonZero);
            } else {
                for (int at = 0; at < matrix.getNumElements(); at++) {
                    nonZero.accept(at % shape[0], at / shape[0], matrix.getDouble(at), 0);
                }
            }
            return file;
        });
    }

    /** Reads the variables that pass the filter, and hands them on. */
    private void parse(Mat5Reader.EntryFilter filter, UnaryOperator<Mat5File> action) {
        input.read(in -> {
            try {
                return action.apply(Mat5.newReader(Sources.wrapInputStream(new BufferedInputStream(in), 1 << 16))
                        .setEntryFilter(filter)
                        .setBufferAllocator(new CheckedAllocator(input.sizeBound()))
                        .disableSubsystemProcessing()
                        .readMat());
            } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
                // The library reports damage with exceptions of many kinds, and believes the sizes that an object
                // claims.
                throw FileException.causeOf(e, "this MATLAB file is cut short, damaged or too large for the memory");
            }
        });
    }

    /** Checks each size that the file claims, before memory is set aside for it. */
    private record CheckedAllocator(long fileSize) implements BufferAllocator {
        @Override
        public ByteBuffer allocate(int bytes) {
            InputException.require(
                    bytes >= 0 && bytes / Archive.MAX_DEFLATE_RATIO <= fileSize,
                    "a variable claims more bytes than the file can hold");
            Limits.checkMemory(2L * bytes, "a variable");
            return ByteBuffer.allocate(bytes);
        }

        @Override
        public void release(ByteBuffer buffer) {}
    }
}
