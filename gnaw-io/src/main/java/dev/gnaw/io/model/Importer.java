package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Network;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a network of weights from elsewhere. It settles what they do not record, and never by a guess. */
final class Importer {
    private final StateDict file;
    private final Graph graph;
    private final @Nullable ModelSpec spec;
    private final List<Reading> readings;

    /** A network, and how the file was read to get it. */
    record Result(Network network, List<String> notes) {}

    /** The architectures that come equally near to the logits, and how near. */
    private record Match(Reading reading, List<Architecture> architectures, double gap) {
        Architecture best() {
            return architectures.get(0);
        }
    }

    Importer(StateDict file, Graph graph, @Nullable ModelSpec spec) {
        this.file = file;
        this.graph = graph;
        this.spec = spec;
        this.readings =
                Reading.all(file, graph, kind -> spec == null || spec.kind().equals(kind));
    }

    int classes() {
        return readings.get(0).classes();
    }

    /** Takes the spec at its word, if it says enough. */
    Result fromSpec() {
        if (spec == null) {
            throw incomplete();
        }
        Reading reading = readings.get(0);
        Architecture architecture = spec.architecture(reading);
        if (!spec.missing(architecture).isEmpty()) {
            throw incomplete();
        }
        InputException.require(
                file.declared() || !reading.hasInterchangeableLayers(),
                "safetensors keeps no order, and neither names nor shapes settle that of %s; confirm this order with"
                        + " --model-logits FILE.npy, or %s",
                reading.describe(),
                StateDict.HOW_TO_SAVE);
        return result(reading, architecture, "from --model-spec, and were not checked: --model-logits would do that");
    }

    private InputException incomplete() {
        Set<String> missing = new LinkedHashSet<>();
        Set<String> examples = new LinkedHashSet<>();
        for (Reading reading : readings) {
            ModelSpec known = known(reading);
            Architecture usual = known.architecture(reading);
            if (examples.isEmpty()) {
                missing.addAll(spec == null ? ModelSpec.unrecorded(usual) : known.missing(usual));
            }
            examples.add("--model-spec " + known.completed(usual));
        }
        return new InputException("weights do not record the settings " + String.join(", ", missing)
                + ", and a wrong guess would audit another model; state yours, as in " + String.join(" or ", examples)
                + " (with :normalize=pyg after NormalizeFeatures), or give the model's output on this graph with"
                + " --model-logits FILE.npy");
    }

    /** Checks the spec against the logits, and finds whatever it leaves open. */
    Result fromLogits(Logits logits) {
        Match match = nearest(logits);
        if (!reproduces(match)) {
            throw mismatch(match, logits);
        }
        Result result = result(
                match.reading(),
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

    private Match nearest(Logits logits) {
        List<Match> matches = new ArrayList<>();
        for (Reading reading : readings) {
            Architecture start = known(reading).architecture(reading);
            SettingsSearch search = new SettingsSearch(reading.weights(), graph, logits);
            List<Architecture> nearest =
                    search.nearest(start, spec == null ? ModelSpec.unrecorded(start) : spec.missing(start));
            Match match = new Match(reading, nearest, search.gap(nearest.get(0)).largest());
            if (reproduces(match)) {
                return match;
            }
            matches.add(match);
        }
        return Collections.min(matches, Comparator.comparingDouble(Match::gap));
    }

    private boolean reproduces(Match match) {
        return match.gap() <= file.tolerance();
    }

    private InputException mismatch(Match match, Logits logits) {
        Match free = spec == null ? match : new Importer(file, graph, null).nearest(logits);
        String advice = reproduces(free)
                ? "--model-spec " + ModelSpec.spell(free.best()) + " does"
                : "save them after model.eval(), on this very graph, with its edges undirected and unweighted; state"
                        + " uncommon settings with --model-spec; or " + Reading.OTHER_MODELS;
        return new InputException(String.format(
                Locale.ROOT,
                "%s --model-logits (%s is off by %.1f%% of their range); %s",
                spec == null ? "no common settings reproduce" : "--model-spec does not reproduce",
                ModelSpec.spell(match.best()),
                100 * match.gap(),
                advice));
    }

    private ModelSpec known(Reading reading) {
        return spec != null ? spec : new ModelSpec(reading.kind(), Map.of());
    }

    private Result result(Reading reading, Architecture architecture, String source) {
        Network network = new Network(architecture, reading.weights());
        List<String> notes = new ArrayList<>();
        notes.add("Read the weights as " + reading.kind() + ": " + reading.describe() + ".");
        notes.add("The settings are " + ModelSpec.spell(architecture) + ", " + source + ".");
        if ("none".equals(ModelSpec.values(architecture).get("normalize"))) {
            notes.add("The model reads the features as they are, with no normalisation.");
        }
        if (!ModelFile.hasOwnShapes(network, reading.size())) {
            notes.add("Its layers differ in width or heads. Training it again would make every hidden layer like the"
                    + " first, with one head in the last.");
        }
        return new Result(network, notes);
    }
}
