package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Table;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the files in a folder or an archive apart. */
public final class GraphFolder {
    private static final int MAX_DEPTH = 4;
    private static final Pattern CLUTTER = Pattern.compile("(?i)(.*/)?(\\.|__MACOSX/|_SUCCESS|readme|licen[sc]e).*"
            + "|.*\\.(md|cff|bib|pdf|html|py|ipynb|png|pt|safetensors|ya?ml)");

    /** In the order in which a file's name is tried against them. */
    private static final List<Map.Entry<FileRole, String>> NAMES = List.of(
            Map.entry(FileRole.SPLIT, ".*(split|mask).*"),
            Map.entry(
                    FileRole.EDGES,
                    "(?!.*edge.?(attr|weight|feat|label|type)).*(edge|link|adj|relationship|(?<![a-z])rels|\\.cites|\\.gml|\\.graphml).*"),
            Map.entry(FileRole.LABELS, "y\\..*|(?!.*edge).*(label|target|class).*"),
            Map.entry(FileRole.FEATURES, "x\\..*|(?!.*edge).*(feat|attr|\\.json).*"),
            Map.entry(FileRole.NODES, ".*(node|vert|\\.content).*"));

    private GraphFolder() {}

    /**
     * Returns the files under a folder that may be part of a graph, by their paths inside it.
     *
     * @throws FileException if it cannot be read, or holds too many
     */
    public static Map<String, Input> list(Path folder) {
        Map<String, Input> found = new TreeMap<>();
        try {
            Files.walkFileTree(folder, EnumSet.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                    boolean skipped = isOutputFolder(inner)
                            || String.valueOf(inner.getFileName()).startsWith(".");
                    return skipped && !inner.equals(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile()) {
                        Limits.check(found.size() + 1L, Limits.ARCHIVE_MEMBERS, "files in a folder");
                        found.put(folder.relativize(file).toString().replace('\\', '/'), Input.of(file));
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new FileException(folder.toString(), e);
        }
        return withoutClutter(found);
    }

    /** Returns whether Gnaw keeps results in this folder, or is about to. */
    public static boolean isOutputFolder(Path folder) {
        Predicate<String> has = name -> Files.exists(folder.resolve(name));
        return has.test(".gnaw-lock")
                || (has.test("study.yaml")
                        && Stream.of("trials", "results.csv", "summary.json").anyMatch(has));
    }

    static Map<String, Input> withoutClutter(Map<String, Input> files) {
        Map<String, Input> kept = new TreeMap<>(files);
        kept.keySet().removeIf(CLUTTER.asMatchPredicate());
        return kept;
    }

    /** Fills the roles that are still free, the edges' among them. */
    static void assignRoles(Map<String, Input> members, Map<FileRole, Input> roles, Notes notes) {
        InputException.require(!members.isEmpty(), "there is no graph in here");
        members.values().forEach(FileFormat::refusePlanetoid);
        List<String> left = new ArrayList<>(members.keySet());
        BiConsumer<FileRole, String> assign = (role, path) -> {
            roles.put(role, Objects.requireNonNull(members.get(path)));
            left.remove(path);
            if (members.size() > 1) {
                notes.add("Took %s as %s.", Notes.quote(path), role.option());
            }
        };
        for (Map.Entry<FileRole, String> names : members.size() > 1 ? NAMES : NAMES.subList(0, 0)) {
            List<String> fitting = left.stream()
                    .filter(path -> path.substring(path.lastIndexOf('/') + 1)
                            .toLowerCase(Locale.ROOT)
                            .matches(names.getValue()))
                    .toList();
            if (!fitting.isEmpty() && !roles.containsKey(names.getKey())) {
                InputException.require(
                        fitting.size() == 1,
                        "each of %s could be %s; give the files one by one",
                        Notes.list(fitting),
                        names.getKey().option());
                assign.accept(names.getKey(), fitting.get(0));
            }
            left.removeAll(fitting);
        }
        if (!roles.containsKey(FileRole.EDGES)) {
            List<String> fitting = left.size() == 1
                    ? left
                    : left.stream()
                            .filter(path -> hasNamedEnds(Objects.requireNonNull(members.get(path))))
                            .toList();
            InputException.require(
                    fitting.size() == 1,
                    "cannot tell which of %s holds the edges; give that file as GRAPH",
                    Notes.list(List.copyOf(members.keySet())));
            assign.accept(FileRole.EDGES, fitting.get(0));
            // Files that are called after their things, such as transfers and accounts.
            if (left.size() == 1 && roles.size() == 1) {
                assign.accept(FileRole.NODES, left.get(0));
            }
        }
        notes.addFor(left, "Did not read %s.");
    }

    private static boolean hasNamedEnds(Input file) {
        if (!List.of("csv", "tsv", "parquet").contains(file.extension())) {
            return false;
        }
        Table table = Table.of(file);
        return table.columnsOf(ColumnRole.SOURCE).length > 0 && table.columnsOf(ColumnRole.TARGET).length > 0;
    }
}
