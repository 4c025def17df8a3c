package dev.gnaw.attack.injection.gnia;

import dev.gnaw.attack.injection.Assignment;
import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;

/**
 * Some targets for G-NIA, each with the nodes that its fake may link to, as small disjoint graphs on which the frozen
 * surrogate is exact at the target for any soft links.
 *
 * <p>Each candidate's other neighbours are folded into one extra node, whose edge weighs as many as they are. The rows
 * are all candidates, then their extra nodes, then the fakes.
 */
final class GniaBatch {
    private final IncrementalGcn clean;
    private final List<Assignment> assignments;
    private final int[] offsets;
    private final int[] candidates;
    private final int[] owners;

    GniaBatch(IncrementalGcn clean, List<Assignment> assignments) {
        this.clean = clean;
        this.assignments = assignments;
        this.offsets = new int[assignments.size() + 1];
        IntArrayList all = new IntArrayList();
        for (int i = 0; i < assignments.size(); i++) {
            all.addAll(candidatesOf(assignments.get(i)));
            offsets[i + 1] = all.size();
        }
        this.candidates = all.toIntArray();
        this.owners = new Sparsity(offsets, candidates, clean.edges().nodeCount()).owners(assignments.size());
    }

    /** The target and its neighbours, and then further nodes while they are fewer than the fake's degree. */
    private IntList candidatesOf(Assignment assignment) {
        IntArrayList found = IntArrayList.of(assignment.target());
        IntSet seen = new IntOpenHashSet(found);
        for (int at = 0; at < found.size() && (at == 0 || found.size() < assignment.degree()); at++) {
            for (int neighbour : clean.edges().neighbours(found.getInt(at))) {
                if ((at == 0 || found.size() < assignment.degree()) && seen.add(neighbour)) {
                    found.add(neighbour);
                }
            }
        }
        return found;
    }

    int size() {
        return assignments.size();
    }

    int[] targets() {
        return assignments.stream().mapToInt(Assignment::target).toArray();
    }

    int[] degrees() {
        return assignments.stream().mapToInt(Assignment::degree).toArray();
    }

    /** Where each target's candidates start. The target itself comes first. */
    int[] offsets() {
        return offsets;
    }

    int[] candidates() {
        return candidates;
    }

    /** For each candidate, its target's place in the batch. */
    int[] owners() {
        return owners;
    }

    /** The targets' logits, given each fake's embedding and a column with the weight of each candidate's link. */
    Tensor logits(Tensor fakeEmbeddings, Tensor links) {
        int count = candidates.length;
        Rows rows = new Rows();
        DenseMatrix embeddings = clean.embeddings().select(candidates).resized(2 * count + size());
        for (int row = 0; row < count; row++) {
            addCandidate(row, rows, embeddings);
        }
        for (int row = count; row < 2 * count + size(); row++) {
            rows.add(row, 1, count);
            int fake = row - 2 * count;
            for (int c = fake < 0 ? 0 : offsets[fake]; fake >= 0 && c < offsets[fake + 1]; c++) {
                rows.add(c, 0, c);
            }
            rows.end();
        }
        Sparsity entries = new Sparsity(rows.offsets.toIntArray(), rows.columns.toIntArray(), embeddings.rows());
        Tensor soft = Edges.take(links.head(count + 1).transpose(), rows.links.toIntArray());
        Tensor weights = Edges.normalise(
                entries, soft.plus(Tensor.of(DenseMatrix.of(1, entries.size(), rows.fixed.toFloatArray()))));

        TwoLayerGcn gcn = clean.weights();
        Tensor inner =
                Edges.propagate(entries, weights, Tensor.of(embeddings).plusTail(fakeEmbeddings), entries.rows());
        Tensor messages = gcn.activation()
                .apply(inner.plusRow(Tensor.of(gcn.firstBias())))
                .times(Tensor.of(gcn.second()));
        return Edges.propagate(entries, weights, messages, count)
                .select(Arrays.copyOf(offsets, size()))
                .plusRow(Tensor.of(gcn.secondBias()));
    }

    private void addCandidate(int row, Rows rows, DenseMatrix embeddings) {
        int count = candidates.length;
        int node = candidates[row];
        int extra = count + row;
        int outside = clean.edges().degree(node) + 1;
        embeddings.setRow(extra, clean.inner(), node);
        for (int other = offsets[owners[row]]; other < offsets[owners[row] + 1]; other++) {
            if (other == row || clean.edges().hasEdge(node, candidates[other])) {
                rows.add(other, 1, count);
                embeddings.addRow(extra, -clean.scale(candidates[other]), clean.embeddings(), candidates[other]);
                outside--;
            }
        }
        embeddings.scaleRow(extra, 1f / Math.max(1, outside));
        rows.add(extra, outside, count);
        rows.add(2 * count + owners[row], 0, row);
        rows.end();
    }

    /** Entries under construction. Each weighs a fixed amount plus one link's weight; the link past the last is 0. */
    private static final class Rows {
        final IntArrayList offsets = IntArrayList.of(0);
        final IntArrayList columns = new IntArrayList();
        final FloatArrayList fixed = new FloatArrayList();
        final IntArrayList links = new IntArrayList();

        void add(int column, float weight, int link) {
            columns.add(column);
            fixed.add(weight);
            links.add(link);
        }

        void end() {
            offsets.add(columns.size());
        }
    }
}
