package dev.gnaw.audit;

import dev.gnaw.graph.Graph;
import dev.gnaw.model.decision.Threshold;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The class to catch, such as fraud.
 *
 * @param threshold empty for the default: the best F1 for a network that Gnaw trains, and one half for the user's own
 */
public record PositiveClass(int label, Optional<Threshold> threshold) {
    /** A class is rare below this share of the labelled nodes. */
    private static final double RARE = 0.25;

    /** Returns the rarer of exactly two classes, if it is rare. */
    public static OptionalInt rareClassOf(Graph graph) {
        long[] sizes = new long[graph.classCount()];
        Arrays.stream(graph.labels()).filter(label -> label != Graph.UNLABELLED).forEach(label -> sizes[label]++);
        return IntStream.range(0, sizes.length == 2 ? 2 : 0)
                .filter(label -> sizes[label] > 0 && sizes[label] < RARE * (sizes[0] + sizes[1]))
                .findFirst();
    }

    public Threshold thresholdFor(Victim victim) {
        return threshold.orElse(victim.trainable() && victim.transparent() ? Threshold.BEST_F1 : Threshold.HALF);
    }
}
