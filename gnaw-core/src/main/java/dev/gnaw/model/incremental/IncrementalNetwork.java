package dev.gnaw.model.incremental;

import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.SimilarityFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Any message-passing network as a list of stages, each of which recomputes only the rows that the last flips reached.
 * An architecture describes itself to it with {@link #store}, {@link #sum} and {@link #gather}. A sum follows a changed
 * message at one operation for each receiver; a gather is any function of the neighbours, and is taken anew.
 */
public final class IncrementalNetwork {
    private final Graph graph;
    private final PairTest kept;
    private final EditableAdjacency edges;
    private final float[] scales;
    private final List<RowStage> stages = new ArrayList<>();
    private final List<RowTable> tables = new ArrayList<>();
    private final IndexSet ends;
    private long work;

    /** A network that sees only the edges which pass the filter, if there is one. */
    public IncrementalNetwork(Graph graph, Optional<SimilarityFilter> filter) {
        this.graph = graph;
        this.kept = filter.map(rule -> rule.test(graph)).orElse(PairTest.ALL);
        this.edges = new EditableAdjacency(
                filter.isEmpty() ? graph.adjacency() : graph.adjacency().filter(kept), graph.nodeCount());
        this.ends = new IndexSet(graph.nodeCount());
        this.scales = new float[graph.nodeCount()];
        IntStream.range(0, scales.length).forEach(this::rescale);
    }

    /** The graph before any flip. */
    public Graph graph() {
        return graph;
    }

    /** The present edges, for reading. */
    public EditableAdjacency edges() {
        return edges;
    }

    /** Returns {@code 1 / sqrt(degree + 1)}. */
    public float scale(int node) {
        return scales[node];
    }

    /** Returns rows that no flip changes. */
    public RowTable constant(DenseMatrix values) {
        return new RowTable(values, true);
    }

    /** Returns the features times a weight matrix. */
    public RowTable features(Normalisation normalisation, DenseMatrix weights) {
        return constant(normalisation.apply(graph.features()).times(weights));
    }

    /** Returns the rows as a table, so that they are computed once and other nodes can read them. */
    public RowTable store(Rows rows) {
        return recompute(rows, (tolerance, dirty) -> 0, node -> 1);
    }

    /** Returns {@code Â x}: the sum over each node and its neighbours, scaled by the degrees at both ends. */
    public Rows convolve(Rows x) {
        RowTable messages = store(x.scaled(this::scale));
        DenseMatrix own = messages.values();
        RowTable sums = sum(messages);
        DenseMatrix heard = sums.values();
        return Rows.of(
                x.width,
                (node, output) -> {
                    output.setRow(0, heard, node);
                    output.addRow(0, 1, own, node);
                    output.scaleRow(0, scales[node]);
                },
                messages,
                sums);
    }

    /** Returns the sum of each node's neighbours' rows. */
    public RowTable sum(RowTable messages) {
        Broadcast broadcast = broadcast(messages);
        DenseMatrix sent = broadcast.sent();
        RowTable sums = table(edges.timesOriginal(sent));
        stages.add(new RowStage() {
            private long operations;

            @Override
            public void flipped(int u, int v, int sign) {
                sums.edit(u).addRow(u, sign, sent, v);
                sums.edit(v).addRow(v, sign, sent, u);
            }

            @Override
            public long update(float tolerance) {
                operations = 0;
                broadcast.send(tolerance, this::spread);
                return operations;
            }

            private void spread(int node, DenseMatrix change) {
                int[] neighbours = edges.neighbours(node);
                sums.values().prefetch(neighbours, neighbours.length);
                for (int neighbour : neighbours) {
                    sums.edit(neighbour).addRow(neighbour, 1, change, 0);
                }
                operations += neighbours.length;
            }
        });
        return sums;
    }

    /** Returns the product with a square matrix that no flip changes. */
    public RowTable product(SparseMatrix matrix, RowTable messages) {
        Broadcast broadcast = broadcast(messages);
        RowTable sums = table(matrix.times(broadcast.sent()));
        SparseMatrix byColumn = matrix.transpose();
        Sparsity readers = byColumn.sparsity();
        stages.add(tolerance -> {
            broadcast.send(tolerance, (node, change) -> {
                for (int e = readers.start(node); e < readers.end(node); e++) {
                    sums.edit(readers.column(e)).addRow(readers.column(e), byColumn.value(e), change, 0);
                }
            });
            return 2L * sums.written.size();
        });
        return sums;
    }

    /** Returns a formula that also reads the neighbours' rows of the watched tables. */
    public RowTable gather(Rows rows, RowTable... watched) {
        return gather(1, rows, watched);
    }

    /** The same for a formula that takes so many operations on rows for each neighbour. */
    public RowTable gather(int cost, Rows rows, RowTable... watched) {
        List<Broadcast> broadcasts = Arrays.stream(watched)
                .filter(table -> !table.isConstant())
                .map(this::broadcast)
                .toList();
        return recompute(
                rows,
                (tolerance, dirty) -> {
                    broadcasts.forEach(broadcast -> broadcast.send(tolerance, (node, change) -> {
                        for (int neighbour : edges.neighbours(node)) {
                            dirty.add(neighbour);
                        }
                    }));
                    return 0;
                },
                node -> cost * (1 + edges.degree(node)));
    }

    /** Marks the rows that must be taken anew because other nodes' rows changed. Returns its operations on rows. */
    @FunctionalInterface
    public interface Readers {
        long mark(float tolerance, IndexSet dirty);
    }

    /**
     * Returns a table whose rows are taken anew at the flips' ends, where the formula's inputs changed, and wherever
     * the readers say.
     *
     * @param cost the operations on rows that one node's formula takes
     */
    public RowTable recompute(Rows rows, Readers readers, IntUnaryOperator cost) {
        DenseMatrix row = new DenseMatrix(1, rows.width);
        RowTable table = table(new DenseMatrix(graph.nodeCount(), rows.width));
        for (int node = 0; node < graph.nodeCount(); node++) {
            rows.formula.write(node, row);
            table.values().setRow(node, row, 0);
        }
        IndexSet dirty = table.written;
        stages.add(tolerance -> {
            dirty.addAll(ends);
            for (RowTable input : rows.inputs) {
                dirty.addAll(input.written);
            }
            long operations = readers.mark(tolerance, dirty);
            dirty.prefetchRows(table.values());
            for (RowTable input : rows.inputs) {
                dirty.prefetchRows(input.values());
            }
            for (int at = 0; at < dirty.size(); at++) {
                int node = dirty.get(at);
                rows.formula.write(node, row);
                table.stored.edit(node).setRow(node, row, 0);
                operations += cost.applyAsInt(node);
            }
            return operations;
        });
        return table;
    }

    /** Returns a way to hear of a table's changes. It is for the one stage that is added next. */
    public Broadcast broadcast(RowTable source) {
        return new Broadcast(
                source, source.isConstant() ? source : table(source.values().copy()));
    }

    /** Returns a place for what a formula works out beside its row, and later formulas read at the same node. */
    public <T> NodeValues<T> values(T start) {
        NodeValues<T> values = new NodeValues<>(graph.nodeCount(), start);
        stages.add(values);
        return values;
    }

    /** Returns a place for the changes that a table's rows have yet to follow. */
    public Backlog backlog() {
        Backlog backlog = new Backlog(graph.nodeCount());
        stages.add(backlog);
        return backlog;
    }

    /** Adds a stage with state of its own. */
    public void add(RowStage stage) {
        stages.add(stage);
    }

    private RowTable table(DenseMatrix values) {
        RowTable table = new RowTable(values, false);
        tables.add(table);
        return table;
    }

    private void rescale(int node) {
        scales[node] = IncrementalGcn.scaleAt(edges.degree(node));
    }

    /** Ends the description, and returns these rows as logits that follow flips. */
    public IncrementalLogits output(Rows logits) {
        Running running = new Running(store(logits));
        running.commit();
        return running;
    }

    private final class Running implements IncrementalLogits {
        private final RowTable output;

        Running(RowTable output) {
            this.output = output;
        }

        @Override
        public DenseMatrix logits() {
            return output.values();
        }

        @Override
        public void flip(int u, int v) {
            if (!kept.test(u, v)) {
                return;
            }
            int sign = edges.hasEdge(u, v) ? -1 : 1;
            edges.flip(u, v);
            rescale(u);
            rescale(v);
            ends.add(u);
            ends.add(v);
            for (RowStage stage : stages) {
                stage.flipped(u, v, sign);
            }
        }

        @Override
        public IndexSet update(float tolerance) {
            for (RowStage stage : stages) {
                work += stage.update(tolerance);
            }
            forgetWritten();
            return output.stored.touched();
        }

        private void forgetWritten() {
            for (RowTable table : tables) {
                table.written.clear();
            }
            ends.clear();
        }

        @Override
        public void commit() {
            tables.forEach(table -> table.stored.commit());
            stages.forEach(RowStage::commit);
            edges.commit();
        }

        @Override
        public void rollback() {
            tables.forEach(table -> table.stored.rollback());
            stages.forEach(RowStage::rollback);
            edges.rollback(IncrementalNetwork.this::rescale);
            forgetWritten();
        }

        @Override
        public long work() {
            return work;
        }
    }
}
