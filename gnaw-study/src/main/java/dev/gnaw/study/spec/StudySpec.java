package dev.gnaw.study.spec;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * A study of one or several graphs, as text. The command line and study files both produce one, and a job turns
 * each graph's part into work.
 *
 * @param shared what holds for every graph
 * @param entries each graph, with the options in which it differs
 */
public record StudySpec(Options shared, List<Options> entries) implements Serializable {
    public StudySpec {
        entries = List.copyOf(entries);
    }

    /** A study of the one graph that the options name, if they name any. */
    public static StudySpec of(Options options) {
        return options.has(Option.GRAPH) ? of(List.of(options)) : new StudySpec(options, List.of());
    }

    /** A study of these graphs. What they have in common is said once. */
    public static StudySpec of(List<Options> graphs) {
        Options first = graphs.get(0);
        Options shared = first.only(option -> !Option.ofGraph().contains(option)
                && option != Option.CHECKSUM
                && option != Option.NOTE
                && graphs.stream().allMatch(graph -> graph.all(option).equals(first.all(option))));
        return new StudySpec(
                shared,
                graphs.stream()
                        .map(graph -> graph.only(option -> !shared.has(option)))
                        .toList());
    }

    /** All the options of each graph. */
    public List<Options> graphs() {
        return entries.stream().map(shared::overriddenBy).toList();
    }

    /** The study of these graphs instead. One that it already has keeps its own options. */
    public StudySpec on(List<String> graphs) {
        return new StudySpec(shared, graphs.stream().map(this::entryFor).toList());
    }

    private Options entryFor(String graph) {
        Options plain = Options.NONE.with(Option.GRAPH, graph);
        return entries.stream()
                .filter(entry -> identity(entry).equals(identity(plain)))
                .findFirst()
                .orElse(plain);
    }

    private static String identity(Options entry) {
        String graph = entry.anchoredAt(Path.of("")).text(Option.GRAPH).orElse("");
        return Option.GRAPH.isPath(graph)
                ? graph
                : graph.toLowerCase(Locale.ROOT).replace('-', '_');
    }

    /** With these options in place of the study's own, for every graph. */
    public StudySpec overriddenBy(Options typed) {
        StudySpec study = typed.has(Option.GRAPH) ? on(typed.texts(Option.GRAPH)) : this;
        Options changes = typed.without(Option.GRAPH);
        boolean otherInput = changes.values().keySet().stream()
                .anyMatch(option -> Option.ofGraph().contains(option)
                        || Option.ofModel().contains(option)
                        || option == Option.CONTROLLED
                        || option == Option.REPLAY);
        return new StudySpec(
                Options.NONE,
                study.graphs().stream()
                        .map(graph -> otherInput ? graph.without(Option.CHECKSUM) : graph)
                        .map(graph -> changes.has(Option.ATTACK) ? graph.without(Option.NOTE) : graph)
                        .map(graph -> graph.overriddenBy(changes))
                        .toList());
    }

    /** Returns the study as it is stored in this folder, so that the two can be moved together with the inputs. */
    public StudySpec storedIn(Path folder) {
        return new StudySpec(
                shared.relativeTo(folder),
                entries.stream().map(entry -> entry.relativeTo(folder)).toList());
    }

    /** The same for two studies whose trials can stand in for each other's. */
    public String fingerprint() {
        List<Options> essentials = graphs().stream()
                .map(graph -> graph.without(
                                Option.TRIALS,
                                Option.THREADS,
                                Option.MODEL_TIMEOUT,
                                Option.MODEL_DIRECTORY,
                                Option.NOTE)
                        .withPaths(path -> "file"))
                .toList();
        return Digests.of(StudyFile.text(new StudySpec(Options.NONE, essentials)));
    }
}
