package dev.gnaw.attack.threat;

import dev.gnaw.attack.Family;
import dev.gnaw.graph.Edit;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Checks an attack's edits against its threat model. A breach is a fault in the attack, never a result. */
public final class Referee {
    private Referee() {}

    /**
     * Makes the edits again, one by one.
     *
     * @throws IllegalStateException that names the first rule that they break
     */
    public static void check(ThreatModel threat, Perturbation edits) {
        if (!edits.fakes().isEmpty()) {
            rule(threat.family() == Family.INJECTION, "injected a node");
            rule(edits.fakes().size() <= threat.allowance(), "injected more than " + threat.allowance() + " nodes");
            checkFeatures(threat, edits.fakes());
        }
        int nodes = threat.graph().nodeCount();
        List<Flip> toggled = edits.toggled(nodes);
        rule(
                toggled.stream()
                        .allMatch(flip -> flip.v() < nodes + edits.fakes().size()),
                Breach.UNKNOWN_NODE.description);
        EditLedger ledger = new EditLedger(threat);
        Stream.<Edit>concat(toggled.stream(), edits.changes().stream()).forEach(edit -> {
            Breach breach = ledger.breach(edit);
            if (breach != null) {
                rule(false, breach.description + ", with " + edit);
            }
            ledger.add(edit);
        });
    }

    /** A fake keeps within the domain, or is the very copy of a real node of its kind. */
    private static void checkFeatures(ThreatModel threat, List<Fake> fakes) {
        Map<SparseVector, String> unusual = new LinkedHashMap<>();
        for (Fake fake : fakes) {
            threat.domain().violation(fake.features()).ifPresent(fault -> unusual.put(fake.features(), fault));
        }
        if (!unusual.isEmpty()) {
            Arrays.stream(threat.fakesKind())
                    .forEach(node -> unusual.remove(threat.graph().features().row(node)));
        }
        unusual.values().forEach(fault -> rule(false, "gave a fake " + fault));
    }

    private static void rule(boolean kept, String breach) {
        if (!kept) {
            throw new IllegalStateException("the referee rejects the attack: it " + breach);
        }
    }
}
