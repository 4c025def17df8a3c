package dev.gnaw.audit.evidence;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.evidence.Escapes.Cover;
import dev.gnaw.audit.evidence.Escapes.Escape;
import dev.gnaw.audit.evidence.Escapes.FeatureShift;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Feature;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Moments;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Prediction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gathers the {@link Escapes} of one trial. */
final class EscapeCollector {
    private static final int MOST_ESCAPES = 100;
    private static final int MOST_COVERS = 10;
    private static final int MOST_FEATURES = 8;
    private static final int MOST_SAMPLED = 1000;

    /** The three moves of an attacker who hides. */
    private enum Move {
        LINKS,
        PUPPETS,
        FEATURES
    }

    private final Dataset data;
    private final Prediction clean;
    private final int[] caught;
    private final Map<Move, Map<Integer, Escape>> cheapest = new EnumMap<>(Move.class);
    private final Map<Move, Integer> mostHidden = new EnumMap<>(Move.class);
    private List<Cover> covers = List.of();
    private List<FeatureShift> puppets = List.of();

    EscapeCollector(Dataset data, int[] test, Prediction clean) {
        this.data = data;
        this.clean = clean;
        this.caught = Arrays.stream(test)
                .filter(node -> data.graph().label(node) == clean.rule().positive() && clean.isCorrect(node))
                .toArray();
    }

    void saw(Condition condition, Perturbation edits, Prediction after) {
        Move move = !edits.fakes().isEmpty() ? Move.PUPPETS : edits.changes().isEmpty() ? Move.LINKS : Move.FEATURES;
        List<Escape> escapes = Arrays.stream(caught)
                .filter(node -> !after.isCorrect(node))
                .mapToObj(node -> escape(node, condition, after))
                .filter(escape -> escape.cost() > 0)
                .toList();
        Map<Integer, Escape> known = cheapest.computeIfAbsent(move, key -> new TreeMap<>());
        escapes.forEach(
                escape -> known.merge(escape.node(), escape, (old, now) -> now.cost() < old.cost() ? now : old));
        if (escapes.size() > mostHidden.getOrDefault(move, 0)) {
            mostHidden.put(move, escapes.size());
            covers = move == Move.LINKS ? covers(escapes) : covers;
            puppets = move == Move.PUPPETS ? profile(edits.fakes()) : puppets;
        }
    }

    private Escape escape(int node, Condition condition, Prediction after) {
        Graph graph = data.graph();
        Adjacency edges = after.graph().adjacency();
        float[] was = graph.features().row(node).toArray(graph.features().columns());
        float[] now = after.graph().features().row(node).toArray(was.length);
        return new Escape(
                node,
                condition,
                probability(clean, node),
                probability(after, node),
                Arrays.stream(edges.neighbours(node))
                        .filter(other ->
                                other < graph.nodeCount() && !graph.adjacency().hasEdge(node, other))
                        .boxed()
                        .toList(),
                Arrays.stream(graph.adjacency().neighbours(node))
                        .filter(other -> !edges.hasEdge(node, other))
                        .boxed()
                        .toList(),
                (int) Arrays.stream(edges.neighbours(node))
                        .filter(other -> other >= graph.nodeCount())
                        .count(),
                IntStream.range(0, graph.featureCount())
                        // Of a category, the new value tells the whole change.
                        .filter(f -> was[f] != now[f]
                                && (now[f] != 0 || graph.attributeOf(f).size() == 1))
                        .mapToObj(f -> shift(f, was[f], now[f]))
                        .toList());
    }

    private static double probability(Prediction prediction, int node) {
        return prediction.probabilities(node)[prediction.rule().positive()];
    }

    private FeatureShift shift(int index, double from, double to) {
        Feature feature = data.features().get(index);
        return new FeatureShift(feature.name(), feature.inUserUnits(from), feature.inUserUnits(to));
    }

    private List<Cover> covers(List<Escape> escapes) {
        return escapes.stream()
                .flatMap(escape -> escape.linked().stream())
                .filter(node -> Arrays.binarySearch(caught, node) < 0)
                .collect(Collectors.groupingBy(node -> node, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> new Cover(entry.getKey(), entry.getValue().intValue()))
                .sorted(Comparator.comparingInt(Cover::links).reversed())
                .limit(MOST_COVERS)
                .toList();
    }

    /** The features whose medians lie furthest apart, in standard deviations of the real nodes. */
    private List<FeatureShift> profile(List<Fake> fakes) {
        Matrix features = data.graph().features();
        double[][] real = columns(features.rows(), features::row);
        double[][] fake = columns(fakes.size(), at -> fakes.get(at).features());
        double[] gaps = new double[real.length];
        Arrays.setAll(
                gaps,
                f -> Math.abs(median(fake[f]) - median(real[f]))
                        / (Moments.of(real[f]).deviation() + 1e-9));
        return Arrays.stream(Selection.top(gaps, MOST_FEATURES))
                .filter(f -> gaps[f] > 0)
                .mapToObj(f -> shift(f, median(real[f]), median(fake[f])))
                .toList();
    }

    /** Each feature of evenly spaced rows, sorted. */
    private double[][] columns(int count, IntFunction<SparseVector> rows) {
        int taken = Math.min(count, MOST_SAMPLED);
        double[][] columns = new double[data.graph().featureCount()][taken];
        for (int at = 0; at < taken; at++) {
            SparseVector row = rows.apply((int) ((long) at * count / taken));
            for (int entry = 0; entry < row.size(); entry++) {
                columns[row.index(entry)][at] = row.value(entry);
            }
        }
        Arrays.stream(columns).forEach(Arrays::sort);
        return columns;
    }

    private static double median(double[] sorted) {
        return sorted[sorted.length / 2];
    }

    Escapes escapes() {
        Comparator<Escape> order =
                Comparator.comparingInt(Escape::cost).thenComparingDouble(escape -> -escape.before());
        return new Escapes(
                cheapest.values().stream()
                        .flatMap(escapes ->
                                escapes.values().stream().sorted(order).limit(MOST_ESCAPES))
                        .toList(),
                covers,
                puppets);
    }
}
