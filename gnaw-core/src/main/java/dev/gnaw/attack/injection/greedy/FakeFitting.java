package dev.gnaw.attack.injection.greedy;

import dev.gnaw.Lazy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.FilterEvasion;
import dev.gnaw.attack.search.Objective;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fits the features of fakes that are already linked, to any model. In each forward pass every fake tries other
 * features, and keeps them if the nodes around it came to more harm. Gradients only propose, so a defence that
 * misleads them, or that discounts extreme neighbours, still meets the milder fakes that get through it.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index this class's own tallies.
final class FakeFitting {
    /** Where a fake's next features come from. Each pass uses one for all. */
    private enum Source {
        /** The corner of the domain that the mean gradient so far points to. */
        GRADIENT,
        /** Its own features, some of them moved to that corner. */
        PART_OF_GRADIENT,
        /** A real node's. */
        TEMPLATE,
        /** Its own features, some of them taken from a real node. */
        PART_OF_TEMPLATE,
        /** Those of a fake that has lately gained, and serves the same class. */
        BORROWED
    }

    private static final List<Source> TURNS = List.of(
            Source.GRADIENT, Source.TEMPLATE, Source.PART_OF_GRADIENT, Source.PART_OF_TEMPLATE, Source.BORROWED);

    /** A source is spent once a pass yields less than this share of what the fakes had done before. */
    private static final double WORTHWHILE = 0.005;

    private final Opponent opponent;
    private final Graph graph;
    private final FeatureDomain domain;
    private final boolean copies;
    private final Objective objective;
    private final FilterEvasion evasion;
    private final SplittableRandom random;
    private final Supplier<Templates> templates;
    private final Map<Integer, List<SparseVector>> proven = new HashMap<>();
    private final double[] yields = new double[Source.values().length];

    FakeFitting(Opponent opponent, boolean copies, long seed) {
        Knowledge knowledge = opponent.knowledge();
        this.opponent = opponent;
        this.graph = knowledge.graph();
        this.domain = knowledge.domain();
        this.copies = copies;
        // Puppets serve one node each, which must gain however far it is from falling.
        this.objective = opponent.objective()
                .shaped(knowledge.threat().hasSockPuppets() ? 2 : 0.1, opponent.holdsVictim() ? 0.4 : 0);
        this.evasion = new FilterEvasion(knowledge, opponent.filter());
        this.random = Seeds.random(seed, "fitting");
        this.templates = Lazy.of(() -> new Templates(opponent, copies, random));
        Arrays.fill(yields, Double.POSITIVE_INFINITY);
    }

    /** Returns the fakes with the best features that so many calls to the model found. */
    Perturbation fitted(Perturbation start, int queries) {
        int end = Math.max(0, opponent.queriesLeft() - queries);
        if (start.fakes().isEmpty() || opponent.queriesLeft() < end + 3) {
            return start;
        }
        Scored best = score(start.fakes());
        DenseMatrix directions = new DenseMatrix(start.fakes().size(), graph.featureCount());
        double least = WORTHWHILE * Math.max(0, best.harm - objective.total(opponent.cleanLogits()));
        while (opponent.queriesLeft() >= end + 3 && Arrays.stream(yields).anyMatch(gain -> gain > least)) {
            Source source = next();
            if (source == Source.GRADIENT || source == Source.PART_OF_GRADIENT) {
                addGradient(best, directions);
            }
            Scored next = better(best, propose(source, best.fakes, directions));
            yields[source.ordinal()] = (Double.isFinite(yields[source.ordinal()]) ? yields[source.ordinal()] / 2 : 0)
                    + next.harm
                    - best.harm;
            best = next;
        }
        Arrays.fill(yields, Double.POSITIVE_INFINITY);
        return Perturbation.ofFakes(best.fakes);
    }

    /** Each source in turn at first, and then the one that has lately gained most. */
    private Source next() {
        if (copies) {
            Arrays.stream(Source.values())
                    .filter(source -> source != Source.TEMPLATE)
                    .forEach(source -> yields[source.ordinal()] = 0);
            return Source.TEMPLATE;
        }
        return Collections.max(TURNS, Comparator.comparingDouble(source -> yields[source.ordinal()]));
    }

    /** Returns sock puppets with those links between one and the next that help, since two may vouch for each other. */
    Perturbation interlinked(Perturbation puppets) {
        List<Fake> fakes = puppets.fakes();
        if (fakes.size() < 2 || opponent.queriesLeft() < 3) {
            return puppets;
        }
        ThreatModel threat = opponent.knowledge().threat();
        EditLedger ledger = new EditLedger(threat);
        int nodes = graph.nodeCount();
        puppets.toggled(nodes).forEach(ledger::add);
        for (int fake = 1; fake < fakes.size(); fake += 2) {
            Optional.of(new Flip(nodes + fake, nodes + fake - 1))
                    .filter(ledger::permits)
                    .ifPresent(ledger::add);
        }
        List<SparseVector> features = fakes.stream().map(Fake::features).toList();
        return Perturbation.ofFakes(better(
                        score(fakes),
                        Perturbation.of(nodes, features, ledger.edits()).fakes())
                .fakes);
    }

    private record Scored(List<Fake> fakes, DenseMatrix logits, double harm) {}

    private Scored score(List<Fake> fakes) {
        DenseMatrix logits = opponent.logits(Perturbation.ofFakes(fakes));
        return new Scored(fakes, logits, objective.total(logits));
    }

    /** The most harmful of: the fakes as they were, as they were tried, and each as was better for its own nodes. */
    private Scored better(Scored before, List<Fake> proposed) {
        Scored tried = score(proposed);
        double[] gains = gains(before, tried);
        List<Fake> mixed = new ArrayList<>(before.fakes);
        for (int at = 0; at < gains.length; at++) {
            if (gains[at] > 0) {
                mixed.set(at, proposed.get(at));
                proven.computeIfAbsent(wanted(proposed.get(at)), label -> new ArrayList<>())
                        .add(proposed.get(at).features());
            }
        }
        Scored kept = mixed.equals(before.fakes) || mixed.equals(proposed) ? before : score(mixed);
        return Collections.max(List.of(before, kept, tried), Comparator.comparingDouble(Scored::harm));
    }

    /** A fake is credited with the change at its neighbours, and at those of theirs that have no fake of their own. */
    private double[] gains(Scored before, Scored after) {
        int nodes = graph.nodeCount();
        Sparsity edges = graph.adjacency().entries();
        List<int[]> links = before.fakes.stream()
                .map(fake ->
                        Arrays.stream(fake.links()).filter(node -> node < nodes).toArray())
                .toList();
        BitSet linked = links.stream().flatMapToInt(Arrays::stream).collect(BitSet::new, BitSet::set, BitSet::or);
        double[] changes = objective.changes(before.logits, after.logits);
        double[] credits = changes.clone();
        for (int node : objective.nodes()) {
            if (!linked.get(node)) {
                int sharers = 0;
                for (int e = edges.start(node); e < edges.end(node); e++) {
                    sharers += linked.get(edges.column(e)) ? 1 : 0;
                }
                for (int e = edges.start(node); sharers > 0 && e < edges.end(node); e++) {
                    credits[edges.column(e)] += changes[node] / sharers;
                }
            }
        }
        return links.stream()
                .mapToDouble(own ->
                        Arrays.stream(own).mapToDouble(node -> credits[node]).sum())
                .toArray();
    }

    /** Directions are averaged over the passes, which steadies them. */
    private void addGradient(Scored at, DenseMatrix directions) {
        DenseMatrix gradient = opponent.fakeGradient(Perturbation.ofFakes(at.fakes), objective.gradient(at.logits));
        for (int fake = 0; fake < directions.rows(); fake++) {
            directions.addRow(
                    fake, (float) (1 / Math.sqrt(gradient.dot(fake, fake) + Float.MIN_NORMAL)), gradient, fake);
        }
    }

    private List<Fake> propose(Source source, List<Fake> fakes, DenseMatrix directions) {
        Set<SparseVector> taken = fakes.stream().map(Fake::features).collect(Collectors.toCollection(HashSet::new));
        List<Fake> proposed = new ArrayList<>();
        for (Fake fake : fakes) {
            int at = proposed.size();
            SparseVector features = fake.neighbours().isEmpty()
                    ? fake.features()
                    : switch (source) {
                        case GRADIENT -> steered(fake, directions, at);
                        case PART_OF_GRADIENT -> blend(fake.features(), steered(fake, directions, at));
                        case TEMPLATE -> templates.get().draw(fake.neighbours().get(0), taken::contains);
                        case PART_OF_TEMPLATE ->
                            blend(
                                    fake.features(),
                                    templates.get().draw(fake.neighbours().get(0)));
                        case BORROWED -> borrowed(fake);
                    };
            taken.add(features);
            proposed.add(new Fake(features, fake.neighbours()));
        }
        return proposed;
    }

    private SparseVector steered(Fake fake, DenseMatrix directions, int at) {
        return directions.dot(at, at) > 0 ? evasion.furthest(directions.values(at), fake.links()) : fake.features();
    }

    /** One of the last few to gain. */
    private SparseVector borrowed(Fake fake) {
        List<SparseVector> others = proven.getOrDefault(wanted(fake), List.of(fake.features()));
        return others.get(others.size() - 1 - random.nextInt(Math.min(others.size(), 16)));
    }

    /** The class that a fake's first neighbour is to get. */
    private int wanted(Fake fake) {
        return fake.neighbours().isEmpty()
                ? -1
                : objective.rival(fake.neighbours().get(0), opponent.cleanLogits());
    }

    /** Each feature from the other vector with a chance of one in three, brought back into the domain. */
    private SparseVector blend(SparseVector own, SparseVector other) {
        float[] values = own.toArray(domain.size());
        float[] others = other.toArray(domain.size());
        IntStream.concat(Arrays.stream(own.indices()), Arrays.stream(other.indices()))
                .distinct()
                .filter(feature -> random.nextInt(3) == 0)
                .forEach(feature -> values[feature] = others[feature]);
        return domain.imitate(SparseVector.of(values), random);
    }
}
