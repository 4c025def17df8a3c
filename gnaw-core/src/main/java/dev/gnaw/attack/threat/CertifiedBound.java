package dev.gnaw.attack.threat;

import dev.gnaw.attack.Family;
import dev.gnaw.graph.Flip;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.certified.Certificate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What a {@link Certificate} proves against one threat model. The attacker must pay each node's cost out of one budget,
 * so it can do no better than to buy the cheapest nodes first. All the others are certified together.
 */
public final class CertifiedBound {
    private final Certificate certificate;
    private final ThreatModel threat;

    private CertifiedBound(Certificate certificate, ThreatModel threat) {
        this.certificate = certificate;
        this.threat = threat;
    }

    /** Returns the bound, or none if the attacker may make an edit that the proof does not cover. */
    public static Optional<CertifiedBound> of(Certificate certificate, ThreatModel threat) {
        boolean covered = switch (threat.family()) {
            case INJECTION -> true;
            case GLOBAL, TARGETED ->
                certificate.coversRemovals() || !threat.restrictions().removes();
            case FEATURES -> false;
        };
        return covered ? Optional.of(new CertifiedBound(certificate, threat)) : Optional.empty();
    }

    /** Returns how many of these nodes keep their class under any attack that the threat model allows. */
    public int survivors(int[] nodes) {
        boolean injects = threat.family() == Family.INJECTION;
        int owners = threat.controlled().length;
        // A fake's link has one real end, and a flip has two.
        long ends = (injects ? 1L : 2L) * threat.editLimit();
        int[] affordable = Arrays.stream(nodes)
                .filter(node -> certificate.cost(node) != Certificate.UNLIMITED)
                .filter(node -> certificate.cost(node) <= mostEditsAt(node, injects, owners))
                .map(certificate::cost)
                .sorted()
                .toArray();
        int lost = 0;
        while (lost < affordable.length && affordable[lost] <= ends) {
            ends -= affordable[lost++];
        }
        return nodes.length - lost;
    }

    /** Each edit at a node has a different other end: a fake, or a controlled node if it is not one itself. */
    private int mostEditsAt(int node, boolean injects, int owners) {
        if (injects && !threat.acceptsFakes(node)) {
            return 0;
        } else if (threat.controls(node)) {
            return Math.min(threat.allowance(), threat.perNode().orElse(Integer.MAX_VALUE));
        }
        return injects ? threat.allowance() : Math.min(threat.allowance(), owners);
    }

    /**
     * Holds an attack's outcome against the proof: node by node, and for these nodes together.
     *
     * @param flips every pair that the attack toggled, the fakes' links too
     * @throws IllegalStateException if the attack got under it, which is a fault in the proof or in the referee
     */
    public void check(int[] nodes, List<Flip> flips, Prediction before, Prediction after) {
        int[] edits = new int[after.graph().nodeCount()];
        for (Flip flip : flips) {
            edits[flip.u()]++;
            edits[flip.v()]++;
        }
        int kept = 0;
        for (int node : nodes) {
            if (after.label(node) == before.label(node)) {
                kept++;
            } else if (edits[node] < certificate.cost(node)) {
                throw new IllegalStateException("an attack got under a certificate: node " + node + " fell to "
                        + edits[node] + " edits, which it was proved to withstand");
            }
        }
        if (kept < survivors(nodes)) {
            throw new IllegalStateException("an attack got under a certificate: " + kept + " nodes withstood it, and "
                    + survivors(nodes) + " were proved to");
        }
    }
}
