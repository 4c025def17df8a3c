package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** How each trial gets its training, validation and test nodes. Its text is what {@link #parse} reads. */
public sealed interface Splitting {
    /** The splits stored with the graph, in turn; where it has none, a new stratified 10/10/80 in each trial. */
    Splitting DEFAULT = new Stored();

    Split of(Dataset data, int trial, long seed);

    /** What this comes to on the given graph. */
    Splitting on(Dataset data);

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
        public Split of(Dataset data, int trial, long seed) {
            List<Split> stored = data.splits();
            return stored.isEmpty() ? on(data).of(data, trial, seed) : stored.get(trial % stored.size());
        }

        @Override
        public Splitting on(Dataset data) {
            return data.splits().isEmpty() ? new Stratified(10, 10, 80) : this;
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
        public Split of(Dataset data, int trial, long seed) {
            return Split.stratified(data.graph(), train / 100, validation / 100, test / 100, seed);
        }

        @Override
        public Splitting on(Dataset data) {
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
