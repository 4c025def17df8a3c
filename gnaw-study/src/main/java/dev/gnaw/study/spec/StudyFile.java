package dev.gnaw.study.spec;

import dev.gnaw.Names;
import dev.gnaw.attack.Budget;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.graph.Datasets;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** A study in YAML. The keys are the {@link Option}s, and {@code graphs} lists the graphs with their own options. */
public final class StudyFile {
    /** Format 2 added the positive class, the attacker, and settings for single attacks and victims. */
    public static final int FORMAT = 2;

    private static final String GRAPHS = "graphs";
    private static final String NAME = "name";
    private static final String USE = "use";

    private StudyFile() {}

    /** Paths in the file are taken from its own folder. */
    public static StudySpec read(Path file) {
        StudySpec study = read(YamlNode.read(Input.of(file)));
        Path folder = folderOf(file);
        study.entries().forEach(entry -> entry.read(Option.GRAPH, graph -> unlessMistyped(graph, folder)));
        return new StudySpec(
                study.shared().anchoredAt(folder),
                study.entries().stream().map(entry -> entry.anchoredAt(folder)).toList());
    }

    /** With links followed, so that {@code ..} leads where it does in a shell. */
    private static Path folderOf(Path file) {
        try {
            return file.toAbsolutePath().resolveSibling(".").toRealPath();
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        }
    }

    private static String unlessMistyped(String graph, Path folder) {
        if (Option.GRAPH.isPath(graph) && graph.matches("[\\w-]+") && !Files.exists(folder.resolve(graph))) {
            throw Names.unknown("data set", graph, Datasets.names());
        }
        return graph;
    }

    /** A study that ships with Gnaw. Its lines mean nothing to the user, so complaints name none. */
    public static StudySpec bundled(String yaml) {
        return read(YamlNode.read(Input.of("", yaml.getBytes(StandardCharsets.UTF_8))));
    }

    private static StudySpec read(YamlNode root) {
        Map<String, YamlNode> fields = root.fields();
        YamlNode format = fields.get(Option.FORMAT.key());
        if (format != null && !format.text().matches("[1-" + FORMAT + "]")) {
            throw format.fault("this Gnaw reads study formats up to " + FORMAT + ", not " + format.text());
        }
        YamlNode graphs = fields.remove(GRAPHS);
        Options shared = migrated(options(fields));
        if (graphs == null) {
            return StudySpec.of(shared);
        }
        if (shared.has(Option.GRAPH)) {
            throw graphs.fault("give graph or graphs, not both");
        }
        return new StudySpec(
                shared, graphs.listed().stream().map(StudyFile::entry).toList());
    }

    /** A study that Gnaw stored in format 1 measured accuracy, however rare a class was. */
    private static Options migrated(Options options) {
        boolean stored =
                options.has(Option.VERSION) && options.texts(Option.FORMAT).equals(List.of("1"));
        return stored && !options.has(Option.POSITIVE) ? options.with(Option.POSITIVE, "none") : options;
    }

    private static Options entry(YamlNode node) {
        Options entry = options(node.isText() ? Map.of(Option.GRAPH.key(), node) : node.fields());
        if (!entry.has(Option.GRAPH)) {
            throw node.fault("each entry of graphs needs a graph");
        }
        return entry;
    }

    private static Options options(Map<String, YamlNode> fields) {
        Map<Option, List<Value>> values = new HashMap<>();
        fields.forEach((key, node) -> {
            Option option = option(key, node);
            List<YamlNode> items = switch (option.form()) {
                case MANY -> option == Option.UNLABELLED && node.isBlank() ? List.of() : node.listed();
                case LINES -> node.items();
                case ONE, FLAG -> List.of(node);
            };
            if (values.put(
                            option,
                            items.stream().map(item -> value(option, item)).toList())
                    != null) {
                throw node.fault(option.key() + " is given twice");
            }
        });
        return new Options(values);
    }

    private static Option option(String key, YamlNode node) {
        if (Set.of("out", "save-graphs", "force", "max-drop", "baseline", "max-regression", "details", "spark")
                .contains(key)) {
            throw node.fault("give --" + key + " on the command line, since it is no part of a study");
        }
        List<Option> options = List.of(Option.values());
        return options.stream()
                .filter(option -> key.equals(option.key()) || (option.isList() && key.equals(option.key() + "s")))
                .findFirst()
                .orElseThrow(() -> node.unknown(
                        key,
                        Stream.concat(options.stream().map(Option::key), Stream.of(GRAPHS))
                                .toList()));
    }

    private static Value value(Option option, YamlNode node) {
        String budget = Option.BUDGET.key();
        String setting = Option.SETTING.key();
        List<String> keys = switch (option) {
            case ATTACK -> List.of(NAME, USE, budget, setting);
            case VICTIM -> List.of(NAME, USE, setting);
            case REPLAY, MODEL -> List.of(NAME, USE);
            default -> List.of();
        };
        if (node.isText() || keys.isEmpty()) {
            return new Value(node.text(), node.text(), List.of(), List.of(), node.place());
        }
        Map<String, YamlNode> fields = node.fields(keys);
        YamlNode use = fields.getOrDefault(USE, fields.get(NAME));
        if (use == null) {
            throw node.fault("say which " + option.key() + " this is, with 'use'");
        }
        Function<String, Stream<Value>> listed = key -> Stream.ofNullable(fields.get(key))
                .flatMap(list -> list.listed().stream())
                .map(item -> value(Option.BUDGET, item));
        return new Value(
                fields.getOrDefault(NAME, use).text(),
                use.text(),
                listed.apply(budget).map(item -> item.read(Budget::new).text()).toList(),
                listed.apply(setting)
                        .map(item -> item.read(ParsedOptions::stage).label())
                        .toList(),
                use.place());
    }

    public static String text(StudySpec study) {
        Predicate<Option> heading = option -> option.compareTo(Option.FORMAT) >= 0;
        Map<String, Object> root = tree(study.shared().only(heading));
        root.put(GRAPHS, study.entries().stream().map(StudyFile::tree).toList());
        root.putAll(tree(study.shared().only(heading.negate())));
        DumpSettings style = DumpSettings.builder()
                .setSchema(new FailsafeSchema())
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setSplitLines(false)
                .build();
        return new Dump(style).dumpToString(root);
    }

    private static Map<String, Object> tree(Options options) {
        Map<String, Object> tree = new LinkedHashMap<>();
        options.values().forEach((option, values) -> {
            List<Object> items = values.stream().map(StudyFile::tree).collect(Collectors.toList());
            tree.put(option.key(), option.isList() ? items : items.get(0));
        });
        return tree;
    }

    private static Object tree(Value value) {
        if (!value.isNamed() && value.budgets().isEmpty() && value.stages().isEmpty()) {
            return value.text();
        }
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put(NAME, value.name());
        tree.put(USE, value.text());
        if (!value.budgets().isEmpty()) {
            tree.put(Option.BUDGET.key(), String.join(", ", value.budgets()));
        }
        if (!value.stages().isEmpty()) {
            tree.put(Option.SETTING.key(), String.join(", ", value.stages()));
        }
        return tree;
    }
}
