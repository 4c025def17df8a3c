package dev.gnaw.io.model;

import dev.gnaw.io.torch.StateDict;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way in which a library names the parameters of a layer. What the user called the layer comes before these names.
 *
 * @param kind the victim that computes the same
 * @param stem what our own names call a layer, before its number
 * @param outByIn whether matrices are stored with a row for each output, as {@code torch.nn.Linear} does
 * @param parts the first is the matrix that every layer has
 */
record ParameterNames(String kind, String stem, boolean outByIn, List<Part> parts) {
    enum Role {
        MATRIX,
        /** The same matrix under a second name. */
        ALIAS,
        ATTENTION,
        BIAS
    }

    /** A parameter under their name and ours. */
    record Part(Role role, String theirs, String ours) {
        Part(Role role, String name) {
            this(role, name, name);
        }
    }

    private static final Part LINEAR = new Part(Role.MATRIX, "lin.weight");
    private static final Part BARE = new Part(Role.MATRIX, "weight");
    private static final Part BARE_AS_LINEAR = new Part(Role.MATRIX, "weight", "lin.weight");
    private static final Part BIAS = new Part(Role.BIAS, "bias");
    private static final Part SOURCE = new Part(Role.ATTENTION, "att_src");
    private static final Part TARGET = new Part(Role.ATTENTION, "att_dst");

    /** Where two kinds share their names, the likelier comes first. */
    static final List<ParameterNames> KNOWN = List.of(
            convolution("gcn", LINEAR, BIAS),
            convolution("gat", LINEAR, SOURCE, TARGET, BIAS),
            convolution(
                    "gat",
                    new Part(Role.MATRIX, "lin_src.weight", "lin.weight"),
                    new Part(Role.ALIAS, "lin_dst.weight", "lin.weight"),
                    SOURCE,
                    TARGET,
                    BIAS),
            convolution(
                    "gat",
                    new Part(Role.MATRIX, "lin_l.weight", "lin.weight"),
                    new Part(Role.ALIAS, "lin_r.weight", "lin.weight"),
                    new Part(Role.ATTENTION, "att_l", "att_src"),
                    new Part(Role.ATTENTION, "att_r", "att_dst"),
                    BIAS),
            convolution(
                    "sage",
                    new Part(Role.MATRIX, "lin_l.weight"),
                    new Part(Role.BIAS, "lin_l.bias"),
                    new Part(Role.MATRIX, "lin_r.weight")),
            convolution("sgc", LINEAR, new Part(Role.BIAS, "lin.bias")),
            // A linear layer on features that were propagated beforehand.
            convolution("sgc", BARE_AS_LINEAR, new Part(Role.BIAS, "bias", "lin.bias")),
            // DeepRobust, and PyTorch Geometric before 2.0.
            new ParameterNames("gcn", "conv", false, List.of(BARE_AS_LINEAR, BIAS)),
            new ParameterNames("appnp", "lin", true, List.of(BARE, BIAS)),
            new ParameterNames("mlp", "lin", true, List.of(BARE, BIAS)));

    private static ParameterNames convolution(String kind, Part... parts) {
        return new ParameterNames(kind, "conv", true, List.of(parts));
    }

    /** The start of the names of each layer in the file, such as {@code "convs.0."}. */
    List<String> prefixes(StateDict file) {
        String anchor = parts.get(0).theirs();
        List<String> prefixes = file.tensors().keySet().stream()
                .filter(name ->
                        ("." + name).endsWith("." + anchor) && file.get(name).shape().length == 2)
                .map(name -> name.substring(0, name.length() - anchor.length()))
                .filter(prefix -> parts(Role.ATTENTION).allMatch(part -> file.has(prefix + part.theirs())))
                .toList();
        // A model's own linear head, if it is called "lin", must not pass for a layer that contains the others.
        return prefixes.stream()
                .filter(outer -> prefixes.stream()
                                .filter(inner -> inner.startsWith(outer))
                                .count()
                        == 1)
                .toList();
    }

    /** The tensors that would be left over, whichever library's names were followed. */
    static List<String> strays(StateDict file) {
        return KNOWN.stream()
                .map(names -> names.unused(file, names.prefixes(file)))
                .min(Comparator.comparingInt(List::size))
                .orElseThrow();
    }

    /** The tensors that a model of these layers would never read. */
    List<String> unused(StateDict file, List<String> prefixes) {
        Set<String> used = prefixes.stream()
                .limit(isSingleLayer() ? 1 : Long.MAX_VALUE)
                .flatMap(prefix -> parts.stream().map(part -> prefix + part.theirs()))
                .collect(Collectors.toSet());
        return file.tensors().keySet().stream()
                .filter(name -> !used.contains(name))
                .toList();
    }

    boolean isSingleLayer() {
        return kind.equals("sgc");
    }

    Stream<Part> parts(Role role) {
        return parts.stream().filter(part -> part.role() == role);
    }
}
