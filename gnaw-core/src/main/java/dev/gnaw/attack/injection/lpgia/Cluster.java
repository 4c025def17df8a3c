package dev.gnaw.attack.injection.lpgia;

import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntFunction;

/** The nodes that one of LPGIA's fakes links to, and the class probabilities that it would gather from them. */
public final class Cluster {
    private final int label;
    private final IntFunction<double[]> contributions;
    private final IntArrayList nodes = new IntArrayList();
    private final double[] gathered;

    /** @param contributions a node's smoothed probabilities over {@code sqrt(degree + 1)}: its term in Eq. 16 */
    public Cluster(int label, int classes, IntFunction<double[]> contributions) {
        this.label = label;
        this.contributions = contributions;
        this.gathered = new double[classes];
    }

    /** The class that the fake poses as. */
    public int label() {
        return label;
    }

    /** The other class that the fake gathers most of: c_z in Eq. 20. */
    public int rival() {
        return Selection.argMaxExcept(gathered, label);
    }

    public int size() {
        return nodes.size();
    }

    public int[] nodes() {
        return nodes.toIntArray();
    }

    public double[] contribution(int node) {
        return contributions.apply(node);
    }

    public void add(int node) {
        nodes.add(node);
        double[] term = contribution(node);
        for (int c = 0; c < term.length; c++) {
            gathered[c] += term[c];
        }
    }

    /** The label's lead over one other class if this term were added. */
    public double leadOver(int other, double[] term) {
        return gathered[label] + term[label] - gathered[other] - term[other];
    }

    /** Eq. 17, less the factor that all candidates share: the label's lead over the best other class. */
    public double scoreWith(double[] term) {
        double lead = Double.POSITIVE_INFINITY;
        for (int c = 0; c < term.length; c++) {
            if (c != label && leadOver(c, term) < lead) {
                lead = leadOver(c, term);
            }
        }
        return lead;
    }
}
