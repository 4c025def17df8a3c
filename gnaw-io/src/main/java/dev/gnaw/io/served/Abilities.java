package dev.gnaw.io.served;

import dev.gnaw.InputException;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Prediction;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What a served model can do, found by trying it.
 *
 * @param refusesFakes why it cannot take new nodes, if it cannot
 * @param gradients whether it gives the gradient in the fakes' features
 * @param hops how far around a node it reads, if the graph is large and a part of it gives the same logits
 */
record Abilities(Optional<String> refusesFakes, boolean gradients, OptionalInt hops) {
    /** On a smaller graph, cutting out a part would save little. */
    private static final int LARGE = 10_000;

    private static final int MOST_HOPS = 5;
    private static final int PROBED_PAIRS = 4;

    static Abilities of(RemoteModel model, Graph clean, Prediction prediction) {
        RemoteModel probe = model.asProbe();
        Graph blind = prediction.graph();
        Query withFake = Query.of(
                clean,
                new EditedGraph(
                        blind,
                        Perturbation.ofFakes(List.of(new Fake(blind.features().row(0), 0)))));
        Optional<String> refusal = model.reader()
                .terms()
                .refusesFakes()
                .or(() -> clean.hasFeatures()
                        ? failure(() -> probe.logits(withFake)).map(cause -> "with one more node, " + cause)
                        : Optional.of("it knows the nodes by their numbers, and reads no features"));
        DenseMatrix ones = DenseMatrix.tabulate(withFake.rows(), clean.classCount(), (node, c) -> 1);
        return new Abilities(
                refusal,
                refusal.isEmpty()
                        && failure(() -> probe.fakeGradient(withFake, ones)).isEmpty(),
                clean.nodeCount() < LARGE ? OptionalInt.empty() : hops(probe, clean, prediction));
    }

    /** Joins a few nodes, and widens the part around them until the model says there what it says on the whole. */
    private static OptionalInt hops(RemoteModel probe, Graph clean, Prediction prediction) {
        int[] ends = Selection.sample(Selection.range(clean.nodeCount()), 2 * PROBED_PAIRS, Seeds.random(0, "hops"));
        Perturbation edits = Perturbation.ofFlips(IntStream.range(0, PROBED_PAIRS)
                .mapToObj(pair -> new Flip(ends[2 * pair], ends[2 * pair + 1]))
                .toList());
        Query query = Query.of(clean, new EditedGraph(prediction.graph(), edits));
        int[] nobody = new int[0];
        for (int hops = 1; hops <= MOST_HOPS; hops++) {
            Optional<Neighbourhood> part = Neighbourhood.of(query, nobody, hops);
            if (part.isEmpty()) {
                break;
            } else if (failure(() -> requireSame(part.get(), probe, prediction)).isEmpty()) {
                return OptionalInt.of(hops);
            }
        }
        return OptionalInt.empty();
    }

    private static void requireSame(Neighbourhood part, RemoteModel probe, Prediction clean) {
        DenseMatrix logits = part.logits(probe, clean.logits());
        InputException.require(part.agree(logits, probe.logits(part.whole()), clean.spread()), "the logits differ");
    }

    /** Returns what went wrong with a call, if anything did. */
    private static Optional<String> failure(Runnable call) {
        try {
            call.run();
            return Optional.empty();
        } catch (Channel.BrokenException gone) {
            throw gone;
        } catch (InputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
