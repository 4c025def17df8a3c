package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.Archive;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.markup.Gml;
import dev.gnaw.io.graph.markup.GraphMl;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The files of one graph, with the edges read.
 *
 * @param name what results call the graph
 * @param others the remaining files, which the user named or a folder or an archive holds
 */
public record GraphFiles(String name, RawGraph graph, Map<FileRole, Input> others) {
    /**
     * Reads a graph's own file, folder or archive. The given files replace any that it holds in the same roles.
     *
     * @throws InputException if it holds no graph, or a damaged one
     */
    public static GraphFiles open(Path path, Map<FileRole, Path> given, ReadOptions options, Notes notes) {
        Map<FileRole, Input> files = new EnumMap<>(FileRole.class);
        given.forEach((role, file) -> files.put(role, Input.of(file)));
        Input own = Files.isDirectory(path) ? null : Input.of(path);
        Map<String, Input> members = new TreeMap<>(own == null ? GraphFolder.list(path) : members(own));
        members.replaceAll((member, file) -> file.withCharset(options.charset()));
        files.replaceAll((role, file) -> file.withCharset(options.charset()));

        RawGraph graph = new RawGraph(notes);
        Optional<OgbFolder> ogb = OgbFolder.find(members);
        if (ogb.isPresent()) {
            ogb.get().read(graph);
        } else {
            GraphFolder.assignRoles(members, files, notes);
            readEdges(Objects.requireNonNull(files.remove(FileRole.EDGES)), options, graph);
        }
        InputException.require(
                !options.describesEnds() || !graph.endNames().isEmpty(),
                "--edge-columns and --bipartite describe a table of edges, and this is none");
        String name =
                own == null ? String.valueOf(path.toAbsolutePath().normalize().getFileName()) : own.stem();
        return new GraphFiles(name, graph, files);
    }

    private static Map<String, Input> members(Input file) {
        return switch (FileFormat.of(file)) {
            case ZIP -> GraphFolder.withoutClutter(Archive.members(file));
            case TAR -> GraphFolder.withoutClutter(Archive.tarMembers(file));
            default -> Map.of(file.name(), file);
        };
    }

    /** Hands a single file to the reader of its format. */
    public static void readEdges(Input file, ReadOptions options, RawGraph graph) {
        FileException.naming(file.name(), () -> {
            switch (FileFormat.of(file)) {
                case TABLE -> EdgeTable.read(Table.of(file), options, graph);
                case NPY -> NumpyGraph.read(NpyArray.read(file), graph);
                case NPZ -> NumpyGraph.read(Npz.read(file), graph);
                case MATLAB -> new MatlabFile(file).read(graph);
                case MATRIX_MARKET -> MatrixMarket.read(file, graph);
                case GML -> Gml.read(file, graph);
                case GRAPHML -> GraphMl.read(file, graph);
                case JSON -> throw new InputException("edges are not read from JSON; save them as CSV or GraphML");
                case ZIP, TAR ->
                    throw new InputException("this is an archive, where one file is needed; unpack it first");
            }
            return graph;
        });
    }

    /** Reads what a file that is no table says about each node. */
    public static NodeTable readNodes(Input file, FileRole role, Notes notes) {
        boolean labels = role == FileRole.LABELS;
        return switch (FileFormat.of(file)) {
            case NPY ->
                labels
                        ? NumpyGraph.labels(NpyArray.read(file))
                        : NodeTable.of(file.name(), NpyArray.read(file).matrix());
            case NPZ -> labels ? NumpyGraph.labels(Npz.read(file), notes) : NumpyGraph.features(Npz.read(file), notes);
            case MATLAB -> new MatlabFile(file).read(role, notes);
            case MATRIX_MARKET ->
                labels
                        ? LabelArrays.of(file.name(), MatrixMarket.matrix(file))
                        : NodeTable.of(file.name(), MatrixMarket.matrix(file));
            case JSON -> JsonTable.read(file);
            default ->
                throw new InputException(role.option() + " takes a table, JSON or an array, and this is none of them");
        };
    }
}
