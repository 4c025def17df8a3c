package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.PositiveClass;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.graph.NodeList;
import dev.gnaw.io.table.Ids;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Resolves the options that say what is to be caught and who attacks, which both need the graph. */
public final class AttackerOptions {
    static final String NO_POSITIVE = "none";

    private AttackerOptions() {}

    public static Optional<PositiveClass> positive(ParsedOptions options, Dataset data) {
        OptionalInt label = options.typed()
                .read(Option.POSITIVE, name -> classNamed(name, data.classNames()))
                .orElseGet(() -> PositiveClass.rareClassOf(data.graph()));
        return label.stream()
                .mapToObj(found -> new PositiveClass(found, options.threshold()))
                .findFirst();
    }

    private static OptionalInt classNamed(String name, List<String> classes) {
        if (name.equals(NO_POSITIVE)) {
            return OptionalInt.empty();
        }
        String wanted = Ids.tidy(name);
        return Stream.<Predicate<String>>of(name::equals, wanted::equalsIgnoreCase)
                .map(test -> IntStream.range(0, classes.size())
                        .filter(label -> test.test(classes.get(label)))
                        .findFirst())
                .filter(OptionalInt::isPresent)
                .findFirst()
                .or(() -> Optional.of(OptionalInt.empty()).filter(none -> name.equalsIgnoreCase(NO_POSITIVE)))
                .orElseThrow(() -> Names.unknown("class", name, classes));
    }

    static Attacker attacker(ParsedOptions options, Dataset data, boolean hasPositive) {
        Options typed = options.typed();
        int[] mutable = typed.readAll(Option.MUTABLE_COLUMNS, data::featuresOf).stream()
                .flatMapToInt(Arrays::stream)
                .sorted()
                .distinct()
                .toArray();
        Attacker.Ownership ownership = typed.read(
                        Option.CONTROLLED,
                        text -> Option.CONTROLLED.isPath(text)
                                ? Attacker.Ownership.LISTED
                                : Attacker.Ownership.valueOf(text.toUpperCase(Locale.ROOT)))
                .orElse(Attacker.Ownership.BY_GOAL);
        InputException.require(
                hasPositive || ownership != Attacker.Ownership.POSITIVES,
                "--controlled positives needs a class to catch; give --positive");
        int[] nodes = ownership == Attacker.Ownership.LISTED
                ? typed.read(Option.CONTROLLED, file -> NodeList.read(Path.of(file), data))
                        .orElseThrow()
                : new int[0];
        return new Attacker(ownership, nodes, options.edits(), mutable);
    }
}
