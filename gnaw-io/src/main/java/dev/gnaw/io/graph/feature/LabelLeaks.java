package dev.gnaw.io.graph.feature;

import dev.gnaw.graph.Feature;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds features that give the class away. A model that reads one looks accurate and robust, and is neither. */
public final class LabelLeaks {
    /** Among fewer labelled nodes, a column may well agree with the classes by chance. */
    private static final int FEWEST_NODES = 12;

    /** The same for a threshold, which has more ways to fit. */
    private static final int FEWEST_TO_SEPARATE = 20;

    private static final int FEWEST_IN_CLASS = 5;
    private static final int MOST_CATEGORIES = 1000;
    private static final long MOST_RANGES = 10_000_000;

    private LabelLeaks() {}

    /** The columns that say what the class says, alone or as the flags of a one-hot code. */
    static Set<Column> restating(List<Column> columns, Categories classes) {
        Set<Column> found = new HashSet<>();
        Map<Column, BitSet> flags = new HashMap<>();
        int labelled = Arrays.stream(classes.sizes()).sum();
        for (Column column : classes.count() < 2 ? List.<Column>of() : columns) {
            if (labelled < FEWEST_NODES && !column.is(ColumnRole.CLASS)) {
                continue;
            }
            // One more value is allowed, for whatever stands in the unlabelled rows.
            Categories.of(column, classes.count() + 1)
                    .filter(values -> values.count() > 1)
                    .ifPresent(values -> {
                        if (followsFrom(values, classes)) {
                            found.add(column);
                        } else if (values.count() == 2 && column.kind() != Column.Kind.TEXT) {
                            BitSet set = rows(classes, row -> values.codes()[row] == 1);
                            if (set.cardinality() > 1 && classCount(set, classes) == 1) {
                                flags.put(column, set);
                            }
                        }
                    });
        }
        if (areOneHot(flags.values(), classes)) {
            found.addAll(flags.keySet());
        }
        return found;
    }

    /** Whether the class decides the value. A value that one node has alone proves nothing, as with a rare word. */
    private static boolean followsFrom(Categories values, Categories classes) {
        if (!classes.determines(values.codes())) {
            return false;
        }
        int[] sizes = new int[values.count()];
        rows(classes, row -> values.codes()[row] >= 0).stream().forEach(row -> sizes[values.codes()[row]]++);
        return Arrays.stream(sizes).filter(size -> size > 0).count() > 1
                && (values.determines(classes.codes()) || Arrays.stream(sizes).noneMatch(size -> size == 1));
    }

    /** Whether no node has two of the flags, and those that have none are all of one class. */
    private static boolean areOneHot(Collection<BitSet> flags, Categories classes) {
        BitSet flagged = new BitSet();
        flags.forEach(flagged::or);
        return flags.size() > 1
                && flagged.cardinality()
                        == flags.stream().mapToInt(BitSet::cardinality).sum()
                && classCount(rows(classes, row -> !flagged.get(row)), classes) <= 1;
    }

    /** The labelled rows that pass the test. */
    private static BitSet rows(Categories classes, IntPredicate test) {
        return IntStream.range(0, classes.codes().length)
                .filter(row -> classes.codes()[row] >= 0 && test.test(row))
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private static long classCount(BitSet rows, Categories classes) {
        return rows.stream().map(row -> classes.codes()[row]).distinct().count();
    }

    /** Notes each feature that sets a class apart from all others by itself, and each category that decides the class. */
    public static void warn(Graph graph, List<Feature> features, List<String> classNames, Notes notes) {
        Categories classes = new Categories(classNames, graph.labels());
        int[] sizes = classes.sizes();
        int labelled = Arrays.stream(sizes).sum();
        if (features.isEmpty()
                || classes.count() < 2
                || labelled < FEWEST_TO_SEPARATE
                || (long) features.size() * classes.count() > MOST_RANGES) {
            return;
        }
        Set<String> whole = new LinkedHashSet<>();
        Set<String> partial = new LinkedHashSet<>();
        for (Graph.OneHot category : graph.categories()) {
            if (category.to() - category.from() <= Math.min(MOST_CATEGORIES, labelled / FEWEST_IN_CLASS)
                    && decides(category, graph)) {
                whole.add(features.get(category.from()).column());
            }
        }
        ClassRanges ranges = new ClassRanges(graph, sizes);
        for (int index = 0; index < features.size(); index++) {
            int feature = index;
            int[] apart = IntStream.range(0, sizes.length)
                    .filter(label -> sizes[label] > 0 && ranges.isApart(feature, label))
                    .toArray();
            int nodes = Arrays.stream(apart).map(label -> sizes[label]).sum();
            if (Arrays.stream(apart)
                            .anyMatch(label -> Math.min(sizes[label], labelled - sizes[label]) >= FEWEST_IN_CLASS)
                    && !whole.contains(features.get(feature).column())) {
                (nodes == labelled ? whole : partial).add(features.get(feature).name());
            }
        }
        String advice = "; if that would not be known in time, leave it out with --feature-columns.";
        notes.addFor(
                List.copyOf(whole),
                subject(whole) + " alone gives away the class of all " + labelled + " labelled nodes" + advice);
        notes.addFor(
                List.copyOf(partial),
                subject(partial) + " alone gives away which nodes are in one of the classes" + advice);
    }

    private static String subject(Set<String> features) {
        return features.size() == 1 ? "The feature %s" : "Each of the features %s";
    }

    /** Whether the nodes of each value, and those with none, are all of one class. */
    private static boolean decides(Graph.OneHot category, Graph graph) {
        Map<Integer, Integer> classes = new HashMap<>();
        return IntStream.range(0, graph.nodeCount())
                .filter(node -> graph.label(node) != Graph.UNLABELLED)
                .allMatch(node -> {
                    int value = Arrays.stream(graph.features().row(node).indices())
                            .filter(feature -> feature >= category.from() && feature < category.to())
                            .findFirst()
                            .orElse(-1);
                    return classes.computeIfAbsent(value, first -> graph.label(node)) == graph.label(node);
                });
    }

    /** The least and the greatest value of each feature in each class. */
    private static final class ClassRanges {
        private final int[] sizes;
        private final float[][] least;
        private final float[][] greatest;

        ClassRanges(Graph graph, int[] sizes) {
            this.sizes = sizes;
            least = new float[sizes.length][graph.featureCount()];
            greatest = new float[sizes.length][graph.featureCount()];
            int[][] stored = new int[sizes.length][graph.featureCount()];
            for (int node = 0; node < graph.nodeCount(); node++) {
                int label = graph.label(node);
                SparseVector row = label == Graph.UNLABELLED
                        ? SparseVector.EMPTY
                        : graph.features().row(node);
                for (int at = 0; at < row.size(); at++) {
                    include(label, row.index(at), row.value(at), stored[label][row.index(at)]++ == 0);
                }
            }
            for (int label = 0; label < sizes.length; label++) {
                for (int feature = 0; feature < graph.featureCount(); feature++) {
                    if (stored[label][feature] < sizes[label]) {
                        include(label, feature, 0, false);
                    }
                }
            }
        }

        private void include(int label, int feature, float value, boolean first) {
            least[label][feature] = first ? value : Math.min(least[label][feature], value);
            greatest[label][feature] = first ? value : Math.max(greatest[label][feature], value);
        }

        /** Whether the class's range meets that of no other. */
        boolean isApart(int feature, int label) {
            for (int other = 0; other < sizes.length; other++) {
                if (other != label
                        && sizes[other] > 0
                        && least[other][feature] <= greatest[label][feature]
                        && least[label][feature] <= greatest[other][feature]) {
                    return false;
                }
            }
            return true;
        }
    }
}
