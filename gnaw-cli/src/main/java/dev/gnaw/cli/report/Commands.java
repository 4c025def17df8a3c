package dev.gnaw.cli.report;

import dev.gnaw.InputException;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.study.Option;
import dev.gnaw.io.study.Options;
import dev.gnaw.io.study.paper.Reproduction;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands that a report offers, quoted so that a POSIX shell takes every name as text. */
final class Commands {
    /** From the output folder, so that the page stays true wherever that folder is moved. */
    static final String REPEAT = "gnaw audit --study study.yaml";

    private static final List<String> DEFENCES = List.of("gnnguard", "simpgcn", "jaccard", "soft-median");
    private static final Pattern PLAIN = Pattern.compile("[\\w./][\\w./:=,%+-]*|--[a-z-]+");

    private Commands() {}

    /** The words of a command line that read the same graph. */
    static List<String> graphArguments(Options given) {
        List<String> words = new ArrayList<>(given.texts(Option.GRAPH));
        for (Option option : Option.ofGraph()) {
            if (option.form() == Option.Form.FLAG) {
                if (given.flag(option).orElse(false)) {
                    words.add("--" + option.key());
                }
            } else if (given.has(option) && option != Option.GRAPH && option != Option.NAME) {
                words.addAll(List.of("--" + option.key(), String.join(",", given.texts(option))));
            }
        }
        return words;
    }

    /** For an audit of a single model: the one that sets it beside the defences that suit the graph. */
    static Optional<String> comparison(Audit audit) {
        if (audit.graphModels().size() != 1) {
            return Optional.empty();
        }
        Stream<String> defences = DEFENCES.stream().filter(defence -> applies(defence, audit.graph()));
        String victims = Stream.concat(Stream.of(trainable(audit.study().audited())), defences)
                .distinct()
                .collect(Collectors.joining(","));
        return Optional.of("gnaw audit " + quoted(audit.arguments()) + " --victim " + quoted(victims));
    }

    /** From the folder that the study was run in. */
    static String reproduction(Reproduction reproduction, List<String> graphs) {
        Study study = reproduction.jobs().get(0).study();
        return "gnaw reproduce " + reproduction.study().name()
                + (graphs.isEmpty() ? "" : " --graphs " + quoted(String.join(",", graphs))) + " --trials "
                + study.trials() + " --seed " + study.seed();
    }

    /** The victim with the settings that are not defaults, or a GCN in place of a model that cannot be trained. */
    private static String trainable(Victim victim) {
        if (!(victim.trainer() instanceof Architecture architecture)) {
            return "gcn";
        }
        return Victims.CATALOGUE
                .itemOf(architecture)
                .map(item -> Settings.of(architecture).stream()
                        .filter(entry -> !Settings.of(item.defaults()).contains(entry))
                        .map(entry -> ":" + entry.name() + "=" + entry.value())
                        .collect(Collectors.joining("", item.name(), "")))
                .orElse("gcn");
    }

    private static boolean applies(String defence, Graph graph) {
        try {
            Victims.CATALOGUE.parse(defence).check(graph);
            return true;
        } catch (InputException refused) {
            return false;
        }
    }

    private static String quoted(List<String> words) {
        return words.stream().map(Commands::quoted).collect(Collectors.joining(" "));
    }

    private static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
