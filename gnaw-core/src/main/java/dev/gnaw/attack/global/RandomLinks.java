package dev.gnaw.attack.global;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.settings.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The floor for an attacker who hides: the camouflage that Dou et al. (2020) saw in real fraud. Each of its nodes links
 * to random honest accounts, which are those labelled so, or any others where no such link is allowed.
 */
public record RandomLinks(@Setting(Access.HELP) Access access) implements Attack {
    /** Random partners to try for each link. */
    private static final int TRIES = 200;

    public static RandomLinks defaults() {
        return new RandomLinks(Access.SURROGATE);
    }

    @Override
    public Family family() {
        return Family.GLOBAL;
    }

    @Override
    public Aim goal() {
        return Aim.HIDE;
    }

    @Override
    public boolean isFloor() {
        return true;
    }

    @Override
    public void check(ThreatModel threat) {
        InputException.require(threat.restrictions().adds(), "it only adds edges, and --edits allows none");
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int links, long seed) {
        Graph graph = knowledge.graph();
        int positive = knowledge.goal().rule().positive();
        int[] own = knowledge.goal().nodes();
        int[] honest = Arrays.stream(knowledge.split().known())
                .filter(node -> graph.label(node) != positive)
                .toArray();
        SplittableRandom random = Seeds.random(seed, "random-links");
        PairTest candidates = knowledge.candidatePairs();
        EditLedger ledger = new EditLedger(knowledge.threat());
        for (int before = -1; ledger.size() > before; ) {
            before = ledger.size();
            for (int node : Selection.shuffled(own, random)) {
                IntStream.range(0, ledger.left() > 0 && ledger.hasRoomAt(node) ? TRIES : 0)
                        .map(tried -> tried < TRIES / 2 && honest.length > 0
                                ? honest[random.nextInt(honest.length)]
                                : random.nextInt(graph.nodeCount()))
                        .filter(other -> graph.label(other) != positive
                                && Arrays.binarySearch(own, other) < 0
                                && !graph.adjacency().hasEdge(node, other)
                                && candidates.test(node, other))
                        .mapToObj(other -> new Flip(node, other))
                        .filter(ledger::permits)
                        .findFirst()
                        .ifPresent(ledger::add);
            }
        }
        return Perturbation.of(graph.nodeCount(), List.of(), ledger.edits());
    }
}
