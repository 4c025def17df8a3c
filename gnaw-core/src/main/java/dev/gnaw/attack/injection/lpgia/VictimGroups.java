package dev.gnaw.attack.injection.lpgia;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The nodes that LPGIA has not yet linked to, grouped by target label. The paper links each node once. Where the budget
 * has more edges than there are nodes, as on a dense graph, all of them become free again once all are taken.
 */
public final class VictimGroups {
    private final int[] targetLabels;
    private final double[] scores;
    private final int[] byScore;
    private final List<IntArrayList> members;
    private final List<IntArrayList> shortlists;
    private final int shortlistSize;
    private final int[] listed;
    private final boolean[] taken;
    private int nextSeed;

    /** Shortlists fill in order of promise: how much of its target label a node would give a fake. */
    public VictimGroups(
            int[] victims, int classes, int[] targetLabels, double[] scores, double[] promise, int shortlistSize) {
        this.targetLabels = targetLabels;
        this.scores = scores;
        this.shortlistSize = shortlistSize;
        this.byScore = descending(victims, scores);
        this.members = Stream.generate(IntArrayList::new).limit(classes).toList();
        this.shortlists = Stream.generate(IntArrayList::new).limit(classes).toList();
        this.listed = new int[classes];
        this.taken = new boolean[scores.length];
        for (int node : descending(victims, promise)) {
            members.get(targetLabels[node]).add(node);
        }
    }

    private static int[] descending(int[] nodes, double[] keys) {
        int[] sorted = nodes.clone();
        IntArrays.stableSort(sorted, (a, b) -> Double.compare(keys[b], keys[a]));
        return sorted;
    }

    public int targetLabel(int node) {
        return targetLabels[node];
    }

    public double score(int node) {
        return scores[node];
    }

    /** The free node with the highest score. */
    public int best() {
        while (nextSeed < byScore.length && taken[byScore[nextSeed]]) {
            nextSeed++;
        }
        if (nextSeed == byScore.length) {
            nextSeed = 0;
            Arrays.fill(taken, false);
            Arrays.fill(listed, 0);
            shortlists.forEach(IntArrayList::clear);
        }
        return byScore[nextSeed];
    }

    public void take(int node) {
        taken[node] = true;
    }

    /** All of a group's free nodes, highest score first. */
    public int[] free(int label) {
        return descending(
                members.get(label).intStream().filter(node -> !taken[node]).toArray(), scores);
    }

    /** The group's most promising free nodes: all of them, unless the group is very large. */
    public int[] shortlist(int label) {
        IntArrayList group = members.get(label);
        IntArrayList shortlist = shortlists.get(label);
        shortlist.removeIf((int node) -> taken[node]);
        while (shortlist.size() < shortlistSize && listed[label] < group.size()) {
            int node = group.getInt(listed[label]++);
            if (!taken[node]) {
                shortlist.add(node);
            }
        }
        return shortlist.toIntArray();
    }
}
