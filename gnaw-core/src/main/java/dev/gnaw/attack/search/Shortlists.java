package dev.gnaw.attack.search;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The best few edits that have been scored for each node, so that a later wave need not find them again. */
final class Shortlists {
    private static final int LENGTH = 4;

    private final Int2ObjectOpenHashMap<List<Candidate>> lists = new Int2ObjectOpenHashMap<>();

    void offer(Candidate candidate) {
        List<Candidate> own = lists.computeIfAbsent(candidate.node(), node -> new ArrayList<>(LENGTH + 1));
        if (own.size() < LENGTH || candidate.gain() > own.get(LENGTH - 1).gain()) {
            own.add(candidate);
            Collections.sort(own);
            own.subList(Math.min(LENGTH, own.size()), own.size()).clear();
        }
    }

    Optional<Candidate> best(int node) {
        return Optional.ofNullable(lists.get(node)).map(own -> own.get(0));
    }

    /** Negative infinity for a node that has none. */
    double bestGain(int node) {
        List<Candidate> own = lists.get(node);
        return own == null ? Double.NEGATIVE_INFINITY : own.get(0).gain();
    }

    /** Returns a node's edits and forgets them, since they are about to be scored anew. */
    List<Candidate> take(int node) {
        return Objects.requireNonNullElse(lists.remove(node), List.of());
    }
}
