package dev.gnaw.attack;

import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Set;

/** Checks an attack's edits against its threat model. A breach is a fault in the attack, never a result. */
public final class Referee {
    private Referee() {}

    /** Throws an {@link IllegalStateException} that names the first rule that the edits break. */
    public static void check(Family family, Knowledge knowledge, int allowance, Perturbation edits) {
        if (family == Family.INJECTION) {
            rule(edits.flips().isEmpty(), "changed an edge of the original graph");
            checkFakes(knowledge, allowance, edits);
        } else {
            rule(edits.fakes().isEmpty(), "injected a node");
            checkFlips(family, knowledge, allowance, edits.flips());
        }
    }

    private static void checkFakes(Knowledge knowledge, int allowance, Perturbation edits) {
        LinkBudget links = LinkBudget.of(knowledge, allowance);
        int nodes = knowledge.graph().nodeCount();
        rule(edits.fakes().size() <= allowance, "injected more than " + allowance + " nodes");
        rule(edits.edgesChanged() <= links.total(), "added more than " + links.total() + " edges");
        for (Fake fake : edits.fakes()) {
            List<Integer> neighbours = fake.neighbours();
            rule(neighbours.size() <= links.cap(), "gave a fake more than " + links.cap() + " edges");
            rule(Set.copyOf(neighbours).size() == neighbours.size(), "linked a fake to one node twice");
            rule(
                    neighbours.stream().allMatch(v -> v >= 0 && v < nodes),
                    "linked a fake to a node that is not original");
            knowledge.domain().violation(fake.features()).ifPresent(fault -> rule(false, "gave a fake " + fault));
        }
    }

    private static void checkFlips(Family family, Knowledge knowledge, int allowance, List<Flip> flips) {
        Graph graph = knowledge.graph();
        rule(flips.size() <= allowance, "made more than " + allowance + " flips");
        rule(Set.copyOf(flips).size() == flips.size(), "flipped a pair twice");
        rule(flips.stream().allMatch(flip -> flip.u() != flip.v()), "added a self-loop");
        rule(flips.stream().allMatch(flip -> flip.u() >= 0 && flip.v() < graph.nodeCount()), "named an unknown node");
        if (family == Family.TARGETED) {
            IntSet targets = new IntOpenHashSet(knowledge.targets());
            EditableAdjacency edges = new EditableAdjacency(graph.adjacency(), graph.nodeCount());
            for (Flip flip : flips) {
                rule(targets.contains(flip.u()) || targets.contains(flip.v()), "flipped a pair with no target in it");
                edges.flip(flip.u(), flip.v());
                rule(edges.degree(flip.u()) > 0 && edges.degree(flip.v()) > 0, "left a node without an edge");
            }
        }
    }

    private static void rule(boolean kept, String breach) {
        if (!kept) {
            throw new IllegalStateException("the referee rejects the attack: it " + breach);
        }
    }
}
