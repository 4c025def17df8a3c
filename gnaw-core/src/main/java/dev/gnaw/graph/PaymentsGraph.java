package dev.gnaw.graph;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Moments;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Generates a synthetic payments graph. A twentieth of the accounts are frauds, which work in small rings, pay a few
 * honest accounts too, and look only somewhat unusual by themselves. So a model needs the edges to catch most of them.
 */
public final class PaymentsGraph {
    public static final String DEMO = "demo-fraud";

    private static final int ACCOUNTS = 3000;
    private static final int FRAUD_EVERY = 20;
    private static final int RING = 6;

    /** A column, whose logarithm is normal. A fraud's lies so many deviations higher. */
    private record Column(String name, double median, double deviation, double fraudShift) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("account_age_days", 600, 0.9, -0.9),
            new Column("transfers_a_month", 12, 0.6, 0.6),
            new Column("average_amount", 80, 0.8, 0.5),
            new Column("night_logins", 4, 0.7, 0.7),
            new Column("support_contacts", 3, 0.6, 0));

    private PaymentsGraph() {}

    /** Returns the built-in graph, which is the same on every run. Its split is 40/20/40. */
    public static Dataset demo() {
        SplittableRandom random = Seeds.random(0, DEMO);
        int[] labels = Selection.shuffled(
                IntStream.range(0, ACCOUNTS)
                        .map(at -> at % FRAUD_EVERY == 0 ? 1 : 0)
                        .toArray(),
                random);
        double[][] columns =
                COLUMNS.stream().map(column -> values(column, labels, random)).toArray(double[][]::new);
        List<Feature> features = IntStream.range(0, columns.length)
                .mapToObj(at -> {
                    Moments moments = Moments.of(columns[at]);
                    return new Feature(COLUMNS.get(at).name, at + 1, "", moments.mean(), 1 / moments.deviation());
                })
                .toList();
        Graph graph = Graph.of(transfers(labels, random))
                .withFeatures(DenseMatrix.tabulate(
                        ACCOUNTS,
                        columns.length,
                        (node, at) -> (columns[at][node] - features.get(at).mean())
                                * features.get(at).factor()))
                .withLabels(labels, 2);
        return new Dataset(
                DEMO,
                graph,
                Dataset.computed(ACCOUNTS, node -> "account-" + node),
                List.of("honest", "fraud"),
                List.of(Split.stratified(graph, 0.4, 0.2, 0)),
                List.of("This graph is synthetic: generated payments, not real data."),
                "",
                NodeKinds.single(ACCOUNTS),
                features,
                EdgeCleanup.NONE);
    }

    private static double[] values(Column column, int[] labels, SplittableRandom random) {
        return Arrays.stream(labels)
                .mapToDouble(label -> Math.rint(column.median
                        * StrictMath.exp(column.deviation * (SocialGraph.bell(random) + label * column.fraudShift))))
                .toArray();
    }

    /** Honest accounts favour a few popular ones, as they do shops. */
    private static Adjacency transfers(int[] labels, SplittableRandom random) {
        int[] frauds =
                IntStream.range(0, ACCOUNTS).filter(node -> labels[node] == 1).toArray();
        int[] honest =
                IntStream.range(0, ACCOUNTS).filter(node -> labels[node] == 0).toArray();
        List<int[]> edges = new ArrayList<>();
        for (int node : honest) {
            random.doubles(1 + random.nextInt(4))
                    .forEach(u -> edges.add(new int[] {node, honest[(int) (u * u * honest.length)]}));
        }
        for (int at = 0; at < frauds.length; at++) {
            int node = frauds[at];
            random.ints(2 + random.nextInt(2), at / RING * RING, Math.min(frauds.length, (at / RING + 1) * RING))
                    .forEach(other -> edges.add(new int[] {node, frauds[other]}));
            random.ints(random.nextInt(3), 0, honest.length)
                    .forEach(other -> edges.add(new int[] {node, honest[other]}));
        }
        return Adjacency.of(ACCOUNTS, edges.toArray(int[][]::new));
    }
}
