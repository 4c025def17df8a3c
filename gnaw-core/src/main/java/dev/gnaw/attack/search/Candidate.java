package dev.gnaw.attack.search;

import dev.gnaw.graph.Edit;

/** An edit, the node that it was proposed for, and what it gained when it was last scored. The best sorts first. */
record Candidate(int node, Edit edit, double gain) implements Comparable<Candidate> {
    Candidate gaining(double other) {
        return new Candidate(node, edit, other);
    }

    @Override
    public int compareTo(Candidate other) {
        return Double.compare(other.gain, gain);
    }
}
