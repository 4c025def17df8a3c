package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.EdgeCleanup;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.torch.StateDict;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a network of weights from elsewhere. It settles what they do not record, and never by a guess. */
final class Importer {
    private static final String HOW_TO_SAVE_LOGITS = "save them after model.eval(), on this very graph";

    private final StateDict file;
    private final Dataset dataset;
    private final Graph graph;
    private final @Nullable ModelSpec spec;

    /** A network, the layers that it was made of, and how the file was read to get it. */
    record Result(Network network, LayerStack stack, List<String> notes) {}

    /** The architectures that come equally near to the logits, and how near. */
    private record Match(LayerStack stack, List<Architecture> architectures, double gap) {
        Architecture best() {
            return architectures.get(0);
        }

        boolean reproduces() {
            return gap <= stack.tolerance();
        }
    }

    Importer(StateDict file, Dataset dataset, @Nullable ModelSpec spec) {
        this.file = file;
        this.dataset = dataset;
        this.graph = dataset.graph();
        this.spec = spec;
    }

    /** Takes the spec at its word, if it says enough and nothing in the files casts doubt on it. */
    Result fromSpec() {
        requireNoStrays("; if the model's output does not depend on them, show that with --model-logits FILE.npy");
        List<LayerStack> stacks = LayerStack.whole(file, graph, this::isWanted);
        if (spec == null) {
            throw incomplete(stacks);
        }
        LayerStack stack = stacks.get(0);
        Architecture architecture = spec.architecture(stack);
        if (!spec.missing(architecture).isEmpty()) {
            throw incomplete(stacks);
        }
        InputException.require(
                file.declared() || !stack.hasInterchangeableLayers(),
                "safetensors keeps no order, and neither names nor shapes settle that of %s; confirm this order with"
                        + " --model-logits FILE.npy, or %s",
                stack.describe(),
                StateDict.HOW_TO_SAVE);
        InputException.require(
                stack.kind().equals("mlp") || dataset.edgeCleanup().isNone(),
                "%s; show that it does not with --model-logits FILE.npy, or %s",
                edgeDifference(),
                LayerStack.OTHER_MODELS);
        return result(stack, architecture, "from --model-spec, and were not checked: --model-logits would do that");
    }

    private InputException incomplete(List<LayerStack> stacks) {
        Set<String> missing = new LinkedHashSet<>();
        Set<String> examples = new LinkedHashSet<>();
        for (LayerStack stack : stacks) {
            ModelSpec known = known(stack);
            Architecture usual = known.architecture(stack);
            if (examples.isEmpty()) {
                missing.addAll(unknown(usual));
            }
            examples.add("--model-spec " + known.completed(usual));
        }
        return new InputException("weights do not record the settings " + String.join(", ", missing)
                + ", and a wrong guess would audit another model; state yours, as in " + String.join(" or ", examples)
                + " (with :normalize=pyg after NormalizeFeatures), or give the model's output on this graph with"
                + " --model-logits FILE.npy");
    }

    /** Checks the spec against the logits, and finds whatever it leaves open. Tensors that play no part are left out. */
    Result fromLogits(Input logits) {
        Match match = reproducing(logits).orElseThrow(() -> mismatch(logits));
        Result result = result(
                match.stack(),
                match.best(),
                String.format(
                        Locale.ROOT, "which reproduce --model-logits to %.3f%% of their range", 100 * match.gap()));
        match.architectures().stream()
                .skip(1)
                .forEach(other -> result.notes()
                        .add(ModelSpec.spell(other) + " gives the same logits on this graph; if that is your model,"
                                + " say so with --model-spec."));
        return result;
    }

    private Optional<Match> reproducing(Input logits) {
        List<LayerStack> stacks = LayerStack.wholeOrPartial(file, graph).stream()
                .filter(stack -> isWanted(stack.kind()) && known(stack).agreesWith(stack))
                .toList();
        if (stacks.isEmpty()) {
            return Optional.empty();
        }
        for (Logits wanted : Logits.interpretations(logits, graph.nodeCount(), graph.classCount())) {
            for (LayerStack stack : stacks) {
                if (stack.classes() == wanted.values().columns()) {
                    Match match = nearest(stack, wanted);
                    if (match.reproduces()) {
                        return Optional.of(match);
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Match nearest(LayerStack stack, Logits wanted) {
        Architecture start = known(stack).architecture(stack);
        SettingsSearch search = new SettingsSearch(stack.weights(), graph, wanted);
        List<Architecture> nearest = search.nearest(start, unknown(start));
        return new Match(stack, nearest, search.gap(nearest.get(0)).largest());
    }

    /** Why nothing reproduces the logits. A fault in the weights or the spec comes before one in the logits. */
    private InputException mismatch(Input logits) {
        Optional<Match> withoutSpec =
                spec == null ? Optional.empty() : new Importer(file, dataset, null).reproducing(logits);
        Optional<String> rightSpec =
                withoutSpec.map(match -> "--model-spec " + ModelSpec.spell(match.best()) + " does");
        if (rightSpec.isPresent() && !withoutSpec.get().stack().unused().isEmpty()) {
            return new InputException("--model-spec does not reproduce --model-logits; " + rightSpec.get());
        }
        requireNoStrays(", and does not reproduce --model-logits without them; " + HOW_TO_SAVE_LOGITS);
        Match match = Collections.min(
                LayerStack.whole(file, graph, this::isWanted).stream()
                        .map(stack -> nearest(stack, Logits.read(logits, graph.nodeCount(), stack.classes())))
                        .toList(),
                Comparator.comparingDouble(Match::gap));
        String advice = (dataset.edgeCleanup().isNone() ? "" : edgeDifference() + "; ") + HOW_TO_SAVE_LOGITS
                + ", with its edges undirected and unweighted; state uncommon settings with --model-spec; or "
                + LayerStack.OTHER_MODELS;
        return new InputException(String.format(
                Locale.ROOT,
                "%s --model-logits (%s is off by %.1f%% of their range); %s",
                spec == null ? "no common settings reproduce" : "--model-spec does not reproduce",
                ModelSpec.spell(match.best()),
                100 * match.gap(),
                rightSpec.orElse(advice)));
    }

    private void requireNoStrays(String advice) {
        List<String> strays = ParameterNames.strays(file);
        InputException.require(
                strays.isEmpty(),
                "it has parameters that no plain GCN, SGC, GAT, GraphSAGE, APPNP or MLP would use (%s)%s, or %s",
                StateDict.list(strays),
                advice,
                LayerStack.OTHER_MODELS);
    }

    private String edgeDifference() {
        EdgeCleanup edges = dataset.edgeCleanup();
        List<String> found = new ArrayList<>();
        if (edges.oneWay() > 0) {
            found.add(Notes.count(edges.oneWay(), "one-way edge"));
        }
        if (edges.repeated() > 0) {
            found.add(Notes.count(edges.repeated(), "repeated edge"));
        }
        if (edges.selfLoops() > 0) {
            found.add(Notes.count(edges.selfLoops(), "self-loop"));
        }
        if (edges.weighted()) {
            found.add("edge weights");
        }
        return "the graph's file has " + String.join(" and ", found) + ", but Gnaw runs weights on the undirected,"
                + " simple graph, where the model may predict differently";
    }

    private boolean isWanted(String kind) {
        return spec == null || spec.kind().equals(kind);
    }

    private ModelSpec known(LayerStack stack) {
        return spec != null ? spec : new ModelSpec(stack.kind(), Map.of());
    }

    private List<String> unknown(Architecture architecture) {
        return spec == null ? ModelSpec.unrecorded(architecture) : spec.missing(architecture);
    }

    private static Result result(LayerStack stack, Architecture architecture, String source) {
        // A stack fills in biases of zero, which bias=false does not read.
        Map<String, DenseMatrix> weights = stack.weights();
        weights.keySet()
                .retainAll(architecture.parameters(stack.size().features(), stack.classes()).stream()
                        .map(Parameter::name)
                        .toList());
        Network network = new Network(architecture, weights);
        List<String> notes = new ArrayList<>();
        notes.add("Read the weights as " + stack.kind() + ": " + stack.describe() + ".");
        notes.add("The settings are " + ModelSpec.spell(architecture) + ", " + source + ".");
        if (!stack.unused().isEmpty()) {
            notes.add("Left out " + StateDict.list(stack.unused()) + ", on which those logits do not depend.");
        }
        if (stack.hasOneOutput()) {
            notes.add("Its one output z is read as the logits [0, z]: above 0, it predicts the second class.");
        }
        if ("none".equals(ModelSpec.values(architecture).get("normalize"))) {
            notes.add("The model reads the features as they are, with no normalisation.");
        }
        if (!ModelFile.hasOwnShapes(network, stack.size())) {
            notes.add("Its layers differ in width or heads. Training it again would make every hidden layer like the"
                    + " first, with one head in the last.");
        }
        return new Result(network, stack, notes);
    }
}
