package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.audit.Attacks;
import dev.gnaw.model.Victims;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.Value;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

/** A command that takes some of a study's {@link Option}s, which are declared once for commands and study files. */
abstract class Subcommand implements Callable<Integer> {
    private final Map<Option, ArgSpec> declared = new LinkedHashMap<>();
    private CommandSpec command = CommandSpec.create();

    /** The study options that this command takes. */
    Set<Option> accepted() {
        return Set.of();
    }

    boolean needsGraph() {
        return true;
    }

    /** Those that say how to read a graph, with these. */
    static Set<Option> graphOptions(Collection<Option> others) {
        Set<Option> options = EnumSet.copyOf(Option.ofGraph());
        options.remove(Option.NAME);
        options.addAll(others);
        return options;
    }

    @Spec
    void declare(CommandSpec spec) {
        command = spec;
        accepted().forEach(option -> declared.put(option, option == Option.GRAPH ? graph() : named(option)));
        declared.values().forEach(spec::add);
    }

    private ArgSpec graph() {
        return PositionalParamSpec.builder()
                .index("0")
                .arity(needsGraph() ? "1" : "0..1")
                .required(needsGraph())
                .type(String.class)
                .paramLabel(Option.GRAPH.placeholder())
                .description(Option.GRAPH.help())
                .build();
    }

    private static ArgSpec named(Option option) {
        OptionSpec.Builder builder = OptionSpec.builder("--" + option.key())
                .description(option.help().replace("%", "%%"));
        if (option.isList()) {
            builder.type(List.class).auxiliaryTypes(String.class).paramLabel(option.placeholder() + ",...");
        } else if (option.form() == Option.Form.ONE) {
            builder.type(String.class).paramLabel(option.placeholder());
        } else if (option == Option.FEWEST_FLIPS) {
            // The one flag that is on by default.
            builder.type(String.class).paramLabel("true|false");
        }
        if (option == Option.ATTACK || option == Option.VICTIM) {
            builder.completionCandidates((option == Option.ATTACK ? Attacks.CATALOGUE : Victims.CATALOGUE).names());
        }
        return builder.build();
    }

    /** The study options that were given. */
    Options typed() {
        Map<Option, List<Value>> values = new HashMap<>();
        host().ifPresent(host -> values.put(Option.GRAPH, List.of(Value.of(Option.SERVED))));
        declared.forEach((option, argument) -> {
            List<String> texts = argument.originalStringValues().stream()
                    .flatMap(text ->
                            option.isList() ? Arrays.stream(text.split(",", -1)).map(String::strip) : Stream.of(text))
                    .toList();
            InputException.require(
                    option == Option.UNLABELLED || texts.stream().noneMatch(String::isBlank),
                    "%s has an empty value",
                    option.key());
            if (!texts.isEmpty()) {
                values.put(
                        option,
                        texts.stream()
                                .filter(text -> !text.isBlank())
                                .map(Value::of)
                                .toList());
            }
        });
        return new Options(values);
    }

    /** The program that serves the graph and the models, under {@code gnaw bridge}. */
    Optional<Host> host() {
        return ((Gnaw) command.root().userObject()).host();
    }

    Terminal terminal() {
        return new Terminal(
                command.commandLine().getOut(), command.commandLine().getErr());
    }
}
