package dev.gnaw.audit;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import java.util.List;

/** How each trial gets its training, validation and test nodes. */
public sealed interface Splitting {
    /** The splits stored with the graph, in turn; where it has none, a new stratified 10/10/80 in each trial. */
    Splitting DEFAULT = new Stored();

    Split of(Dataset data, int trial, long seed);

    /** See {@link #DEFAULT}. */
    record Stored() implements Splitting {
        @Override
        public Split of(Dataset data, int trial, long seed) {
            List<Split> stored = data.splits();
            return stored.isEmpty()
                    ? new Stratified(10, 10, 80).of(data, trial, seed)
                    : stored.get(trial % stored.size());
        }
    }

    /** A new stratified split in each trial, in percent of the labelled nodes. */
    record Stratified(double train, double validation, double test) implements Splitting {
        @Override
        public Split of(Dataset data, int trial, long seed) {
            return Split.stratified(data.graph(), train / 100, validation / 100, test / 100, seed);
        }
    }
}
