package dev.gnaw.io.served;

import dev.gnaw.InputException;
import dev.gnaw.audit.trial.TrainingGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Trainer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One of the host's victims: a trained model, a way to train one, or both. With both, the trained model stands for the
 * clean graph and its own split, since that is the one in production.
 */
public final class ServedTrainer implements Trainer {
    /** As a share of the spread of the logits. It allows for sums in another order, as on a graphics card. */
    private static final double NOISE = 1e-3;

    private final Channel channel;
    private final ServedGraph graph;
    private final int index;
    private final ServedModel.Terms terms;
    private final boolean trained;
    private final boolean trains;

    private final RemoteModel first;
    private final Prediction clean;
    private final boolean exact;
    private final Abilities abilities;

    /**
     * Tries the model before any work, training one first if the host has none.
     *
     * @param index its place among the models of the {@code start} message
     * @param entry what that message says of it
     * @param split of the first trial
     * @param inductive whether that training is not to see the test nodes
     * @throws InputException if its output has the wrong shape, is not finite, or differs from call to call
     */
    public ServedTrainer(
            Channel channel,
            ServedGraph graph,
            int index,
            Message entry,
            ServedModel.Terms terms,
            Split split,
            boolean inductive,
            long seed) {
        this.channel = channel;
        this.graph = graph;
        this.index = index;
        this.terms = terms;
        this.trained = entry.flag("trained");
        this.trains = entry.flag("trains");
        InputException.require(trained || trains, "%s is neither trained nor can be", terms.name());

        Graph blind = graph.data().graph().withLabelsOf(split.known());
        Query query = Query.of(graph.data().graph(), blind);
        this.first = trained
                ? RemoteModel.of(channel, index, split, terms, query)
                : retrained(
                        inductive ? TrainingGraph.withoutTestNodes(blind, split) : new TrainingGraph(blind, split),
                        seed);
        this.clean = new Prediction(blind, first.logits(query));
        double noise = clean.gapTo(first.logits(query));
        InputException.require(
                noise <= NOISE,
                "%s gave two different outputs for the same graph, so dropout or sampling is still on. Look for a call"
                        + " such as F.dropout(x) that lacks training=self.training, or a model that is not in evaluation mode",
                terms.name());
        this.exact = noise == 0;
        this.abilities = Abilities.of(first, graph.data().graph(), clean);
    }

    private RemoteModel retrained(TrainingGraph seen, long seed) {
        Query query = Query.of(graph.data().graph(), seen.graph());
        UnaryOperator<int[]> original = nodes ->
                Arrays.stream(nodes).map(seen.graph().lineage()::original).toArray();
        Split split = new Split(
                original.apply(seen.split().train()),
                original.apply(seen.split().validation()),
                original.apply(seen.split().test()));
        // Every language can seed its generators with so few bits.
        Message request = query.toMessage("train", split).with("model", index).with("seed", seed & Integer.MAX_VALUE);
        String id = channel.ask(request, "trained").text("model").orElse("");
        InputException.require(id.matches("\\d{1,9}"), "the host gave no number to the model that it trained");
        return RemoteModel.of(channel, Integer.parseInt(id), split, terms, query);
    }

    @Override
    public Model train(Graph on, Split split, long seed) {
        boolean asTrained = trained
                && graph.data().splits().contains(split)
                && Query.of(graph.data().graph(), on).isClean();
        return trains && !asTrained
                ? new ServedModel(graph, retrained(new TrainingGraph(on, split), seed), abilities, true)
                : new ServedModel(graph, first.with(split), abilities, false);
    }

    /** Whether the host can train it again, as poisoning needs. */
    public boolean trains() {
        return trains;
    }

    /** The model that was tried. */
    public Model model() {
        return new ServedModel(graph, first, abilities, false);
    }

    /** Returns what tells this model from another: its clean logits or, where their last bits vary, its classes. */
    public DenseMatrix signature() {
        return exact ? clean.logits() : DenseMatrix.tabulate(clean.logits().rows(), 1, (node, c) -> clean.label(node));
    }

    /** What was found by trying it, a sentence each. */
    public List<String> notes() {
        List<String> notes =
                new ArrayList<>(List.of("Read its output as " + first.reader().describe() + "."));
        abilities
                .hops()
                .ifPresent(hops -> notes.add("It gives the same logits on the nodes within " + hops
                        + " hops, so searches may run it on those alone. All figures are from the whole graph."));
        return notes;
    }

    @Override
    public long bytesNeeded(Graph on) {
        return new Footprint(on).whole();
    }

    @Override
    public boolean ignoresEdges() {
        return terms.ignoresEdges();
    }

    @Override
    public Optional<String> refusesFakes() {
        return abilities.refusesFakes();
    }
}
