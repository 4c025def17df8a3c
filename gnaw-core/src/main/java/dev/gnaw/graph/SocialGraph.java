package dev.gnaw.graph;

import dev.gnaw.InputException;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates a synthetic social graph: a degree-corrected block model (Karrer and Newman 2011) whose communities are the
 * classes, with heavy-tailed degrees and features that only hint at the class. Time and memory are linear in the result.
 *
 * @param dense whether features are dense and signed, like embeddings, or sparse and binary, like words
 */
public record SocialGraph(int nodes, int edges, int features, int classes, boolean dense) {
    public static final SocialGraph DEMO = new SocialGraph(2000, 5000, 500, 6, false);

    private static final int MAX_NODES = 50_000_000;
    private static final int MAX_EDGES = 500_000_000;

    /** The share of edges that are drawn inside a community; the others may land anywhere. */
    private static final double LOYALTY = 0.65;

    private static final double PARETO_SHAPE = 1.7;
    private static final int MAX_POPULARITY = 1000;
    private static final int WORDS_PER_NODE = 20;

    /** The share of a node's words that come from its community's topic. */
    private static final double ON_TOPIC = 0.25;

    /** The length of a community's mean, in standard deviations of the noise, for each unit of sqrt(2 ln classes). */
    private static final double SEPARATION = 1.1;

    private static final double NOISE = 0.25;

    public SocialGraph {
        InputException.require(
                nodes >= 2 && nodes <= MAX_NODES, "nodes must be from 2 to %d, not %d", MAX_NODES, nodes);
        long most = Math.min(MAX_EDGES, (long) nodes * (nodes - 1) / 2);
        InputException.require(
                edges >= 0 && edges <= most, "%d nodes can have from 0 to %d edges, not %d", nodes, most, edges);
        InputException.require(features >= 1, "features must be at least 1, not %d", features);
        InputException.require(
                classes >= 2 && classes <= nodes, "classes must be from 2 to the %d nodes, not %d", nodes, classes);
        long bytes = 40L * edges + nodes * (64 + (dense ? 4L * features : 16L * WORDS_PER_NODE));
        InputException.require(
                bytes <= Runtime.getRuntime().maxMemory(),
                "such a graph needs about %d MB of memory, and Java may use %d MB",
                bytes >> 20,
                Runtime.getRuntime().maxMemory() >> 20);
    }

    /** The built-in graph, which is the same on every run. */
    public static Dataset demo() {
        return Dataset.of("demo", DEMO.generate(0))
                .withNote("This graph is synthetic: a generated social network, not real data.");
    }

    public Graph generate(long seed) {
        int[] labels = communities(Seeds.random(seed, "communities"));
        SplittableRandom random = Seeds.random(seed, "features");
        return Graph.of(links(labels, Seeds.random(seed, "links")))
                .withFeatures(dense ? embeddings(labels, random) : words(labels, random))
                .withLabels(labels, classes);
    }

    /** Half of the nodes are dealt out in turn, and the others favour the first communities. */
    private int[] communities(SplittableRandom random) {
        int[] labels = new int[nodes];
        int dealt = Math.max(classes, nodes / 2);
        Arrays.setAll(
                labels, i -> i < dealt ? i % classes : Math.min(random.nextInt(classes), random.nextInt(classes)));
        return Selection.shuffled(labels, random);
    }

    private Adjacency links(int[] labels, SplittableRandom random) {
        // A node holds as many tickets as it is popular, so drawing a ticket draws a node by popularity.
        IntArrayList everyone = new IntArrayList();
        List<IntArrayList> members =
                Stream.generate(IntArrayList::new).limit(classes).toList();
        for (int node = 0; node < nodes; node++) {
            double popularity = Math.min(MAX_POPULARITY, StrictMath.pow(1 - random.nextDouble(), -1 / PARETO_SHAPE));
            for (int ticket = 0; ticket < (int) popularity; ticket++) {
                everyone.add(node);
                members.get(labels[node]).add(node);
            }
        }
        LongOpenHashSet taken = new LongOpenHashSet(edges);
        int[] sources = new int[edges];
        int[] targets = new int[edges];
        for (int edge = 0; edge < edges; edge++) {
            // Each node makes one link first, so that nobody is left alone.
            int u = edge < nodes ? edge : draw(everyone, random);
            int v = draw(random.nextDouble() < LOYALTY ? members.get(labels[u]) : everyone, random);
            // Redrawing uniformly ends soon even where the popular pairs are all taken.
            for (int tries = 0; u == v || !taken.add(Flip.key(u, v)); tries++) {
                u = tries < 4 ? u : random.nextInt(nodes);
                v = random.nextInt(nodes);
            }
            sources[edge] = u;
            targets[edge] = v;
        }
        return Adjacency.of(nodes, sources, targets, edges);
    }

    private static int draw(IntArrayList tickets, SplittableRandom random) {
        return tickets.getInt(random.nextInt(tickets.size()));
    }

    /** Each community's topic is one stretch of the vocabulary. */
    private Matrix words(int[] labels, SplittableRandom random) {
        int topicSize = Math.max(1, features / classes);
        int usual = Math.max(1, Math.min(WORDS_PER_NODE, features / 4));
        return SparseMatrix.ofRows(nodes, features, node -> {
            int topic = (int) ((long) labels[node] * features / classes);
            int[] used = IntStream.range(0, 1 + usual / 2 + random.nextInt(usual))
                    .map(word -> random.nextDouble() < ON_TOPIC
                            ? topic + random.nextInt(topicSize)
                            : random.nextInt(features))
                    .sorted()
                    .distinct()
                    .toArray();
            float[] ones = new float[used.length];
            Arrays.fill(ones, 1);
            return new SparseVector(used, ones);
        });
    }

    /** The means lie further apart where there are more of them, which keeps the task about as hard. */
    private Matrix embeddings(int[] labels, SplittableRandom random) {
        double spread = SEPARATION * Math.sqrt(2 * StrictMath.log(classes) / features);
        DenseMatrix means = DenseMatrix.tabulate(classes, features, (c, j) -> spread * bell(random));
        return DenseMatrix.tabulate(nodes, features, (i, j) -> NOISE * (means.get(labels[i], j) + bell(random)));
    }

    /** Nearly normal, as the sum of four uniform numbers, and unlike nextGaussian the same on every JDK. */
    static double bell(SplittableRandom random) {
        long bits = random.nextLong();
        int sum = (short) bits + (short) (bits >> 16) + (short) (bits >> 32) + (short) (bits >> 48);
        return sum * (Math.sqrt(3) / 65536);
    }
}
