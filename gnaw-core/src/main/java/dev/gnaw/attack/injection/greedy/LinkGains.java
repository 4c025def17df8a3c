package dev.gnaw.attack.injection.greedy;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.incremental.IncrementalGcn;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A fake that is being planned, with the marginal gain of each further link. It follows a link to the node itself, to
 * that node's neighbours, and back through the fake to the nodes already chosen, with the fake at its final degree from
 * the start. It leaves out only what the node's new degree does two hops away, and it does not touch the model.
 */
final class LinkGains {
    private static final double GROWTH = 1.2;

    private final IncrementalObjective tracked;
    private final IncrementalGcn model;
    private final IntArrayList links = new IntArrayList();
    /** The nodes that the links so far have moved, each with its row of the shifts and of the harms. */
    private final Int2IntMap moved = new Int2IntOpenHashMap();

    private final FloatArrayList harms = new FloatArrayList();
    private final DenseMatrix embedding;
    private final DenseMatrix fakeInner;
    private final DenseMatrix fakeMessage;
    private final DenseMatrix messageGradient;
    private final DenseMatrix hidden;
    private final DenseMatrix nextFakeMessage;
    private final DenseMatrix change;
    private final DenseMatrix shift;
    private final DenseMatrix logits;
    private final DenseMatrix toldMessage;
    private DenseMatrix shifts;
    private float fakeScale;
    private int told;

    LinkGains(IncrementalObjective tracked) {
        this.tracked = tracked;
        this.model = tracked.model();
        int width = model.weights().hidden();
        int classes = model.weights().classes();
        shifts = new DenseMatrix(1, classes);
        moved.defaultReturnValue(-1);
        embedding = new DenseMatrix(1, width);
        fakeInner = new DenseMatrix(1, width);
        hidden = new DenseMatrix(1, width);
        fakeMessage = new DenseMatrix(1, classes);
        toldMessage = new DenseMatrix(1, classes);
        messageGradient = new DenseMatrix(1, classes);
        nextFakeMessage = new DenseMatrix(1, classes);
        change = new DenseMatrix(1, classes);
        shift = new DenseMatrix(1, classes);
        logits = new DenseMatrix(1, classes);
    }

    /** Starts again, with a fake of this embedding that will have this many links. */
    void start(DenseMatrix fakeEmbedding, int degree) {
        links.clear();
        told = 0;
        moved.clear();
        harms.clear();
        messageGradient.clear();
        fakeScale = IncrementalGcn.scaleAt(degree);
        embedding.setRow(0, fakeEmbedding, 0);
        fakeInner.setRow(0, fakeEmbedding, 0);
        fakeInner.scale(fakeScale);
    }

    int size() {
        return links.size();
    }

    int[] links() {
        return links.toIntArray();
    }

    /** How far a link to the node would raise the harm. */
    float gain(int node) {
        return follow(node, false);
    }

    void link(int node) {
        follow(node, true);
        fakeInner.addRow(0, nextScale(node), model.embeddings(), node);
        fakeMessage.setRow(0, nextFakeMessage, 0);
        links.add(node);
        // One more link hardly changes a fake that has many, so its nodes hear only when it has grown by a share.
        if (links.size() > GROWTH * told) {
            tell();
        } else {
            addGradient(node);
        }
    }

    /** Passes the fake's present message to the nodes that were chosen before the last telling. */
    private void tell() {
        shift.setRow(0, fakeMessage, 0);
        shift.addRow(0, -1, toldMessage, 0);
        for (int at = 0; at < told; at++) {
            move(links.getInt(at), nextScale(links.getInt(at)), shift, true);
        }
        told = links.size();
        toldMessage.setRow(0, fakeMessage, 0);
        messageGradient.clear();
        links.forEach(this::addGradient);
    }

    private void addGradient(int linked) {
        shiftedLogits(linked);
        tracked.objective().addGradient(linked, logits, 0, nextScale(linked), messageGradient, 0);
    }

    private float follow(int node, boolean keep) {
        float scale = nextScale(node);
        hidden.setRow(0, fakeInner, 0);
        hidden.addRow(0, scale, model.embeddings(), node);
        model.weights().message(hidden, fakeScale, nextFakeMessage);
        float gain = messageGradient.dot(0, nextFakeMessage, 0) - messageGradient.dot(0, fakeMessage, 0);

        hidden.setRow(0, model.inner(), node);
        hidden.addRow(0, scale - model.scale(node), model.embeddings(), node);
        hidden.addRow(0, fakeScale, embedding, 0);
        model.weights().message(hidden, scale, change);
        change.addRow(0, -1, model.messages(), node);
        if (model.isHub(node)) {
            gain += tracked.neighbourGain(node, change);
        } else {
            int[] neighbours = model.edges().readNeighbours(node);
            model.outer().prefetch(neighbours, neighbours.length);
            for (int neighbour : neighbours) {
                gain += move(neighbour, model.scale(neighbour), change, keep);
            }
        }

        change.addRow(0, 1, nextFakeMessage, 0);
        change.addRow(0, 1 - model.scale(node) / scale, model.outer(), node);
        return gain + move(node, scale, change, keep);
    }

    /** The rise in a node's harm when a multiple of the row is added to its logits. */
    private float move(int node, float multiple, DenseMatrix row, boolean keep) {
        if (!tracked.objective().counts(node)) {
            return 0;
        }
        int place = shiftedLogits(node);
        float before = place < 0 ? tracked.harm(node) : harms.getFloat(place);
        logits.addRow(0, multiple, row, 0);
        float after = tracked.objective().harm(node, logits, 0);
        if (keep) {
            place = place < 0 ? newPlace(node) : place;
            shifts.addRow(place, multiple, row, 0);
            harms.set(place, after);
        }
        return after - before;
    }

    private int newPlace(int node) {
        int place = harms.size();
        if (place == shifts.rows()) {
            shifts = shifts.resized(2 * place);
        }
        shifts.clearRow(place);
        harms.add(0);
        moved.put(node, place);
        return place;
    }

    /** Leaves the node's present logits in {@code logits}, and returns its place among the moved nodes, or -1. */
    private int shiftedLogits(int node) {
        model.logits(node, logits);
        int place = moved.get(node);
        if (place >= 0) {
            logits.addRow(0, 1, shifts, place);
        }
        return place;
    }

    private float nextScale(int node) {
        return IncrementalGcn.scaleAt(model.edges().degree(node) + 1);
    }
}
