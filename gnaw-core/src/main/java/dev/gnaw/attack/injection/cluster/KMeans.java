package dev.gnaw.attack.injection.cluster;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lloyd's k-means on sparse points, followed by an assignment that gives the groups prescribed sizes. */
final class KMeans {
    private static final int MOST_ITERATIONS = 20;

    /** The rows of the points that belong together, and their mean. */
    record Group(int[] members, float[] centre) {}

    private KMeans() {}

    /** The sizes sum to the number of points. The largest goes to the cluster that came out largest, and so on. */
    static List<Group> withSizes(SparseMatrix points, int[] sizes, SplittableRandom random) {
        int count = sizes.length;
        DenseMatrix centres = points.select(Selection.sample(Selection.range(points.rows()), count, random))
                .toDense();
        int[] nearest = new int[0];
        for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
            int[] before = nearest;
            nearest = IntStream.range(0, points.rows())
                    .map(closeness(points, centres)::argMax)
                    .toArray();
            if (Arrays.equals(before, nearest)) {
                break;
            }
            recentre(points, nearest, centres);
        }
        int[] groups = assign(closeness(points, centres), capacities(nearest, sizes));
        recentre(points, groups, centres);
        List<IntArrayList> members =
                Stream.generate(IntArrayList::new).limit(count).toList();
        IntStream.range(0, groups.length)
                .forEach(point -> members.get(groups[point]).add(point));
        return IntStream.range(0, count)
                .mapToObj(k ->
                        new Group(members.get(k).toIntArray(), centres.row(k).toArray(centres.columns())))
                .toList();
    }

    /** {@code -|x - centre|^2 / 2} for each point and centre. */
    private static DenseMatrix closeness(SparseMatrix points, DenseMatrix centres) {
        DenseMatrix closeness = points.times(centres.transpose());
        DenseMatrix squares = DenseMatrix.tabulate(1, centres.rows(), (i, k) -> centres.dot(k, k));
        DenseMatrix ones = squares.map(square -> 1);
        for (int i = 0; i < points.rows(); i++) {
            closeness.addRow(i, -0.5f, squares, 0);
            closeness.addRow(i, (float) (-points.dot(i, i) / 2), ones, 0);
        }
        return closeness;
    }

    /** A centre with no points stays where it is. */
    private static void recentre(SparseMatrix points, int[] groups, DenseMatrix centres) {
        int[] counts = new int[centres.rows()];
        for (int group : groups) {
            if (counts[group]++ == 0) {
                centres.clearRow(group);
            }
        }
        for (int i = 0; i < groups.length; i++) {
            SparseVector point = points.row(i);
            for (int at = 0; at < point.size(); at++) {
                centres.add(groups[i], point.index(at), point.value(at) / counts[groups[i]]);
            }
        }
    }

    private static int[] capacities(int[] nearest, int[] sizes) {
        double[] found = new double[sizes.length];
        Arrays.stream(nearest).forEach(group -> found[group]++);
        int[] ascending = Arrays.stream(sizes).sorted().toArray();
        int[] capacities = new int[sizes.length];
        int next = sizes.length;
        for (int group : Selection.top(found, found.length)) {
            capacities[group] = ascending[--next];
        }
        return capacities;
    }

    /** The points that are closest to a centre choose first, each the nearest centre that has room. */
    private static int[] assign(DenseMatrix closeness, int[] room) {
        double[] best = new double[closeness.rows()];
        Arrays.setAll(best, point -> closeness.get(point, closeness.argMax(point)));
        int[] groups = new int[best.length];
        for (int point : Selection.top(best, best.length)) {
            double[] open = closeness.values(point);
            Arrays.setAll(open, k -> room[k] > 0 ? open[k] : Double.NEGATIVE_INFINITY);
            groups[point] = Selection.argMax(open);
            room[groups[point]]--;
        }
        return groups;
    }
}
