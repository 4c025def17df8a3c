package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** How each trial gets its training, validation and test nodes. Its text is what {@link #parse} reads. */
public sealed interface Splitting {
    /** The splits stored with the graph, in turn; where it has none, a new stratified 10/10/80 in each trial.
     * An inductive study tests on a random quarter of those test nodes, and leaves the others unlabelled. */
    Splitting DEFAULT = new Stored();

    Split of(Dataset data, int trial, long seed, boolean inductive);

    /** What this comes to on the given graph. */
    Splitting on(Dataset data, boolean inductive);

    /** Whether the text is meant for {@link #parse}, and so is no file's name. */
    static boolean describes(String text) {
        return text.equals(DEFAULT.toString()) || text.matches("[\\d.,%: /-]+");
    }

    /** Reads {@code stored}, or percentages such as {@code 10/10/80}. */
    static Splitting parse(String text) {
        if (text.equals(DEFAULT.toString())) {
            return DEFAULT;
        }
        String[] parts = text.replaceAll("[% ]", "").split("/", -1);
        InputException.require(
                parts.length == 3
                        && Arrays.stream(parts)
                                .allMatch(Pattern.compile("\\d*\\.?\\d+").asMatchPredicate()),
                "split '%s' is not three percentages for training, validation and test, such as 10/10/80",
                text);
        double[] shares = Arrays.stream(parts).mapToDouble(Double::parseDouble).toArray();
        return new Stratified(shares[0], shares[1], shares[2]);
    }

    /** See {@link #DEFAULT}. */
    record Stored() implements Splitting {
        @Override
        public Split of(Dataset data, int trial, long seed, boolean inductive) {
            if (data.splits().isEmpty()) {
                return on(data, inductive).of(data, trial, seed, inductive);
            }
            Split stored = data.splits().get(trial % data.splits().size());
            if (!inductive) {
                return stored;
            }
            int[] test = stored.test();
            int[] hidden = Selection.sample(test, (test.length + 3) / 4, Seeds.random(seed, "hidden"));
            return new Split(stored.train(), stored.validation(), hidden);
        }

        @Override
        public Splitting on(Dataset data, boolean inductive) {
            return data.splits().isEmpty() ? new Stratified(10, 10, inductive ? 20 : 80) : this;
        }

        @Override
        public String toString() {
            return "stored";
        }
    }

    /** A new stratified split in each trial, in percent of the labelled nodes. */
    record Stratified(double train, double validation, double test) implements Splitting {
        public Stratified {
            double sum = train + validation + test;
            InputException.require(
                    train > 0 && validation >= 0 && test > 0 && sum < 100 + 1e-7,
                    "a split needs training and test shares above 0, and at most 100%% in all");
            InputException.require(sum > 1 + 1e-7, "a split is written in percent, such as 10/10/80, not in fractions");
        }

        @Override
        public Split of(Dataset data, int trial, long seed, boolean inductive) {
            return Split.stratified(data.graph(), train / 100, validation / 100, test / 100, seed);
        }

        @Override
        public Splitting on(Dataset data, boolean inductive) {
            return this;
        }

        @Override
        public String toString() {
            return DoubleStream.of(train, validation, test)
                    .mapToObj(share ->
                            BigDecimal.valueOf(share).stripTrailingZeros().toPlainString())
                    .collect(Collectors.joining("/"));
        }
    }
}
