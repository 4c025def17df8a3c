package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.io.Archive;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one graph, each in its role: those that the user named, or those that a folder or a zip holds. */
final class Bundle {
    private static final int MAX_DEPTH = 4;
    private static final Pattern CLUTTER = Pattern.compile(
            "(?i)(.*/)?(\\.|__MACOSX/|readme|licen[sc]e).*|.*\\.(md|cff|bib|pdf|html|py|ipynb|png|pt|safetensors)");

    /** In the order in which a file's name is tried against them. */
    enum Part {
        SPLIT("--split", ".*(split|mask).*"),
        EDGES(
                "GRAPH",
                "(?!.*edge.?(attr|weight|feat|label|type)).*(edge|link|adj|relationship|\\.cites|\\.gml|\\.graphml).*"),
        LABELS("--labels", "y\\..*|(?!.*edge).*(label|target|class).*"),
        FEATURES("--features", "x\\..*|(?!.*edge).*(feat|attr|\\.json).*"),
        NODES("--nodes", ".*(node|vert|\\.content).*");

        private final String option;
        private final Pattern names;

        Part(String option, String names) {
            this.option = option;
            this.names = Pattern.compile(names);
        }
    }

    private final Map<Part, Input> files = new EnumMap<>(Part.class);
    private final Draft draft;
    private final String name;

    /** Reads the graph's own file or folder, and finds its companions. */
    Bundle(GraphSource source, Notes notes) {
        Path path = Path.of(source.graph);
        draft = new Draft(notes);
        given(Part.NODES, source.nodes);
        given(Part.FEATURES, source.features);
        given(Part.LABELS, source.labels);
        Input file = Files.isDirectory(path) ? null : Input.of(path);
        name = file == null ? String.valueOf(path.toAbsolutePath().normalize().getFileName()) : file.stem();
        FileException.naming(source.graph, () -> {
            if (file == null || file.extension().equals("zip")) {
                readAll(file == null ? list(path) : Archive.members(file));
            } else {
                readGraph(file, draft);
            }
            return draft;
        });
    }

    String name() {
        return name;
    }

    Draft draft() {
        return draft;
    }

    Optional<Input> get(Part part) {
        return Optional.ofNullable(files.get(part));
    }

    /** Hands the file to the reader that its extension calls for. */
    static void readGraph(Input file, Draft draft) {
        FileException.naming(file.name(), () -> {
            switch (checkedExtension(file)) {
                case "npz", "npy" -> NumpyGraph.read(file, draft);
                case "mtx" -> MatrixMarket.read(file, draft);
                case "gml" -> Gml.read(file, draft);
                case "graphml", "xml" -> GraphMl.read(file, draft);
                case "json" -> throw new InputException("edges are not read from JSON; save them as CSV or GraphML");
                default -> EdgeTable.read(file, draft);
            }
            return draft;
        });
    }

    /** Refuses the formats that people often bring and Gnaw does not read. */
    static String checkedExtension(Input file) {
        String advice = switch (file.extension()) {
            case "xlsx", "xls", "ods", "parquet", "feather" -> "CSV";
            case "pt", "pth", "pkl", "pickle", "gpickle", "mat", "h5" -> "an npz of plain arrays: edge_index, x and y";
            case "gexf", "net", "dot", "gephi" -> "GraphML";
            default -> "";
        };
        if (!advice.isEmpty()) {
            throw new FileException(
                    file.name(), "Gnaw reads no graph data from ." + file.extension() + " files; save it as " + advice);
        }
        return file.extension();
    }

    /** The files under a folder, by their paths inside it. */
    static Map<String, Input> list(Path folder) {
        try (Stream<Path> walk = Files.walk(folder, MAX_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
            Map<String, Input> found = new TreeMap<>();
            walk.filter(Files::isRegularFile).forEach(file -> {
                Limits.check(found.size() + 1L, Limits.ARCHIVE_MEMBERS, "files in a folder");
                found.put(folder.relativize(file).toString().replace('\\', '/'), Input.of(file));
            });
            return found;
        } catch (IOException e) {
            throw new FileException(folder.toString(), e);
        }
    }

    private void given(Part part, @Nullable Path file) {
        if (file != null) {
            files.put(part, Input.of(file));
        }
    }

    private void readAll(Map<String, Input> members) {
        Map<String, Input> all = new TreeMap<>(members);
        all.keySet().removeIf(CLUTTER.asMatchPredicate());
        Optional<OgbFolder> ogb = OgbFolder.find(all);
        if (ogb.isPresent()) {
            ogb.get().read(draft);
            return;
        }
        List<String> left = new ArrayList<>(all.keySet());
        for (Part part : all.size() > 1 ? List.of(Part.values()) : List.<Part>of()) {
            List<String> fitting = left.stream()
                    .filter(path -> part.names
                            .matcher(path.replaceFirst(".*/", "").toLowerCase(Locale.ROOT))
                            .matches())
                    .toList();
            left.removeAll(fitting);
            if (!fitting.isEmpty() && !files.containsKey(part)) {
                InputException.require(
                        fitting.size() == 1,
                        "each of %s could be %s; give the files one by one",
                        Notes.list(fitting),
                        part.option);
                files.put(part, all.get(fitting.get(0)));
                draft.notes.add("Took %s as %s.", Notes.quote(fitting.get(0)), part.option);
            }
        }
        Input edges = files.containsKey(Part.EDGES)
                ? files.get(Part.EDGES)
                : left.size() == 1 ? all.get(left.remove(0)) : null;
        if (edges == null) {
            throw new InputException(
                    all.isEmpty()
                            ? "there is no graph in here"
                            : "cannot tell which of " + Notes.list(List.copyOf(all.keySet()))
                                    + " holds the edges; give that file as GRAPH");
        }
        draft.notes.addFor(left, "Did not read %s.");
        readGraph(edges, draft);
    }
}
