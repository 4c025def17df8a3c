package dev.gnaw.attack.search;

import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Edit;
import dev.gnaw.graph.FeatureChange;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Changes to a node's mutable features: each to a value that a real node has, from the lowest to the highest. */
final class FeatureProposals implements Proposals {
    private static final double[] QUANTILES = {0.001, 0.05, 0.25, 0.5, 0.75, 0.95, 0.999};
    private static final int DRAWS = 8;
    private static final int REMEMBERED = 32;

    private final ThreatModel threat;
    private final EditLedger ledger;
    private final SplittableRandom random;
    private final List<SparseVector> settings = new ArrayList<>();
    private final IntArrayList proven = new IntArrayList();
    private final Map<Integer, Integer> tried = new HashMap<>();

    FeatureProposals(ThreatModel threat, EditLedger ledger, SplittableRandom random) {
        this.threat = threat;
        this.ledger = ledger;
        this.random = random;
        threat.attributes().forEach(attribute -> settings.addAll(settingsOf(attribute)));
    }

    /** The values to try for one feature or, for a category, each of its columns set alone. */
    private List<SparseVector> settingsOf(Graph.OneHot attribute) {
        int[] columns = IntStream.range(attribute.from(), attribute.to()).toArray();
        if (columns.length > 1) {
            return Arrays.stream(columns)
                    .mapToObj(chosen -> SparseVector.tabulate(columns, column -> column == chosen ? 1 : 0))
                    .toList();
        }
        float[] real = threat.graph().featureColumn(attribute.from());
        Arrays.sort(real);
        return Arrays.stream(QUANTILES)
                .map(quantile -> real[(int) Math.round(quantile * (real.length - 1))])
                .distinct()
                .mapToObj(value -> SparseVector.tabulate(columns, column -> value))
                .toList();
    }

    /** Half of the proposals go through all the settings in turn, and the others repeat what has worked elsewhere. */
    @Override
    public Optional<Proposal> propose(int node) {
        int[] neighbours = threat.controls(node)
                ? new int[] {node}
                : threat.graph().adjacency().neighbours(node);
        for (int draw = 0; draw < DRAWS && neighbours.length > 0; draw++) {
            int setting = proven.isEmpty() || random.nextBoolean()
                    ? Math.floorMod(tried.merge(node, 1, Integer::sum) + Seeds.derive(0, node), settings.size())
                    : proven.getInt(random.nextInt(proven.size()));
            Optional<Proposal> change = changing(neighbours[random.nextInt(neighbours.length)], settings.get(setting))
                    .filter(ledger::permitsInExchange)
                    .map(edit -> new Proposal(edit, setting));
            if (change.isPresent()) {
                return change;
            }
        }
        return Optional.empty();
    }

    /** Only the values that differ from the node's own. */
    private Optional<Edit> changing(int node, SparseVector setting) {
        Graph graph = threat.graph();
        float[] own = graph.features().row(node).toArray(graph.featureCount());
        float[] wanted = setting.toArray(own.length);
        int[] differing = Arrays.stream(setting.indices())
                .filter(f -> own[f] != wanted[f])
                .toArray();
        return Optional.<Edit>of(new FeatureChange(node, SparseVector.tabulate(differing, f -> wanted[f])))
                .filter(change -> differing.length > 0);
    }

    @Override
    public void won(int node, Proposal proposal) {
        if (proven.size() < REMEMBERED) {
            proven.add(proposal.strategy());
        } else {
            proven.set(random.nextInt(REMEMBERED), proposal.strategy());
        }
    }
}
