package dev.gnaw.attack.injection.gani;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.ClassStatistics;
import dev.gnaw.attack.injection.InjectionAttack;
import dev.gnaw.attack.injection.lpgia.NodeScore;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Model;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * Fang et al., "GANI: Global Attacks on Graph Neural Networks via Imperceptible Node Injections" (2024). Each fake
 * takes the commonest features of a random class, and a genetic search finds its links. Fitness is the number of targets
 * whose class on the linear surrogate has changed, so a fake costs a local update for every node that it tries and
 * every individual.
 */
public record Gani(
        @Setting("individuals in each generation") int population,
        @Setting("generations of the search") int generations,
        @Setting(Access.HELP) Access access)
        implements InjectionAttack {
    /** The nodes that one fake tries alone. The genetic search looks at no more sets than this. */
    private static final int MOST_TRIED = 4_000;

    /** In logits. A graph with more nodes or edges has hubs, and an exact trial would visit all their neighbours. */
    private static final double TOLERANCE = 0.05;

    private static final int MOST_EXACT_EDGES = 20_000;

    public Gani {
        Settings.requireBetween("population", population, 2, 10_000);
        Settings.requireBetween("generations", generations, 0, 100_000);
    }

    public static Gani defaults() {
        return new Gani(40, 100, Access.SURROGATE);
    }

    /** Each fake tries thousands of nodes and sets. */
    @Override
    public double relativeCost(Graph graph) {
        return 30;
    }

    @Override
    public boolean isSteeredBy(Model victim) {
        return victim.twoLayerGcn().isPresent();
    }

    @Override
    public List<Fake> inject(Knowledge knowledge, int fakes, long seed) {
        Graph graph = knowledge.graph();
        SplittableRandom random = Seeds.random(seed, "gani");
        TwoLayerGcn linear = knowledge.linear();
        int[] labels = knowledge.labelsFilledBy(linear.toNetwork().predict(graph)::label);
        ClassStatistics statistics = new ClassStatistics(graph, labels);
        boolean exact = graph.nodeCount() <= MOST_TRIED && graph.edgeCount() <= MOST_EXACT_EDGES;
        Damage damage = new Damage(knowledge, new IncrementalGcn(linear, graph, fakes, exact ? 0 : TOLERANCE), labels);
        GeneticSearch search = new GeneticSearch(population, generations, random);

        List<Fake> injected = new ArrayList<>();
        for (int degree : knowledge.threat().links().sampleDegrees(graph, seed)) {
            int label = random.nextInt(graph.classCount());
            SparseVector features = statistics.mostFrequent(label, knowledge.domain());
            DenseMatrix embedding = features.times(linear.first());
            ToDoubleFunction<int[]> fitness = links -> damage.fitness(embedding, links);
            int[] links = search.best(betterHalf(labels, label, degree, fitness, random), degree, fitness);
            damage.inject(embedding, links);
            injected.add(new Fake(features, links));
        }
        return injected;
    }

    /** The better half, as single links, of the nodes outside the fake's class; best first. A large graph is sampled. */
    private static int[] betterHalf(
            int[] labels, int label, int degree, ToDoubleFunction<int[]> fitness, SplittableRandom random) {
        int most = Math.max(MOST_TRIED, 4 * degree);
        int[] nodes = labels.length <= most
                ? Selection.range(labels.length)
                : random.ints(0, labels.length).distinct().limit(most).toArray();
        double[] alone = Arrays.stream(nodes)
                .mapToDouble(v -> labels[v] == label ? -Double.MAX_VALUE : fitness.applyAsDouble(new int[] {v}))
                .toArray();
        long outside = Arrays.stream(nodes).filter(v -> labels[v] != label).count();
        return Arrays.stream(Selection.top(alone, (int) Math.max(degree, outside / 2)))
                .map(at -> nodes[at])
                .toArray();
    }

    /** Counts misclassified targets. Ties go to the links that cost their nodes the most homophily. */
    private static final class Damage {
        private final IncrementalGcn model;
        private final int[] labels;
        private final int[] alike;
        private final boolean[] counted;
        private final boolean[] wrong;

        Damage(Knowledge knowledge, IncrementalGcn model, int[] labels) {
            this.model = model;
            this.labels = labels;
            this.alike = new int[labels.length];
            this.counted = new boolean[labels.length];
            this.wrong = new boolean[labels.length];
            Arrays.setAll(alike, v -> NodeScore.count(knowledge.graph().adjacency(), v, labels, labels[v]));
            Arrays.stream(knowledge.goal().nodes()).forEach(node -> counted[node] = true);
        }

        double fitness(DenseMatrix embedding, int[] links) {
            double homophily = 0;
            for (int node : links) {
                homophily += NodeScore.homophilyLoss(alike[node], model.edges().degree(node));
            }
            model.inject(embedding, links);
            int gained = 0;
            IndexSet changed = model.changed();
            for (int at = 0; at < changed.size(); at++) {
                int node = changed.get(at);
                if (node < labels.length && counted[node] && wrong[node] == (model.label(node) == labels[node])) {
                    gained += wrong[node] ? -1 : 1;
                }
            }
            model.rollback();
            // Each loss is at most 1/2, so their mean only breaks ties.
            return gained + homophily / links.length;
        }

        void inject(DenseMatrix embedding, int[] links) {
            model.inject(embedding, links);
            for (int node : model.changed().toArray()) {
                if (node < labels.length) {
                    wrong[node] = model.label(node) != labels[node];
                }
            }
            model.commit();
        }
    }
}
